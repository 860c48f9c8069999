// dv/dt = a - k·v has the closed form v' = v + (a - k·v)·f1 and x' = x + v·f1 + a·f2,
// with f1 = (1 - e^(-k·dt)) / k and f2 = (dt - f1) / k. Without drag they are dt and dt²/2.
import { Lanes, Output, Setting } from "../vm/operands";
import { splat, term, write } from "../simd";
import { add, below, choose, div, mul, sub } from "./arithmetic";
import { exponential } from "./functions";

/** f2 / dt², where z = k·dt. The closed form loses its digits for a small z, so that takes the series. */
export function pushFactor(z: v128): v128 {
  let series = term(term(splat(1.0 / 40320), z, -1.0 / 5040), z, 1.0 / 720);
  series = term(term(term(term(series, z, -1.0 / 120), z, 1.0 / 24), z, -1.0 / 6), z, 0.5);
  const large = below(splat(0.5), z);
  return v128.any_true(large) ? choose(large, div(sub(splat(1), largeCoast(z)), z), series) : series;
}

/** f1 / dt. */
export function coastFactor(z: v128, push: v128): v128 {
  const series = sub(splat(1), mul(z, push));
  const large = below(splat(0.5), z);
  return v128.any_true(large) ? choose(large, largeCoast(z), series) : series;
}

function largeCoast(z: v128): v128 {
  return div(sub(splat(1), exponential(f32x4.neg(z))), z);
}

export function dragFactors(f1: Output, f2: Output, dt: Lanes, drag: Setting): void {
  const z = mul(drag, dt);
  const push = pushFactor(z);
  write(f1, mul(dt, coastFactor(z, push)));
  write(f2, mul(mul(dt, dt), push));
}

/**
 * Gives the next position on one axis, with keep = 1 - k·f1, push = a·f2 and kick = a·f1 + FLUSH.
 * @unrolled
 */
export function drift(
  nextV: Output,
  x: Lanes,
  v: Lanes,
  keep: Setting,
  f1: Setting,
  push: Setting,
  kick: Setting,
  flush: Setting,
): v128 {
  write(nextV, sub(add(mul(v, keep), kick), flush));
  return add(x, add(mul(v, f1), push));
}

/**
 * The same, for an acceleration that differs between particles.
 * @unrolled
 */
export function integrate(
  nextV: Output,
  x: Lanes,
  v: Lanes,
  a: Lanes,
  keep: Setting,
  f1: Setting,
  f2: Setting,
  flush: Setting,
): v128 {
  return inline.always(drift(nextV, x, v, keep, f1, mul(a, f2), add(mul(a, f1), flush), flush));
}
