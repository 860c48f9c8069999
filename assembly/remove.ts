import { CHUNK, Emitter, OWNER_SLOT, Pool, Program } from "./layout";
import { listedAt, listFailed } from "./ops/verdicts";
import { begin, runChunk } from "./program";
import { cellAt, columnAt, settleIfDone, streamOf, world } from "./state";

export const NO_PROGRAM = changetype<Program>(0);

/** The list of a chunk's dead. */
const dead = memory.data((CHUNK + 4) * 2, 16);

function countOut(pool: Pool, start: i32, deaths: i32): void {
  const owners = cellAt(pool, OWNER_SLOT, start);
  for (let index = 0; index < deaths; index++) {
    const emitter = load<Emitter>(owners + listedAt(dead, index));
    streamOf(emitter, pool).count--;
    if (--emitter.count == 0) settleIfDone(emitter);
  }
  world.count -= deaths;
  world.died += deaths;
}

/** The dead go from the last to the first, so the pool's last particle is alive when it moves. */
function fillFromEnd(pool: Pool, start: i32, deaths: i32): void {
  for (let slot = 0; slot < pool.stateColumns; slot++) {
    const column = columnAt(pool.columns, slot);
    const chunk = column + (start << 2);
    let last = column + (pool.count << 2);
    for (let index = deaths - 1; index >= 0; index--) {
      last -= 4;
      store<u32>(chunk + listedAt(dead, index), load<u32>(last));
    }
  }
}

function slide(from: usize, end: usize, gap: usize): void {
  if (gap == 0) return;
  for (; from + 16 <= end; from += 16) v128.store(from - gap, v128.load(from));
  for (; from < end; from += 4) store<u32>(from - gap, load<u32>(from));
}

/** Slides a chunk's living over its dead, and over the `gap`, in bytes, that earlier chunks have left. */
function closeGaps(pool: Pool, start: i32, size: i32, deaths: i32, gap: usize): void {
  for (let slot = 0; slot < pool.stateColumns; slot++) {
    const chunk = cellAt(pool, slot, start);
    let from = chunk;
    for (let index = 0; index < deaths; index++) {
      const hole = chunk + listedAt(dead, index);
      slide(from, hole, gap + (index << 2));
      from = hole + 4;
    }
    slide(from, chunk + (size << 2), gap + (deaths << 2));
  }
}

/**
 * Runs a step's program on the particles from `first` on, and removes each chunk's dead while it is still in the
 * cache. Without a program, the pool's marks already say who has died.
 */
export function runAndRemove(program: Program, pool: Pool, first: i32): void {
  const end = pool.count;
  if (first >= end) return;
  if (program) begin(program, pool);
  // The chunks from `front` up to `back` are still to come. Memory is quickest forward, but what fills a hole from
  // the end must have had its step.
  for (let front = 0, back = end - first; front < back;) {
    let skipped = front;
    if (pool.keepsOrder || pool.count - first - back >= CHUNK) front += CHUNK;
    else skipped = back = (back - 1) & -CHUNK;
    const start = first + skipped;
    const size = min(end - start, CHUNK);
    const marks = pool.marks + (skipped >> 2);
    if (program) runChunk(program, pool.columns, start, end, marks);
    const deaths = listFailed(marks, size, dead);
    if (deaths > 0) countOut(pool, start, deaths);
    const gap = (end - pool.count) << 2;
    if (!pool.keepsOrder) {
      if (deaths > 0) fillFromEnd(pool, start, deaths);
    } else if (deaths > 0 || gap > 0) closeGaps(pool, start, size, deaths, gap);
    pool.count -= deaths;
  }
}

export function removeOwned(pool: Pool, emitter: Emitter): void {
  if (streamOf(emitter, pool).count == 0) return;
  const owner = i32x4.splat(changetype<i32>(emitter));
  for (let index = 0; index < pool.count; index += 4) {
    const isOthers = i32x4.ne(v128.load(cellAt(pool, OWNER_SLOT, index)), owner);
    store<u8>(pool.marks + (index >> 2), i32x4.bitmask(isOthers));
  }
  runAndRemove(NO_PROGRAM, pool, 0);
}
