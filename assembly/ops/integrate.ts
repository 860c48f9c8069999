// dv/dt = a - k·v has the closed form v' = v + (a - k·v)·f1 and x' = x + v·f1 + a·f2,
// with f1 = (1 - e^(-k·dt)) / k and f2 = (dt - f1) / k. Without drag they are dt and dt²/2.
import { Lanes, Output, Setting } from "../operands";
import { splat, term, write } from "../simd";
import { add, below, both, choose, div, magnitude, mul, sub } from "./arithmetic";
import { exponential } from "./functions";

/** Below this a velocity becomes 0, before its square is subnormal and slow. */
const TINY_SPEED: f32 = 1e-18;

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

export function withoutTiny(velocity: v128): v128 {
  return both(velocity, f32x4.ge(magnitude(velocity), splat(TINY_SPEED)));
}

/** One axis of a step. */
export function integrate(
  nextX: Output,
  nextV: Output,
  x: Lanes,
  v: Lanes,
  a: Setting,
  drag: Setting,
  f1: Setting,
  f2: Setting,
): void {
  write(nextX, add(x, add(mul(v, f1), mul(a, f2))));
  write(nextV, withoutTiny(add(v, mul(sub(a, mul(drag, v)), f1))));
}

/**
 * The acceleration with which a plane holds up the particles that lie on it, given their gap, velocity and
 * acceleration along its normal. It spares them the sweep, which would come to the same.
 */
export function support(gap: Lanes, velocity: Lanes, acceleration: Lanes): v128 {
  const load = f32x4.neg(acceleration);
  return both(load, below(add(magnitude(gap), magnitude(velocity)), mul(load, splat(1e-6))));
}
