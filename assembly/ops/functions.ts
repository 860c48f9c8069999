// Transcendental functions, from arithmetic alone so that every engine gives the same bits.
import { Lanes, Output } from "../operands";
import { splat, term, write } from "../simd";
import { add, below, both, choose, div, least, magnitude, most, mul, sub } from "./arithmetic";

/** sin(2π · turns) for turns in -1/4..1/4, by its Taylor series, and exactly 1 at a quarter turn. */
function quarterSine(turns: v128): v128 {
  const x = mul(turns, splat(6.283185307));
  const x2 = mul(x, x);
  let sum = term(splat(1.0 / 6227020800), x2, -1.0 / 39916800);
  sum = term(term(sum, x2, 1.0 / 362880), x2, -1.0 / 5040);
  sum = term(term(sum, x2, 1.0 / 120), x2, -1.0 / 6);
  return choose(below(turns, splat(0.25)), add(x, mul(mul(sum, x2), x)), splat(1));
}

export function sineCosine(sine: Output, cosine: Output, turns: Lanes): void {
  const near = sub(turns, f32x4.nearest(turns));
  const size = magnitude(near);
  const sign = v128.xor(near, size);
  write(sine, v128.xor(quarterSine(least(size, sub(splat(0.5), size))), sign));
  write(cosine, quarterSine(sub(splat(0.25), size)));
}

export function exponential(x: Lanes): v128 {
  const power = mul(least(most(x, splat(-87)), splat(88)), splat(1.442695041));
  const whole = f32x4.nearest(power);
  const rest = mul(sub(power, whole), splat(0.693147181));
  let sum = term(term(splat(1.0 / 720), rest, 1.0 / 120), rest, 1.0 / 24);
  sum = term(term(term(term(sum, rest, 1.0 / 6), rest, 0.5), rest, 1), rest, 1);
  return mul(sum, i32x4.shl(i32x4.add(i32x4.trunc_sat_f32x4_s(whole), i32x4.splat(127)), 23));
}

/** For x ≥ 0. A third of the exponent is the first guess, which Newton's method refines. */
export function cubeRoot(x: Lanes): v128 {
  const third = splat(1.0 / 3);
  let guess = i32x4.add(
    i32x4.trunc_sat_f32x4_s(mul(f32x4.convert_i32x4_s(x), third)),
    i32x4.splat(709921077),
  );
  for (let round = 0; round < 3; round++) {
    guess = add(guess, mul(sub(div(x, mul(guess, guess)), guess), third));
  }
  return both(guess, below(splat(0), x));
}
