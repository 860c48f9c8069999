// Orders for drawing. An order is a list of particles, each as its offset in bytes within a column.
import { reserve } from "../heap";
import { Buffer, BY_DEPTH, Drawable, Pool, Stream } from "../layout";
import { add, mul } from "../ops/arithmetic";
import { splat, write } from "../simd";
import { sortingBytes, sortRecords } from "../sort";
import { zOf } from "../vector";
import { viewer } from "./frustum";
import { Piece } from "./pieces";
import { drawableOf } from "./shown";

const workspace = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

/** The offset of the particle at this index of an order. */
export function offsetIn(order: usize, index: i32): usize {
  return load<usize>(order + (index << 3), 4);
}

/** Adding 0 turns -0 into 0. Flipping the sign, and all of a negative's bits, orders floats as integers. */
export function keysOf(numbers: v128): v128 {
  const bits = add(numbers, splat(0));
  return v128.xor(bits, v128.or(i32x4.shr_s(bits, 31), i32x4.splat(0x80000000)));
}

function writeDepths(drawable: Drawable, piece: Piece, records: usize): void {
  const x = drawable.shown.x;
  const y = drawable.shown.y;
  const z = drawable.shown.z;
  const perX = splat(zOf(viewer.view0));
  const perY = splat(zOf(viewer.view1));
  const perZ = splat(zOf(viewer.view2));
  for (let at: usize = piece.start << 2, end = at + (piece.count << 2); at < end; at += 16, records += 32) {
    const sum = add(
      add(mul(v128.load(x + at), perX), mul(v128.load(y + at), perY)),
      mul(v128.load(z + at), perZ),
    );
    const keys = keysOf(sum);
    const offsets = i32x4.add(i32x4.splat(<i32>at), i32x4(0, 4, 8, 12));
    write(records, v128.shuffle<i32>(keys, offsets, 0, 4, 1, 5));
    write(records + 16, v128.shuffle<i32>(keys, offsets, 2, 6, 3, 7));
  }
}

/**
 * The `count` particles of the pieces from `first` up to `end`: the farthest first, or each emitter's newest. It lasts
 * until the next call; 0 if memory has run out.
 */
export function sortedOrder(pool: Pool, first: Piece, end: Piece, count: i32): usize {
  const drawable = drawableOf(pool);
  if (!reserve(workspace, sortingBytes(count))) return 0;
  let records = workspace.data;
  for (let piece = first; piece != end; piece = piece.nextInSlice) {
    if (drawable.sort == BY_DEPTH) writeDepths(drawable, piece, records);
    else {
      for (let lane = 0; lane < piece.count; lane++)
        store<i32>(records + ((piece.count - 1 - lane) << 3), (piece.start + lane) << 2, 4);
    }
    records += piece.count << 3;
  }
  return drawable.sort == BY_DEPTH ? sortRecords(workspace.data, count) : workspace.data;
}

/** A stream's particles by their keys in a column, and then by birth. It lasts until the next call; 0 if memory has run out. */
export function orderByKeys(keys: usize, stream: Stream): usize {
  const count = stream.count;
  if (!reserve(workspace, sortingBytes(count))) return 0;
  const records = workspace.data;
  for (let index = 0, at: usize = stream.start << 2; index < count; index++, at += 4) {
    store<u32>(records + (index << 3), load<u32>(keys + at));
    store<usize>(records + (index << 3), at, 4);
  }
  return sortRecords(records, count);
}
