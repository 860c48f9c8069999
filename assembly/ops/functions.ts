// Transcendental functions, from arithmetic alone so that every engine gives the same bits.
import { Lanes, Output } from "../vm/operands";
import { splat, term, write } from "../simd";
import {
  add,
  below,
  both,
  choose,
  div,
  equal,
  least,
  magnitude,
  most,
  mul,
  ratio,
  root,
  sub,
} from "./arithmetic";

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

export function sine(turns: Lanes): v128 {
  const near = sub(turns, f32x4.nearest(turns));
  const size = magnitude(near);
  return v128.xor(inline.always(quarterSine(least(size, sub(splat(0.5), size)))), v128.xor(near, size));
}

/** x is split into 2^e · m with m near 1, and log m = 2 artanh((m - 1) / (m + 1)). */
export function logarithm(x: Lanes): v128 {
  const exponent = i32x4.shr_s(i32x4.sub(x, splat(0.70710678)), 23);
  const m = i32x4.sub(x, i32x4.shl(exponent, 23));
  const s = div(sub(m, splat(1)), add(m, splat(1)));
  const s2 = mul(s, s);
  const series = term(term(term(term(splat(2.0 / 9), s2, 2.0 / 7), s2, 2.0 / 5), s2, 2.0 / 3), s2, 2);
  const result = add(mul(f32x4.convert_i32x4_s(exponent), splat(0.693147181)), mul(series, s));
  // At 0, below it and at infinity: -1/0, the root of a negative number, and infinity again.
  const outside = choose(equal(x, splat(0)), splat(-Infinity), root(x));
  return choose(both(below(splat(0), x), below(x, splat(Infinity))), result, outside);
}

/** The angle of (x, y), from -π to π. */
export function arcTangent(y: Lanes, x: Lanes): v128 {
  const across = magnitude(x);
  const up = magnitude(y);
  const slope = ratio(least(across, up), most(across, up));
  // Halving the angle brings it within reach of Gregory's series.
  const t = div(slope, add(splat(1), root(add(splat(1), mul(slope, slope)))));
  const t2 = mul(t, t);
  let series = term(term(term(splat(-2.0 / 15), t2, 2.0 / 13), t2, -2.0 / 11), t2, 2.0 / 9);
  series = term(term(term(term(series, t2, -2.0 / 7), t2, 2.0 / 5), t2, -2.0 / 3), t2, 2);
  let angle = mul(series, t);
  angle = choose(below(across, up), sub(splat(1.570796327), angle), angle);
  angle = choose(below(x, splat(0)), sub(splat(3.141592654), angle), angle);
  // `least` and `most` drop a NaN in their second place, and a mask of all ones is a NaN.
  return v128.or(choose(below(y, splat(0)), f32x4.neg(angle), angle), f32x4.ne(y, y));
}
