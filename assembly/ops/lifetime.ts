// An age is a sum of rounded steps, so it counts as having reached a deadline within `slack` seconds of it.
import { Either, Lanes, Output, Setting, LaneMask } from "../vm/operands";
import { splat, write } from "../simd";
import { add, below, both, div, equal, mul, roundDown, sub } from "./arithmetic";

/**
 * Ages particles by `dt`, and fails those whose age has reached their life or whose position is not finite.
 * @unrolled
 */
export function growOlder(
  older: Output,
  age: Lanes,
  life: Either,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  dt: Setting,
  slack: Setting,
): LaneMask {
  const sum = add(age, dt);
  write(older, sum);
  // 0 times infinity is NaN, which equals nothing. Products, because a step keeps the processor's adders busy.
  const nothing = mul(mul(mul(x, splat(0)), y), z);
  return both(below(add(sum, slack), life), equal(nothing, nothing));
}

/**
 * (start + floor(age · fps)) mod frames
 * @unrolled
 */
export function cycleFrames(age: Lanes, slack: Setting, fps: Setting, start: Setting, frames: Setting): v128 {
  const frame = add(start, roundDown(mul(add(age, slack), fps)));
  return sub(frame, mul(frames, roundDown(div(frame, frames))));
}
