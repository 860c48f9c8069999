// An age is a sum of rounded steps, so it gets `slack` seconds of doubt at a deadline.
import { Lanes, Output, Setting, Verdict } from "../operands";
import { write } from "../simd";
import { add, div, mul, roundDown, sub } from "./arithmetic";

/** Ages particles by `dt`. Those fail that reach their life or are no longer anywhere. */
export function growOlder(
  older: Output,
  age: Lanes,
  life: Lanes,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  dt: Setting,
  slack: Setting,
): Verdict {
  const sum = add(age, dt);
  write(older, sum);
  const place = add(add(x, y), z);
  // Infinity less itself is NaN, which is not below anything.
  return f32x4.lt(add(add(sum, slack), sub(place, place)), life);
}

/**
 * (start + floor(age · fps)) mod frames
 * @unrolled
 */
export function cycleFrames(age: Lanes, slack: Setting, fps: Setting, start: Setting, frames: Setting): v128 {
  const frame = add(start, roundDown(mul(add(age, slack), fps)));
  return sub(frame, mul(frames, roundDown(div(frame, frames))));
}
