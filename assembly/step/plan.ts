// Cuts the ranges of some of a pool's emitters into chunks. A long range is cut at multiples of a chunk from its own
// start, so the order of its events and removals depends on no other emitter.
import { reserve } from "../heap";
import { Buffer, CHUNK, Code, Emitter, Pool, Span, Stream, STRIDE } from "../layout";
import { write } from "../simd";
import { emitterOf } from "../state";
import { current, spanAt } from "../vm/operands";
import { runBody, runPrologue } from "../vm/run";

@unmanaged
export class Chunk {
  /** In the pool's columns, in bytes. */
  start: usize;
  /** Its part of the plan's spans. */
  firstSpan: i32;
  endSpan: i32;
  /** Where threads share the plan: the one that ran it, and its part of that thread's events. */
  thread: i32;
  firstEvent: i32;
  endEvent: i32;
}

/** Workers read it, so it is in static data. */
@unmanaged
class Plan {
  chunks: usize;
  spans: usize;
  owners: usize;
  chunkCount: i32;
  spanCount: i32;
  particles: i32;
}

export const plan = changetype<Plan>(memory.data(offsetof<Plan>(), 4));
const room = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

/** The last chunk's start, and the end of its last span with the lanes that a loop may run over. In bytes. */
let windowStart: usize = 0;
let windowEnd: usize = 0;

/** False if memory has run out. */
export function beginPlan(pool: Pool): bool {
  const most: usize = pool.system.timers.count + pool.count / CHUNK + 4;
  if (!reserve(room, most * (offsetof<Chunk>() + offsetof<Span>() + 4))) return false;
  plan.chunks = room.data;
  plan.spans = plan.chunks + most * offsetof<Chunk>();
  plan.owners = plan.spans + most * offsetof<Span>();
  plan.chunkCount = plan.spanCount = plan.particles = 0;
  windowEnd = usize.MAX_VALUE;
  return true;
}

export function chunkAt(index: i32): Chunk {
  return changetype<Chunk>(plan.chunks + index * offsetof<Chunk>());
}

export function plannedSpan(index: i32): Span {
  return spanAt(plan.spans + index * offsetof<Span>());
}

export function plannedOwner(index: i32): Emitter {
  return load<Emitter>(plan.owners + (index << 2));
}

function addSpan(emitter: Emitter, start: usize, end: usize): void {
  const padded = (end + STRIDE * 4 - 1) & -(STRIDE * 4);
  if (start < windowEnd || padded - windowStart > <usize>CHUNK * 4) {
    const chunk = chunkAt(plan.chunkCount++);
    chunk.start = windowStart = start;
    chunk.firstSpan = plan.spanCount;
  }
  windowEnd = padded;
  const index = plan.spanCount++;
  plannedSpan(index).start = start - windowStart;
  plannedSpan(index).end = end - windowStart;
  // A prologue follows the three addresses after the last as well.
  write(plan.owners + (index << 2), i32x4.splat(changetype<i32>(emitter)));
  chunkAt(plan.chunkCount - 1).endSpan = index + 1;
}

/** With `isBackward`, a long range's last chunk comes first. */
export function planStream(pool: Pool, stream: Stream, isBackward: bool): void {
  const start: usize = stream.start << 2;
  const end: usize = (stream.start + stream.count) << 2;
  const pieces = (stream.count + CHUNK - 1) / CHUNK;
  plan.particles += stream.count;
  for (let piece = 0; piece < pieces; piece++) {
    const from = start + (isBackward ? pieces - 1 - piece : piece) * CHUNK * 4;
    addSpan(emitterOf(stream, pool), from, min(end, from + CHUNK * 4));
  }
}

/** `previous` is the last chunk on which this thread has run the same code, if there is one. */
export function runChunk(code: Code, pool: Pool, chunk: Chunk, previous: Chunk): void {
  const spans = chunk.endSpan - chunk.firstSpan;
  if (!previous || spans > 1 || plannedOwner(previous.firstSpan) != plannedOwner(chunk.firstSpan)) {
    runPrologue(code, plan.owners + (chunk.firstSpan << 2), spans);
  }
  current.pool = pool;
  current.poolOffset = chunk.start;
  const first = changetype<usize>(plannedSpan(chunk.firstSpan));
  runBody(code, pool.columns, chunk.start, first, first + spans * offsetof<Span>());
}

export const NO_CHUNK = changetype<Chunk>(0);
