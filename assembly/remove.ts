import { Emitter, OWNER_SLOT, Pool } from "./layout";
import { cellAt, columnAt, settleIfDone, streamOf, world } from "./state";

/** The dead are handled in batches, a column at a time, so that the cache misses of a batch overlap. */
const BATCH = 256;
const batch = memory.data((BATCH + 64) * 4, 16);

function batchAt(index: i32): usize {
  return load<usize>(batch + (index << 2));
}

/** One bit for each of the 64 particles whose marks are in the 16 bytes at `marks`. */
function deadAmong(marks: usize, particlesLeft: i32): u64 {
  const nibbles = v128.load(marks);
  const pairs = v128.and(v128.or(nibbles, i16x8.shr_u(nibbles, 4)), i16x8.splat(0xff));
  const dead: u64 = ~i64x2.extract_lane(i8x16.narrow_i16x8_u(pairs, pairs), 0);
  return particlesLeft >= 64 ? dead : dead & (((<u64>1) << particlesLeft) - 1);
}

function countOut(pool: Pool, size: i32): void {
  const owners = columnAt(pool.columns, OWNER_SLOT);
  for (let index = 0; index < size; index++) {
    const emitter = load<Emitter>(owners + batchAt(index));
    streamOf(emitter, pool).count--;
    if (--emitter.count == 0) settleIfDone(emitter);
  }
  world.count -= size;
  world.died += size;
}

/** The batch runs from the last particle to the first, so the pool's last one is alive when it moves. */
function fillFromEnd(pool: Pool, size: i32): void {
  countOut(pool, size);
  for (let slot = 0; slot < pool.stateColumns; slot++) {
    const column = columnAt(pool.columns, slot);
    let last = column + (pool.count << 2);
    for (let index = 0; index < size; index++) {
      last -= 4;
      store<u32>(column + batchAt(index), load<u32>(last));
    }
  }
  pool.count -= size;
}

function swapOut(pool: Pool, first: i32): void {
  const total = pool.count - first;
  let size = 0;
  for (let group = (total - 1) & ~63; group >= 0; group -= 64) {
    for (let dead = deadAmong(pool.marks + (group >> 2), total - group); dead != 0;) {
      const bit = 63 - clz(dead);
      dead ^= (<u64>1) << bit;
      store<i32>(batch + (size++ << 2), (first + group + <i32>bit) << 2);
    }
    if (size >= BATCH || group == 0) {
      fillFromEnd(pool, size);
      size = 0;
    }
  }
}

function slide(from: usize, end: usize, gap: usize): void {
  if (gap == 0) return;
  for (; from + 16 <= end; from += 16) v128.store(from - gap, v128.load(from));
  for (; from < end; from += 4) store<u32>(from - gap, load<u32>(from));
}

/** Slides the living among bytes `start` to `end` of each column over the batch and the `gap` before it. */
function closeGaps(pool: Pool, size: i32, start: usize, end: usize, gap: usize): void {
  countOut(pool, size);
  for (let slot = 0; slot < pool.stateColumns; slot++) {
    const column = columnAt(pool.columns, slot);
    let from = column + start;
    for (let index = 0; index < size; index++) {
      const dead = column + batchAt(index);
      slide(from, dead, gap + (index << 2));
      from = dead + 4;
    }
    slide(from, column + end, gap + (size << 2));
  }
}

function slideOut(pool: Pool, first: i32): void {
  const total = pool.count - first;
  let start = first;
  let removed = 0;
  let size = 0;
  for (let group = 0; group < total; group += 64) {
    for (let dead = deadAmong(pool.marks + (group >> 2), total - group); dead != 0; dead &= dead - 1) {
      store<i32>(batch + (size++ << 2), (first + group + <i32>ctz(dead)) << 2);
    }
    const end = min(first + group + 64, pool.count);
    if (size >= BATCH || end == pool.count) {
      closeGaps(pool, size, start << 2, end << 2, removed << 2);
      start = end;
      removed += size;
      size = 0;
    }
  }
  pool.count -= removed;
}

/** Removes the particles that the last run, which began at `first`, marked. */
export function removeDead(pool: Pool, first: i32): void {
  if (first >= pool.count) return;
  if (pool.keepsOrder) slideOut(pool, first);
  else swapOut(pool, first);
}

export function removeOwned(pool: Pool, emitter: Emitter): void {
  if (streamOf(emitter, pool).count == 0) return;
  const owner = i32x4.splat(changetype<i32>(emitter));
  for (let index = 0; index < pool.count; index += 4) {
    const isOthers = i32x4.ne(v128.load(cellAt(pool, OWNER_SLOT, index)), owner);
    store<u8>(pool.marks + (index >> 2), i32x4.bitmask(isOthers));
  }
  removeDead(pool, 0);
}
