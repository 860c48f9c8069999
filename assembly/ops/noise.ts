import { Lanes } from "../operands";
import { dot3, splat, term } from "../simd";
import { add, least, most, mul, roundDown, sub } from "./arithmetic";
import { hash } from "./random";

/** Ten bits of a hash as a number from -1 to 1. */
function slope(bits: v128, shift: i32): v128 {
  return mul(f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(bits, shift), 22)), splat(1.0 / 512));
}

/** The weight of the far corner: 6t⁵ - 15t⁴ + 10t³, whose first two derivatives are 0 at both ends. */
function ease(t: v128): v128 {
  return mul(mul(mul(t, t), t), term(term(splat(6), t, -15), t, 10));
}

function cellOf(whole: v128, stride: i32): v128 {
  return i32x4.mul(i32x4.trunc_sat_f32x4_s(whole), i32x4.splat(stride));
}

const STRIDE_X: i32 = 0x1b873593;
const STRIDE_Y: i32 = 0x27d4eb2f;
const STRIDE_Z: i32 = 0x165667b1;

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
  const farZ = ease(w);
  const one = splat(1);
  let sum = splat(0);
  for (let corner = 0; corner < 8; corner++) {
    const i = corner & 1;
    const j = (corner >> 1) & 1;
    const k = corner >> 2;
    const bits = hash(cell, i32x4.splat(i * STRIDE_X + j * STRIDE_Y + k * STRIDE_Z + 1));
    const rise = dot3(
      slope(bits, 0),
      slope(bits, 10),
      slope(bits, 20),
      sub(u, splat(<f32>i)),
      sub(v, splat(<f32>j)),
      sub(w, splat(<f32>k)),
    );
    const weight = mul(mul(i ? farX : sub(one, farX), j ? farY : sub(one, farY)), k ? farZ : sub(one, farZ));
    sum = add(sum, mul(rise, weight));
  }
  return least(most(mul(sum, splat(1.5)), splat(-1)), one);
}
