// One particle's x, y and z in one vector, for work that only a few particles need.
import { add, magnitude, mul, sub } from "./ops/arithmetic";
import { firstLane, mix, splat } from "./simd";

export function vector(x: f32, y: f32, z: f32): v128 {
  return f32x4(x, y, z, 0);
}

export function xOf(a: v128): f32 {
  return f32x4.extract_lane(a, 0);
}

export function yOf(a: v128): f32 {
  return f32x4.extract_lane(a, 1);
}

export function zOf(a: v128): f32 {
  return f32x4.extract_lane(a, 2);
}

export function wOf(a: v128): f32 {
  return f32x4.extract_lane(a, 3);
}

export function withW(a: v128, w: f32): v128 {
  return f32x4.replace_lane(a, 3, w);
}

export function times(a: v128, factor: f32): v128 {
  return mul(a, splat(factor));
}

/** a + direction · distance */
export function along(a: v128, direction: v128, distance: f32): v128 {
  return add(a, times(direction, distance));
}

export function between(from: v128, to: v128, share: f32): v128 {
  return mix(from, to, splat(share));
}

export function dot(a: v128, b: v128): f32 {
  const products = mul(a, b);
  return firstLane(products) + yOf(products) + zOf(products);
}

export function lengthOf(a: v128): f32 {
  return sqrt<f32>(dot(a, a));
}

/** Never less than the length, and quicker. */
export function sumOfSizes(a: v128): f32 {
  const sizes = magnitude(a);
  return xOf(sizes) + yOf(sizes) + zOf(sizes);
}

function yzx(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 2, 0, 3);
}

export function cross(a: v128, b: v128): v128 {
  return yzx(sub(mul(a, yzx(b)), mul(yzx(a), b)));
}

/** What a rotation adds to a vector. Unlike the difference of the two, it keeps its digits for a small angle. */
export function turnedBy(a: v128, quaternion: v128): v128 {
  const twice = times(cross(quaternion, a), 2);
  return along(cross(quaternion, twice), twice, wOf(quaternion));
}

export function rotate(a: v128, quaternion: v128): v128 {
  return add(a, turnedBy(a, quaternion));
}

export function unrotate(a: v128, quaternion: v128): v128 {
  return rotate(a, withW(quaternion, -wOf(quaternion)));
}
