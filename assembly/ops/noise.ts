import { Lanes } from "../vm/operands";
import { dot3, mix, splat, term } from "../simd";
import { add, least, most, mul, roundDown, sub } from "./arithmetic";
import { hash } from "./random";

const STRIDE_X: i32 = 0x1b873593;
const STRIDE_Y: i32 = 0x27d4eb2f;
const STRIDE_Z: i32 = 0x165667b1;
const STEEPEST: f32 = 512;

/** Ten bits of a hash, as a number from -STEEPEST to STEEPEST. */
function slope(bits: v128, shift: i32): v128 {
  return f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(bits, shift), 22));
}

/** The weight of the far corner: 6t⁵ - 15t⁴ + 10t³, whose first two derivatives are 0 at both ends. */
function ease(t: v128): v128 {
  return mul(mul(mul(t, t), t), term(term(splat(6), t, -15), t, 10));
}

function cellOf(whole: v128, stride: i32): v128 {
  return i32x4.mul(i32x4.trunc_sat_f32x4_s(whole), i32x4.splat(stride));
}

/** What the corner that is `skip` on from the cell's first gives at (u, v, w) from it. */
function corner(cell: v128, skip: i32, u: v128, v: v128, w: v128): v128 {
  const bits = hash(cell, i32x4.splat(skip + 1));
  return dot3(slope(bits, 0), slope(bits, 10), slope(bits, 20), u, v, w);
}

function edge(cell: v128, skip: i32, u: v128, v: v128, w: v128, farX: v128): v128 {
  const near = inline.always(corner(cell, skip, u, v, w));
  return mix(near, inline.always(corner(cell, skip + STRIDE_X, sub(u, splat(1)), v, w)), farX);
}

function face(cell: v128, skip: i32, u: v128, v: v128, w: v128, farX: v128, farY: v128): v128 {
  const near = inline.always(edge(cell, skip, u, v, w, farX));
  return mix(near, inline.always(edge(cell, skip + STRIDE_Y, u, sub(v, splat(1)), w, farX)), farY);
}

/** Perlin's gradient noise, from -1 to 1. The lattice is shifted, so that whole numbers are not all zeros. */
export function noise(x: Lanes, y: Lanes, z: Lanes): v128 {
  const px = add(x, splat(0.37));
  const py = add(y, splat(0.61));
  const pz = add(z, splat(0.23));
  const u = sub(px, roundDown(px));
  const v = sub(py, roundDown(py));
  const w = sub(pz, roundDown(pz));
  const cell = i32x4.add(
    i32x4.add(cellOf(roundDown(px), STRIDE_X), cellOf(roundDown(py), STRIDE_Y)),
    cellOf(roundDown(pz), STRIDE_Z),
  );
  const farX = ease(u);
  const farY = ease(v);
  const near = inline.always(face(cell, 0, u, v, w, farX, farY));
  const far = inline.always(face(cell, STRIDE_Z, u, v, sub(w, splat(1)), farX, farY));
  return least(most(mul(mix(near, far, ease(w)), splat(1.5 / STEEPEST)), splat(-1)), splat(1));
}
