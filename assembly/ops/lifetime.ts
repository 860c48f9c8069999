// An age is a sum of rounded steps, so it gets `slack` seconds of doubt at a deadline.
import { current, Cursor, Lanes, Setting } from "../operands";
import { add, div, mul, roundDown, sub } from "./arithmetic";

/**
 * Ages particles by `dt`, and marks for removal those that reach their life or are no longer anywhere.
 * @unrolled
 */
export function growOlder(
  at: Cursor,
  age: Lanes,
  life: Lanes,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  dt: Setting,
  slack: Setting,
): v128 {
  const older = add(age, dt);
  const place = add(add(x, y), z);
  // Infinity less itself is NaN, which is not below anything.
  const lives = f32x4.lt(add(add(older, slack), sub(place, place)), life);
  store<u8>(current.marks + (at >> 4), i32x4.bitmask(lives));
  return older;
}

/**
 * (start + floor(age · fps)) mod frames
 * @unrolled
 */
export function cycleFrames(age: Lanes, slack: Setting, fps: Setting, start: Setting, frames: Setting): v128 {
  const frame = add(start, roundDown(mul(add(age, slack), fps)));
  return sub(frame, mul(frames, roundDown(div(frame, frames))));
}
