// Ops that raise the events of a sub-emitter along its parents' paths. Each parent sums the rate, and has an event
// whenever the sum reaches 1. Only those that are due are taken one by one.
import { positionOf, velocityOf } from "../collide/records";
import { BIRTH_WORK, LIFE, LifeEvent, LifeStep, Span, Subject } from "../layout";
import { firstLane, larger, smaller, splat } from "../simd";
import { world } from "../state";
import { eventAt, raise } from "../step/events";
import { along, between, dot, lengthOf, sumOfSizes, vector } from "../vector";
import { focus } from "../vm/list";
import { Column, current, InOut, LaneMask, Lanes, List, Output, spanAt } from "../vm/operands";
import { below, sub } from "./arithmetic";
import { coastFactor, pushFactor } from "./integrate";
import { listFailed, selectedAt } from "./masks";

/** A sum of rounded steps counts as having reached 1 within this of it. */
const SLACK: f32 = 1e-4;

/** @unrolled */
export function isNotDue(owed: Lanes): LaneMask {
  return below(owed, splat(1 - SLACK));
}

/** The parent, where it was last located. */
let position = splat(0);
let velocity = splat(0);
/** The events that the current span may still raise. More could not all give birth. */
let room: f32 = 0;

/** The acceleration at the start of the step, with the drag. */
function netAcceleration(start: Subject, step: LifeStep): v128 {
  return along(vector(step.ax, step.ay, step.az), velocityOf(start), -step.drag);
}

/** Locates it by the closed form of `integrate.ts`. */
function fly(start: Subject, step: LifeStep, time: f32): void {
  const moved = smaller(time, step.moving);
  const z = splat(step.drag * moved);
  const push = pushFactor(z);
  const f1 = moved * firstLane(coastFactor(z, push));
  const coasted = along(positionOf(start), velocityOf(start), f1);
  position = along(coasted, vector(step.ax, step.ay, step.az), moved * moved * firstLane(push));
  velocity = along(velocityOf(start), netAcceleration(start, step), f1);
}

/**
 * Locates it in a step that a contact or an assignment has changed. Where the tangents at the two ends meet, as they
 * do for one bounce, the path is taken to be those. Otherwise it is the chord.
 */
function bounce(start: Subject, end: Subject, step: LifeStep, span: f32, time: f32): void {
  const gap = sub(along(positionOf(start), velocityOf(start), span), positionOf(end));
  const kick = sub(velocityOf(start), velocityOf(end));
  let after = smaller(span, larger(0, dot(gap, kick) / dot(kick, kick)));
  const bend = lengthOf(netAcceleration(start, step)) * span * span;
  if (lengthOf(along(gap, kick, -after)) > bend + lengthOf(gap) * 1e-3) after = span;
  const before = span - after;
  position = along(positionOf(start), velocityOf(start), smaller(time, before));
  if (time > before) position = between(position, positionOf(end), (time - before) / after);
  velocity = velocityOf(time > before ? end : start);
}

function isStopped(step: LifeStep): bool {
  return reinterpret<i32>(step.life) < 0;
}

/** The seconds from `start` to `end`. A sweep leaves a particle where it died, and does not say when one was collected. */
function spanOf(start: Subject, end: Subject, step: LifeStep): f32 {
  if (step.life > -Infinity) return start.timeLeft + smaller(step.life, 0);
  const distance = lengthOf(sub(positionOf(end), positionOf(start)));
  return smaller(start.timeLeft, (distance * 2) / (lengthOf(velocityOf(start)) + lengthOf(velocityOf(end))));
}

/** Gives the number of events that were due. */
function reportParent(start: Subject, end: Subject, step: LifeStep, lane: usize, key: u32): f32 {
  const span = spanOf(start, end, step);
  const lived = isStopped(step) ? span : smaller(span, step.life - step.age);
  // The speed, and so the rate, is taken to change linearly.
  const speeds = step.startSpeed + step.endSpeed;
  const growth: f32 = speeds > 0 ? (step.endSpeed - step.startSpeed) / speeds : 0;
  const rate = step.rate + (step.forDistance / span) * (1 - growth);
  const slope = (step.forDistance * growth * 2) / (span * span);
  const due = floor(step.owed + (rate + slope * lived * 0.5) * lived + SLACK);
  if (!(lived > 0 && due > 0 && isFinite(due))) return 0;

  fly(start, step, span);
  const rounding = sumOfSizes(position) * 1e-6 + sumOfSizes(sub(position, positionOf(start))) * 1e-4;
  const isFree = sumOfSizes(sub(position, positionOf(end))) <= rounding;
  // A curve over life stops at the death.
  const colorSpan = isStopped(step) ? start.timeLeft : smaller(start.timeLeft, step.life - step.age);
  const events = current.thread.events;
  const count = <i32>smaller(due, larger(room, 1));
  room -= <f32>count;
  current.thread.work += <f64>count * BIRTH_WORK;
  for (let index = 0; index < count; index++) {
    // rate·t + slope·t²/2 = integral, in the form that holds for a slope of 0.
    const integral = <f32>(index + 1) - step.owed;
    const finalRate = sqrt(larger(0, rate * rate + slope * integral * 2));
    const time = smaller(lived, larger(0, (integral * 2) / (rate + finalRate)));
    if (isFree) fly(start, step, time);
    else bounce(start, end, step, span, time);
    if (!isFinite(sumOfSizes(position))) break;
    const next = events.count;
    raise(LIFE, start, lane, key + index, position, velocity, velocity, splat(0), start.timeLeft - time);
    if (events.count == next) break;
    const event = eventAt(events, next);
    event.color = between(event.color, vector(end.r, end.g, end.b), time / colorSpan);
    changetype<LifeEvent>(event).parent = start.key;
    changetype<LifeEvent>(event).feed = step.feed;
    changetype<LifeEvent>(event).dropped = index == count - 1 ? due - <f32>count : 0;
  }
  return due;
}

/**
 * `parent` is a `Subject` at each end of the step, and a `LifeStep`. `owed` includes this step, and loses one for each
 * event. `key` is that of the parent's next event. `due` is room for a selection.
 */
export function reportLifeEvents(due: Output, owed: InOut, key: InOut, notDue: Column, parent: List): void {
  for (let span = current.spans, index = 0; span < current.spansEnd; span += offsetof<Span>(), index += 4) {
    room = <f32>world.budget;
    for (let entry = due, end = listFailed(notDue, spanAt(span), due); entry < end; entry += 2) {
      const at = selectedAt(entry, 0);
      const values = focus(parent, at, index);
      const events = reportParent(
        changetype<Subject>(values),
        changetype<Subject>(values + offsetof<Subject>()),
        changetype<LifeStep>(values + 2 * offsetof<Subject>()),
        at,
        load<u32>(key + at),
      );
      store<f32>(owed + at, smaller(1, larger(-SLACK, load<f32>(owed + at) - events)));
      store<u32>(key + at, load<u32>(key + at) + <u32>events);
    }
  }
}
