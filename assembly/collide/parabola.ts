// A step's path is start + velocity·s + acceleration·curvature·s², in which s is time as drag shortens it.
// These work on four particles, and no lane's answer depends on another's.
import { add, below, choose, div, mul, root, sub } from "../ops/arithmetic";
import { logarithm } from "../ops/functions";
import { coastFactor, pushFactor } from "../ops/integrate";
import { splat, term } from "../simd";

/** Up to this much of drag · time, a few terms of a series are exact in f32. */
const LITTLE_DRAG: f32 = 0.02;
/** A particle rests rather than make a hop that rises for less than this many seconds. */
export const SHORTEST_RISE: f32 = 0.005;

/** The distance that a unit speed covers in this time against drag: f1 of `ops/integrate.ts`. */
export function reachIn(seconds: v128, drag: v128): v128 {
  const z = mul(drag, seconds);
  const series = term(term(term(splat(-1.0 / 24), z, 1.0 / 6), z, -0.5), z, 1);
  const large = below(splat(LITTLE_DRAG), z);
  return mul(seconds, v128.any_true(large) ? choose(large, coastFactor(z, pushFactor(z)), series) : series);
}

function largeCurvature(z: v128): v128 {
  const push = pushFactor(z);
  const coast = coastFactor(z, push);
  return div(push, mul(coast, coast));
}

/** f2 / f1², with which the path is exact at the end of that time. */
export function curvatureIn(seconds: v128, drag: v128): v128 {
  const z = mul(drag, seconds);
  const series = term(term(splat(1.0 / 12), z, 1.0 / 3), z, 0.5);
  const large = below(splat(LITTLE_DRAG), z);
  return v128.any_true(large) ? choose(large, largeCurvature(z), series) : series;
}

/** -log(1 - z) / z. Taking z from the rounded 1 - z cancels that rounding. */
function largeDelay(z: v128): v128 {
  const rest = sub(splat(1), z);
  return choose(below(splat(0), rest), div(logarithm(rest), sub(rest, splat(1))), splat(Infinity));
}

/** The time in which drag lets a unit speed cover s. */
export function timeFor(s: v128, drag: v128): v128 {
  const z = mul(drag, s);
  const series = term(term(term(splat(0.25), z, 1.0 / 3), z, 0.5), z, 1);
  const large = below(splat(LITTLE_DRAG), z);
  return mul(s, v128.any_true(large) ? choose(large, largeDelay(z), series) : series);
}

/** The first s > 0 at which gap + speed·s + curve·s² is 0, or NaN. */
export function firstRoot(gap: v128, speed: v128, curve: v128): v128 {
  const spread = root(sub(mul(speed, speed), mul(mul(curve, splat(4)), gap)));
  // Of the formula's two forms, the one in which nothing cancels.
  const isClosing = below(speed, splat(0));
  const s = div(
    choose(isClosing, add(gap, gap), add(speed, spread)),
    choose(isClosing, sub(spread, speed), mul(curve, splat(-2))),
  );
  return v128.or(s, v128.andnot(f32x4.ge(curve, splat(0)), isClosing));
}

/** The distance that rounding can hide among coordinates whose sizes add up to this. */
export function skinAt(sizes: v128): v128 {
  return term(sizes, splat(5e-7), 1e-7);
}

/** The speed below which a contact is no hit: that of a hop too short to see, or too low for f32 to show here. */
export function gentleSpeed(load: v128, skin: v128): v128 {
  return f32x4.pmax(mul(load, splat(SHORTEST_RISE)), root(mul(mul(load, skin), splat(16))));
}
