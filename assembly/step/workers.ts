// Threads share the step of a large pool. Each takes the next chunk that is left, with its own registers, so a thread
// that is late costs nothing and the bytes do not depend on who took what. Only the binary that is built for threads
// has any of this.
import { reserve } from "../heap";
import { hasGivenUp } from "../host";
import { Buffer, CHUNK, Code, Pool, World } from "../layout";
import { copyLanes } from "../simd";
import { setWorld, world } from "../state";
import { current } from "../vm/operands";
import { threadAt } from "../vm/threads";
import { feedIfStarved, publishEvents } from "./events";
import { chunkAt, NO_CHUNK, plan, runChunk } from "./plan";
import { removeDead } from "./remove";

/** Below this many particles, waking another thread takes about as long as the work. */
const FEWEST_SHARED = 8 * CHUNK;
/** Turns of waiting between two looks at the clock. */
const PATIENCE = 1 << 16;
const MASK_BYTES = CHUNK / 4;
const UNFINISHED_CHUNK = -1;

@unmanaged
class WorkerPool {
  /** Changes when there is work. */
  signal: i32;
  /** Counts of the plan's chunks. */
  untaken: i32;
  unfinished: i32;
  /** Changes with each plan. */
  job: i32;
  world: World;
  pool: Pool;
  code: Code;
}

const workers = changetype<WorkerPool>(memory.data(offsetof<WorkerPool>(), 16));
/** The mask of each chunk's survivors. */
const masks = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

const SIGNAL = changetype<usize>(workers) + offsetof<WorkerPool>("signal");
const UNTAKEN = changetype<usize>(workers) + offsetof<WorkerPool>("untaken");
const UNFINISHED = changetype<usize>(workers) + offsetof<WorkerPool>("unfinished");

export function workersAddress(): usize {
  return changetype<usize>(workers);
}

function feedWorkers(): void {
  for (let index = 1; index < world.threads; index++) feedIfStarved(threadAt(index));
}

function takeChunks(thread: i32): void {
  let previous = NO_CHUNK;
  let previousJob = 0;
  // The job is read only with a chunk in hand, when it cannot change.
  for (let left = atomic.sub<i32>(UNTAKEN, 1); left > 0; left = atomic.sub<i32>(UNTAKEN, 1)) {
    const index = plan.chunkCount - left;
    const chunk = chunkAt(index);
    setWorld(workers.world);
    current.thread = threadAt(thread);
    chunk.firstEvent = current.thread.events.count;
    runChunk(workers.code, workers.pool, chunk, previousJob == workers.job ? previous : NO_CHUNK);
    copyLanes(masks.data + index * MASK_BYTES, current.survivors, MASK_BYTES);
    chunk.endEvent = current.thread.events.count;
    chunk.thread = thread;
    previous = chunk;
    previousJob = workers.job;
    atomic.sub<i32>(UNFINISHED, 1);
    if (thread == 0) feedWorkers();
  }
}

/** The whole life of a worker. Thread 0 is the caller of `update`. */
export function serve(thread: i32): void {
  if (!ASC_FEATURE_THREADS) return;
  for (;;) {
    const signal = atomic.load<i32>(SIGNAL);
    takeChunks(thread);
    atomic.wait<i32>(SIGNAL, signal, -1);
  }
}

/** A page's main thread may not sleep, and what is left is less than a chunk for each thread. */
function awaitWorkers(): void {
  for (let turns = 1; atomic.load<i32>(UNFINISHED) > 0; turns++) {
    feedWorkers();
    if (turns % PATIENCE == 0 && hasGivenUp(turns / PATIENCE)) return;
  }
}

/** Runs a step on the plan's chunks with the other threads, or gives false if that is not worth it or not possible. */
export function advanceTogether(pool: Pool, code: Code): bool {
  if (!ASC_FEATURE_THREADS) return false;
  if (world.threads == 1 || world.hasLostWorker || plan.particles < FEWEST_SHARED) return false;
  if (!reserve(masks, <u64>(plan.chunkCount + 1) * MASK_BYTES)) return false;
  for (let index = 0; index < plan.chunkCount; index++) chunkAt(index).thread = UNFINISHED_CHUNK;
  workers.world = world;
  workers.pool = pool;
  workers.code = code;
  workers.job++;
  atomic.store<i32>(UNFINISHED, plan.chunkCount);
  atomic.store<i32>(UNTAKEN, plan.chunkCount);
  atomic.add<i32>(SIGNAL, 1);
  atomic.notify(SIGNAL, i32.MAX_VALUE);
  takeChunks(0);
  awaitWorkers();
  for (let index = 0; index < plan.chunkCount; index++) {
    const chunk = chunkAt(index);
    const mask = masks.data + index * MASK_BYTES;
    // The mask of a chunk that a dead worker held is unknown, so its particles live until the next step.
    if (chunk.thread == UNFINISHED_CHUNK) memory.fill(mask, 15, MASK_BYTES);
    else publishEvents(pool, threadAt(chunk.thread).events, chunk.firstEvent, chunk.endEvent);
    removeDead(pool, chunk, mask);
  }
  for (let index = 0; index < world.threads; index++) threadAt(index).events.count = 0;
  return true;
}
