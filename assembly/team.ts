// Threads share the advance of a large pool. Each takes the next chunk of particles that is left, with its own
// copy of the program, so a thread that is late costs nothing and the bytes do not depend on who took what.
// Only the binary that is built for threads has any of this.
import { hasGivenUp } from "./host";
import { CHUNK, Emitter, Pool, Program, Team } from "./layout";
import { begin, runChunk } from "./program";

/** Below this many particles, waking another thread takes about as long as the work. */
const FEWEST_SHARED = 8 * CHUNK;
/** Turns of waiting between two looks at the clock. */
const PATIENCE = 1 << 16;

export const team: Team = changetype<Team>(memory.data(offsetof<Team>(), 16));

const SIGNAL = changetype<usize>(team) + offsetof<Team>("signal");
const UNTAKEN = changetype<usize>(team) + offsetof<Team>("untaken");
const UNFINISHED = changetype<usize>(team) + offsetof<Team>("unfinished");

function takeChunks(thread: i32): void {
  // The pool is read only with a chunk in hand, when it cannot change.
  for (let left = atomic.sub<i32>(UNTAKEN, 1); left > 0; left = atomic.sub<i32>(UNTAKEN, 1)) {
    const pool = team.pool;
    const skipped = (team.chunks - left) * CHUNK;
    const program = load<Program>(pool.copies + (thread << 2));
    begin(program, pool);
    runChunk(program, pool.columns, pool.first + skipped, pool.count, pool.marks + (skipped >> 2));
    atomic.sub<i32>(UNFINISHED, 1);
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

/** Runs the pool's `advance` with the other threads, or gives false if that is not worth it or not possible. */
export function advanceTogether(pool: Pool): bool {
  if (!ASC_FEATURE_THREADS) return false;
  const count = pool.count - pool.first;
  if (!pool.copies || team.isBroken || count < FEWEST_SHARED) return false;
  team.pool = pool;
  team.chunks = (count + CHUNK - 1) / CHUNK;
  atomic.store<i32>(UNFINISHED, team.chunks);
  atomic.store<i32>(UNTAKEN, team.chunks);
  atomic.add<i32>(SIGNAL, 1);
  atomic.notify(SIGNAL, i32.MAX_VALUE);
  takeChunks(0);
  // A page's main thread may not sleep, and what is left is less than a chunk for each thread.
  for (let turns = 1; atomic.load<i32>(UNFINISHED) > 0; turns++) {
    if (turns % PATIENCE != 0 || !hasGivenUp(turns / PATIENCE)) continue;
    // Nobody knows the marks of a lost chunk, so all live until the next step.
    memory.fill(pool.marks, 15, (count + 3) >> 2);
    break;
  }
  return true;
}

/** Particles of one emitter may be collected on several threads at once. */
export function countCollected(emitter: Emitter): void {
  if (ASC_FEATURE_THREADS) {
    const address = changetype<usize>(emitter) + offsetof<Emitter>("collected");
    for (let seen = atomic.load<u64>(address); ; seen = atomic.load<u64>(address)) {
      if (atomic.cmpxchg<u64>(address, seen, reinterpret<u64>(reinterpret<f64>(seen) + 1)) == seen) return;
    }
  } else emitter.collected += 1;
}
