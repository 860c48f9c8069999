import { current, Cursor, Lanes, Setting } from "../operands";
import { splat } from "../simd";
import { add, either, mul, roundDown, sub } from "./arithmetic";

/** An age is a sum of rounded steps, so it gets this benefit of the doubt at a deadline. */
export function generous(age: v128): v128 {
  return add(mul(age, splat(1.0000002)), splat(2e-5));
}

export function expired(age: Lanes, life: Lanes): v128 {
  return f32x4.ge(generous(age), life);
}

/** Marks for removal the particles that are too old, killed, or no longer anywhere. */
export function reap(
  at: Cursor,
  age: Lanes,
  life: Lanes,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  killed: Setting,
): void {
  const sum = add(add(x, y), z);
  const lost = f32x4.ne(sub(sum, sum), splat(0));
  store<u8>(current.marks + (at >> 4), i32x4.bitmask(either(either(expired(age, life), lost), killed)));
}

/** (start + floor(age · fps)) mod frames */
export function cycleFrames(age: Lanes, fps: Setting, start: Setting, frames: Setting): v128 {
  const frame = add(start, roundDown(mul(generous(age), fps)));
  return sub(frame, mul(frames, roundDown(f32x4.div(frame, frames))));
}
