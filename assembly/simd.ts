// Words for SIMD code that are not ops themselves; `ops/arithmetic.ts` has the rest.
import { add, magnitude, mul, sub } from "./ops/arithmetic";

export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

export function write(address: usize, value: v128): void {
  v128.store(address, value);
}

export function dot3(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return add(add(mul(ax, bx), mul(ay, by)), mul(az, bz));
}

export function squared3(x: v128, y: v128, z: v128): v128 {
  return dot3(x, y, z, x, y, z);
}

/** Never less than the length, and quicker. */
export function sizes3(x: v128, y: v128, z: v128): v128 {
  return add(add(magnitude(x), magnitude(y)), magnitude(z));
}

export function mix(from: v128, to: v128, share: v128): v128 {
  return add(from, mul(sub(to, from), share));
}

/** One term of a polynomial, by Horner's rule: `higher · x + coefficient`. */
export function term(higher: v128, x: v128, coefficient: f32): v128 {
  return add(mul(higher, x), splat(coefficient));
}

export function firstLane(lanes: v128): f32 {
  return f32x4.extract_lane(lanes, 0);
}

export function laneOf(lanes: v128, lane: i32): f32 {
  return firstLane(i8x16.swizzle(lanes, i32x4.splat(0x03020100 + lane * 0x04040404)));
}

// The scalar `min` and `max` branch to treat NaN and -0 specially; these two do not.
export function smaller(a: f32, b: f32): f32 {
  return firstLane(f32x4.pmin(splat(a), splat(b)));
}

export function larger(a: f32, b: f32): f32 {
  return firstLane(f32x4.pmax(splat(a), splat(b)));
}

/** Copies whole vectors, so up to three lanes more than `bytes`. The target may overlap the source from below. */
export function copyLanes(to: usize, from: usize, bytes: usize): void {
  let at: usize = 0;
  do v128.store(to + at, v128.load(from + at));
  while ((at += 16) < bytes);
}

/** Likewise in whole vectors. */
export function fillLanes(to: usize, value: v128, bytes: usize): void {
  let at: usize = 0;
  do v128.store(to + at, value);
  while ((at += 16) < bytes);
}

/** The least of a column's first numbers in lane 0, and the greatest in lane 1. */
export function extremesOf(column: usize, count: i32): v128 {
  let low = v128.load32_splat(column);
  let high = low;
  const end = column + (count << 2);
  let at = column;
  for (; at + 32 <= end; at += 32) {
    low = f32x4.pmin(low, f32x4.pmin(v128.load(at), v128.load(at, 16)));
    high = f32x4.pmax(high, f32x4.pmax(v128.load(at), v128.load(at, 16)));
  }
  for (; at < end; at += 4) {
    low = f32x4.pmin(low, v128.load32_splat(at));
    high = f32x4.pmax(high, v128.load32_splat(at));
  }
  return foldExtremes(low, high);
}

/** The least lane of `low` in lane 0, and the greatest of `high` in lane 1. */
export function foldExtremes(low: v128, high: v128): v128 {
  const negated = f32x4.neg(high);
  const pairs = f32x4.pmin(
    v128.shuffle<f32>(low, negated, 0, 4, 1, 5),
    v128.shuffle<f32>(low, negated, 2, 6, 3, 7),
  );
  return mul(f32x4.pmin(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1)), f32x4(1, -1, 0, 0));
}
