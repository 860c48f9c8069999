import { current, Cursor, Immediate, Lanes, liveLanes } from "../vm/operands";
import { mix, splat, write } from "../simd";
import { columnAt } from "../state";
import { below, ratio, roundDown, sub } from "./arithmetic";

/**
 * Notes where a particle was at each whole time after `from` and up to `to`, on the chord of its step,
 * for its trail. The last `points` of them are kept, as x, y and z, in the columns from slot `history` on.
 * `since` is `from`, or -1 for a newborn, which thus notes its birth.
 */
export function remember(
  at: Cursor,
  since: Lanes,
  from: Lanes,
  to: Lanes,
  x0: Lanes,
  y0: Lanes,
  z0: Lanes,
  x1: Lanes,
  y1: Lanes,
  z1: Lanes,
  history: Immediate,
  points: Immediate,
): void {
  const values = current.thread.spare;
  let time = roundDown(to);
  for (let round = 0; round < points; round++) {
    let lanes = liveLanes(below(since, time), at);
    if (lanes == 0) return;
    const share = ratio(sub(time, from), sub(to, from));
    write(values, mix(x0, x1, share));
    write(values + 16, mix(y0, y1, share));
    write(values + 32, mix(z0, z1, share));
    write(values + 48, i32x4.trunc_sat_f32x4_s(time));
    for (; lanes != 0; lanes &= lanes - 1) {
      const lane: usize = ctz(lanes) << 2;
      const slot = history + 3 * (load<i32>(values + lane, 48) % points);
      for (let axis = 0; axis < 3; axis++) {
        const column = columnAt(current.columns, slot + axis) + current.start;
        store<f32>(column + at + lane, load<f32>(values + lane + (axis << 4)));
      }
    }
    time = sub(time, splat(1));
  }
}
