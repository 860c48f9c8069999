// Orders for drawing. An order is a list of particles, each as its offset in bytes within a column.
import { workspace } from "../host";
import { OWNER_SLOT, Picture, Pool } from "../layout";
import { add, mul } from "../ops/arithmetic";
import { splat, write } from "../simd";
import { columnAt } from "../state";
import { zOf } from "../vector";
import { viewer } from "./frustum";

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
const TALLY_BYTES = 4 << DIGIT_BITS;

function tallyOf(tallies: usize, key: u32, pass: i32): usize {
  return tallies + pass * TALLY_BYTES + (((key >> (pass * DIGIT_BITS)) & DIGIT_MASK) << 2);
}

function increase(tally: usize, by: i32): i32 {
  const before = load<i32>(tally);
  store<i32>(tally, before + by);
  return before;
}

function recordBytes(count: i32): usize {
  return ((count + 3) & ~3) << 3;
}

/** Room for two lists of records and the tallies; 0 if memory has run out. A record is a key and an offset. */
function roomFor(count: i32): usize {
  return workspace(2 * recordBytes(count) + 3 * TALLY_BYTES);
}

function writeRecords(records: usize, at: usize, keys: v128): void {
  const offsets = i32x4.add(i32x4.splat(<i32>at), i32x4(0, 4, 8, 12));
  write(records + (at << 1), v128.shuffle<i32>(keys, offsets, 0, 4, 1, 5));
  write(records + (at << 1) + 16, v128.shuffle<i32>(keys, offsets, 2, 6, 3, 7));
}

/** A stable radix sort by unsigned key. It skips the digits in which all keys agree. */
function sortRecords(room: usize, count: i32): usize {
  const bytes: usize = count << 3;
  const tallies = room + 2 * recordBytes(count);
  memory.fill(tallies, 0, 3 * TALLY_BYTES);
  for (let at = room; at < room + bytes; at += 8) {
    const key = load<u32>(at);
    increase(tallyOf(tallies, key, 0), 8);
    increase(tallyOf(tallies, key, 1), 8);
    increase(tallyOf(tallies, key, 2), 8);
  }
  let from = room;
  let to = room + recordBytes(count);
  for (let pass = 0; pass < 3; pass++) {
    if (load<usize>(tallyOf(tallies, load<u32>(from), pass)) == bytes) continue;
    const first = tallies + pass * TALLY_BYTES;
    for (let tally = first, next = to; tally < first + TALLY_BYTES; tally += 4) {
      const size = load<usize>(tally);
      store<usize>(tally, next);
      next += size;
    }
    for (let at = from; at < from + bytes; at += 8) {
      const record = load<u64>(at);
      store<u64>(increase(tallyOf(tallies, <u32>record, pass), 8), record);
    }
    const sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

/** The particle at this place in an order. Address 0 is the pool's own order. */
export function offsetIn(order: usize, place: i32): usize {
  return order ? load<usize>(order + (place << 3), 4) : place << 2;
}

/** The farthest first. */
export function byDepth(pool: Pool, picture: Picture): usize {
  const room = roomFor(pool.count);
  if (!room) return 0;
  const x = columnAt(pool.columns, picture.x);
  const y = columnAt(pool.columns, picture.y);
  const z = columnAt(pool.columns, picture.z);
  const perX = splat(zOf(viewer.view0));
  const perY = splat(zOf(viewer.view1));
  const perZ = splat(zOf(viewer.view2));
  for (let at: usize = 0, end: usize = pool.count << 2; at < end; at += 16) {
    const sum = add(
      add(mul(v128.load(x + at), perX), mul(v128.load(y + at), perY)),
      mul(v128.load(z + at), perZ),
    );
    // Adding 0 turns -0 into 0. Flipping the sign, and all of a negative's bits, orders floats as integers.
    const depth = add(sum, splat(0));
    writeRecords(room, at, v128.xor(depth, v128.or(i32x4.shr_s(depth, 31), i32x4.splat(0x80000000))));
  }
  return sortRecords(room, pool.count);
}

export function newestFirst(pool: Pool): usize {
  const room = roomFor(pool.count);
  for (let place = 0; room && place < pool.count; place++) {
    store<i32>(room + (place << 3), (pool.count - 1 - place) << 2, 4);
  }
  return room;
}

/** Each emitter's particles together, oldest first. */
export function byEmitter(pool: Pool): usize {
  const room = roomFor(pool.count);
  if (!room) return 0;
  const owners = columnAt(pool.columns, OWNER_SLOT);
  for (let at: usize = 0, end: usize = pool.count << 2; at < end; at += 16) {
    writeRecords(room, at, v128.load(owners + at));
  }
  return sortRecords(room, pool.count);
}

/** Copies the columns that are drawn into their sorted twins. */
export function arrange(pool: Pool, picture: Picture, order: usize): void {
  const count = pool.count;
  for (let pair = 0; pair < picture.sortedCount; pair++) {
    const from = columnAt(pool.columns, load<i32>(picture.sorted + (pair << 3)));
    const to = columnAt(pool.columns, load<i32>(picture.sorted + (pair << 3), 4));
    for (let place = 0; place < count; place++)
      store<u32>(to + (place << 2), load<u32>(from + offsetIn(order, place)));
  }
}
