// Ops that raise the events of births and deaths. They only read, so listening never changes a step.
import { accelerationOf, MOTION, positionOf, velocityOf } from "../collide/records";
import { BIRTH, DEATH, Emitter, Motion, Span, Subject } from "../layout";
import { firstLane, larger, smaller, splat } from "../simd";
import { isWanted, raise } from "../step/events";
import { along, sumOfSizes, times, vector } from "../vector";
import { focus, operandOfList } from "../vm/list";
import { addressOf, Column, current, levelOf, List, Output, PER_EMITTER, spanAt } from "../vm/operands";
import { coastFactor, pushFactor } from "./integrate";
import { listFailed, selectedAt } from "./masks";

/** Undoing more drag · time than this would magnify rounding, and the particle is at its terminal velocity anyway. */
const MOST_UNDONE_DRAG: f32 = 8;

/** `particle` is a `Subject`. */
export function reportBirths(particle: List): void {
  for (let span = current.spans, index = 0; span < current.spansEnd; span += offsetof<Span>(), index += 4) {
    for (let at = spanAt(span).start; at < spanAt(span).end; at += 4) {
      const subject = changetype<Subject>(focus(particle, at, index));
      const velocity = velocityOf(subject);
      raise(
        BIRTH,
        subject,
        at,
        subject.key,
        positionOf(subject),
        velocity,
        velocity,
        splat(0),
        subject.timeLeft,
      );
    }
  }
}

/** Runs the closed form of `integrate.ts` backward from the end of the step to the moment of the death. */
function reportDeath(subject: Subject, motion: Motion, at: usize): void {
  const isStopped = reinterpret<i32>(motion.life) < 0;
  const overshoot = isStopped ? -motion.life : larger(motion.age - motion.life, 0);
  const timeLeft = smaller(overshoot, subject.timeLeft);
  const moved: f32 = isStopped ? 0 : smaller(timeLeft, motion.dt);
  const undone = motion.drag > 0 ? smaller(moved, MOST_UNDONE_DRAG / motion.drag) : moved;
  const z = splat(motion.drag * undone);
  const push = pushFactor(z);
  const f1 = undone * firstLane(coastFactor(z, push));
  const acceleration = accelerationOf(motion);
  const velocity = times(along(velocityOf(subject), acceleration, -f1), 1 / (1 - motion.drag * f1));
  const coasted = along(positionOf(subject), velocity, undone - moved - f1);
  const position = along(coasted, acceleration, -undone * undone * firstLane(push));
  const hit = changetype<usize>(motion) + offsetof<Motion>();
  const normal = isStopped ? vector(load<f32>(hit), load<f32>(hit, 4), load<f32>(hit, 8)) : splat(0);
  if (isFinite(sumOfSizes(position)))
    raise(DEATH, subject, at, subject.key, position, velocity, velocity, normal, timeLeft);
}

/**
 * `particle` is a `Subject` and its `Motion` at the end of the step, with the `life` and then the normal that `sweep` has left.
 * `dead` is room for their selection.
 * @acts
 */
export function reportDeaths(dead: Output, survivors: Column, particle: List): void {
  const owners = operandOfList(particle, offsetof<Subject>("owner"));
  for (let span = current.spans, index = 0; span < current.spansEnd; span += offsetof<Span>(), index += 4) {
    if (levelOf(owners) == PER_EMITTER && !isWanted(DEATH, load<Emitter>(addressOf(owners) + index)))
      continue;
    for (let entry = dead, end = listFailed(survivors, spanAt(span), dead); entry < end; entry += 2) {
      const values = focus(particle, selectedAt(entry, 0), index);
      const subject = changetype<Subject>(values);
      const motion = changetype<Motion>(values + MOTION);
      if (isWanted(DEATH, subject.owner) && motion.life > -Infinity)
        reportDeath(subject, motion, selectedAt(entry, 0));
    }
  }
}
