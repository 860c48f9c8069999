// How much of a step lies in a force's region. The step's line is (x, y, z) + t · (dx, dy, dz), from the shape's
// anchor, and each shape gives the t at which the line enters and leaves it. A line that misses leaves before it enters.
import { dot3, splat, squared3, write } from "../simd";
import { Either, Lanes, Output, Setting } from "../vm/operands";
import { add, below, both, choose, div, equal, least, magnitude, most, mul, root, sub } from "./arithmetic";
import { pushFactor } from "./integrate";

/** Stands for a rate of 0, so that a line that never leaves does so at a very large t. */
const STILL: f32 = 1e-30;
const BISECTIONS = 14;

/** The interval in progress. */
let entered = splat(0);
let left = splat(0);

function beginInterval(): void {
  entered = splat(-Infinity);
  left = splat(Infinity);
}

/** Narrows the interval to where low < start + t · rate < high. */
function clipToSlab(start: v128, rate: v128, low: v128, high: v128): void {
  const divisor = choose(equal(rate, splat(0)), splat(STILL), rate);
  const first = div(sub(low, start), divisor);
  const second = div(sub(high, start), divisor);
  entered = most(entered, least(first, second));
  left = least(left, most(first, second));
}

/** Narrows it to where the line is within `radius` of the origin. */
function clipToBall(x: v128, y: v128, z: v128, dx: v128, dy: v128, dz: v128, radius: v128): void {
  const length2 = most(squared3(dx, dy, dz), splat(STILL));
  const nearest = div(f32x4.neg(dot3(x, y, z, dx, dy, dz)), length2);
  const miss2 = squared3(add(x, mul(dx, nearest)), add(y, mul(dy, nearest)), add(z, mul(dz, nearest)));
  const half = root(div(most(sub(mul(radius, radius), miss2), splat(0)), length2));
  entered = most(entered, sub(nearest, half));
  left = least(left, add(nearest, half));
}

/** Widens the outputs to hold the interval, unless it is empty. */
function includeInterval(enter: Output, exit: Output): void {
  const isMet = below(entered, left);
  write(enter, least(v128.load(enter), choose(isMet, entered, splat(Infinity))));
  write(exit, most(v128.load(exit), choose(isMet, left, splat(-Infinity))));
  beginInterval();
}

/** For a surface above which the line is at `height` when t is 0, and at `height + rise` when it is 1. */
export function surfaceInterval(enter: Output, exit: Output, height: Lanes, rise: Lanes): void {
  beginInterval();
  clipToSlab(height, rise, splat(-Infinity), splat(0));
  write(enter, entered);
  write(exit, left);
}

/** In the box's own axes. u, v and w are half its extents. */
export function boxInterval(
  enter: Output,
  exit: Output,
  x: Lanes,
  y: Lanes,
  z: Either,
  dx: Lanes,
  dy: Lanes,
  dz: Either,
  u: Setting,
  v: Setting,
  w: Setting,
): void {
  beginInterval();
  inline.always(clipToSlab(x, dx, f32x4.neg(u), u));
  inline.always(clipToSlab(y, dy, f32x4.neg(v), v));
  inline.always(clipToSlab(z, dz, f32x4.neg(w), w));
  write(enter, entered);
  write(exit, left);
}

/** The capsule's other end is at (u, v, w). Where that is the origin, it is a sphere. */
export function capsuleInterval(
  enter: Output,
  exit: Output,
  x: Lanes,
  y: Lanes,
  z: Either,
  dx: Lanes,
  dy: Lanes,
  dz: Either,
  u: Setting,
  v: Setting,
  w: Setting,
  radius: Setting,
): void {
  write(enter, splat(Infinity));
  write(exit, splat(-Infinity));
  beginInterval();
  clipToBall(x, y, z, dx, dy, dz, radius);
  includeInterval(enter, exit);
  const length2 = squared3(u, v, w);
  if (!v128.any_true(below(splat(0), length2))) return;
  clipToBall(sub(x, u), sub(y, v), sub(z, w), dx, dy, dz, radius);
  includeInterval(enter, exit);
  const along = div(dot3(x, y, z, u, v, w), most(length2, splat(STILL)));
  const rate = div(dot3(dx, dy, dz, u, v, w), most(length2, splat(STILL)));
  clipToSlab(along, rate, splat(0), splat(1));
  clipToBall(
    sub(x, mul(u, along)),
    sub(y, mul(v, along)),
    sub(z, mul(w, along)),
    sub(dx, mul(u, rate)),
    sub(dy, mul(v, rate)),
    sub(dz, mul(w, rate)),
    radius,
  );
  includeInterval(enter, exit);
}

/** The share inside of the way from 0 to where a force ends the step, if it acts with this `weight`. */
function shareOfWay(weight: v128, enter: v128, exit: v128, push: v128, damping: v128): v128 {
  const end = add(splat(1), mul(mul(weight, push), pushFactor(mul(weight, damping))));
  const to = choose(below(magnitude(end), splat(1e-6)), splat(1e-6), end);
  const inside = sub(least(exit, most(to, splat(0))), most(enter, least(to, splat(0))));
  return div(most(inside, splat(0)), magnitude(to));
}

/**
 * What a force in a region is multiplied by: the share of the step's way that is inside. So a drag takes the speed,
 * and a push does the work, that are due for that distance. The force itself changes the way, so for a particle at
 * the boundary the share is found by bisection. `push` is its net acceleration along the line, and `damping` its
 * drag, with the line's step and the step's time as units.
 */
export function shareInside(enter: Lanes, exit: Lanes, push: Either, damping: Setting): v128 {
  const zero = splat(0);
  const one = splat(1);
  const reaches = below(most(enter, zero), least(exit, one));
  if (!v128.any_true(reaches)) return zero;
  const crosses = both(reaches, below(shareOfWay(one, enter, exit, push, damping), one));
  if (!v128.any_true(crosses)) return both(reaches, one);
  let share = splat(0.5);
  for (let round = 0, step: f32 = 0.25; round < BISECTIONS; round++, step *= 0.5) {
    const isMore = below(share, shareOfWay(share, enter, exit, push, damping));
    share = add(share, choose(isMore, splat(step), splat(-step)));
  }
  return choose(crosses, share, both(reaches, one));
}
