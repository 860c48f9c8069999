import { Chord, END_SLOTS } from "../layout";
import { larger, mix, smaller, splat, write } from "../simd";
import { columnAt } from "../state";
import { between, vector, xOf, yOf, zOf } from "../vector";
import { focusOn } from "../vm/list";
import { Column, current, Cursor, Immediate, Lanes, List, liveLanes, Output } from "../vm/operands";
import { below, ratio, roundDown, sub } from "./arithmetic";
import { selectedAt, selectFailed } from "./masks";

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

function note(slot: i32, at: usize, value: f32): void {
  store<f32>(columnAt(current.columns, slot) + current.start + at, value);
}

function notePosition(slot: i32, at: usize, position: v128): void {
  note(slot, at, xOf(position));
  note(slot + 1, at, yOf(position));
  note(slot + 2, at, zOf(position));
}

/**
 * Fills the `END_SLOTS` of the particles that have died in the step. `step` is a `Chord`, and `dead` is room for
 * their selection.
 * @acts
 */
export function rememberDeaths(
  dead: Output,
  survivors: Column,
  history: Immediate,
  points: Immediate,
  step: List,
): void {
  for (let index = 0, count = selectFailed(survivors, dead); index < count; index++) {
    const at = selectedAt(dead, index);
    const chord = changetype<Chord>(focusOn(step, dead + (index << 1)));
    const start = vector(chord.x0, chord.y0, chord.z0);
    const end = vector(chord.x1, chord.y1, chord.z1);
    const dt = chord.age - chord.startAge;
    // A sweep leaves a particle where it died. Otherwise it has moved for the whole step.
    const isStopped = reinterpret<i32>(chord.life) < 0;
    const overshoot = !isStopped ? larger(chord.age - chord.life, 0) : isFinite(chord.life) ? -chord.life : 0;
    const unlived = smaller(overshoot, dt);
    notePosition(
      history - END_SLOTS,
      at,
      isStopped || unlived == 0 ? end : between(end, start, unlived / dt),
    );
    note(history - 1, at, unlived);
    // `remember` has spread a stopped particle's chord over the whole step.
    const from = chord.startAge * chord.rate;
    const to = (chord.age - unlived) * chord.rate;
    for (let time = floor(to), left = points; isStopped && time > from && left > 0; time--, left--)
      notePosition(history + 3 * (<i32>time % points), at, between(start, end, (time - from) / (to - from)));
  }
}
