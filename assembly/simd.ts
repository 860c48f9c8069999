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

// The scalar `min` and `max` branch to treat NaN and -0 specially; these two do not.
export function smaller(a: f32, b: f32): f32 {
  return firstLane(f32x4.pmin(splat(a), splat(b)));
}

export function larger(a: f32, b: f32): f32 {
  return firstLane(f32x4.pmax(splat(a), splat(b)));
}
