// The velocity that births inherit, from the positions that an emitter is given at each update.
//
// A body that moves in every update has the velocity of its last move. One whose physics ticks less often repeats its
// position, and each tick is seen up to an update late. Once such gaps recur, its speed is the mean distance of its ticks
// over their mean period, its direction is that of the last, and both hold until the next is overdue.
import { Emitter } from "../layout";
import { ratio, sub } from "../ops/arithmetic";
import { splat } from "../simd";
import { world } from "../state";
import { lengthOf } from "../vector";

/** Seconds. Moves further apart are separate. It allows ticks at 10 Hz, seen at 30 Hz. */
const LONGEST_PERIOD: f32 = 0.14;
/** Ticks at 50 Hz move a body in five updates in a row at 60 Hz. */
const MOST_TICKS_IN_ROW = 6;
/** In periods. A body whose tick is this late has stopped. */
const OVERDUE: f32 = 1.5;
/** Of the last tick, in the exponential means. */
const WEIGHT: f32 = 1.0 / 3;
/** The least seconds for which a given velocity holds, so that it may be given once a tick. */
const GIVEN_SECONDS: f32 = 0.05;

/** A limit in the world's time, which is never shorter than this many real seconds. */
function scaledLimit(seconds: f32): f32 {
  return seconds * <f32>max(world.timeScale, 1);
}

/** Adds a tick to the means, and gives the time that its distance takes at their speed. */
function averageTick(emitter: Emitter, distance: f32, interval: f32, frame: f32): f32 {
  // A long frame holds several ticks.
  if (frame > 2 * emitter.tickPeriod) return interval;
  const expected = (emitter.tickPeriod * distance) / emitter.tickDistance;
  // What the lateness of a tick cannot explain is a change of speed.
  const isSteady = abs(expected - interval) < frame * 1.25 && expected > frame * 0.5;
  emitter.tickPeriod += (interval - emitter.tickPeriod) * WEIGHT;
  emitter.tickDistance = isSteady ? emitter.tickDistance * (1 - WEIGHT) + distance * WEIGHT : distance;
  return (emitter.tickPeriod * distance) / emitter.tickDistance;
}

/** The time that a move took, which is seen in an update of `frame` seconds. */
function timeMove(emitter: Emitter, distance: f32, frame: f32): f32 {
  const gap = emitter.stillFor;
  const before = emitter.movesInRow;
  emitter.stillFor = 0;
  emitter.movesInRow = gap > 0 ? 1 : min(before, MOST_TICKS_IN_ROW) + 1;
  if (emitter.isTicking && gap <= OVERDUE * emitter.tickPeriod && emitter.movesInRow <= MOST_TICKS_IN_ROW)
    return averageTick(emitter, distance, gap + frame, frame);
  // Ticks leave single moves between gaps, or single updates between short runs of moves.
  const isRegular = before == 1 || (before <= MOST_TICKS_IN_ROW && gap < frame * 1.5);
  emitter.isTicking =
    !emitter.isTicking && isRegular && gap > 0 && gap + frame <= scaledLimit(LONGEST_PERIOD);
  emitter.tickDistance = distance;
  // A body that starts again keeps the period that it had.
  if (emitter.isTicking) emitter.tickPeriod = gap + frame;
  else if (gap == 0) emitter.tickPeriod = 0;
  return max(emitter.tickPeriod, frame);
}

/** Makes births inherit a velocity that is in the world's time. */
export function inherit(emitter: Emitter, velocity: v128): void {
  emitter.inheritedVelocity = ratio(velocity, splat(<f32>emitter.timeScale));
}

/** Takes it to be at rest at its target. */
export function resetVelocity(emitter: Emitter): void {
  emitter.lastTarget = emitter.targetPosition;
  emitter.inheritedVelocity = emitter.measuredVelocity = splat(0);
  emitter.stillFor = Infinity;
  emitter.givenFor = 0;
}

/** For an update of `frame` seconds of the world's time, before `maxDelta`. False once it is at rest. */
export function measureVelocity(emitter: Emitter, frame: f32): bool {
  const move = sub(emitter.targetPosition, emitter.lastTarget);
  const distance = lengthOf(move);
  emitter.lastTarget = emitter.targetPosition;
  if (distance > 0) emitter.measuredVelocity = ratio(move, splat(timeMove(emitter, distance, frame)));
  else {
    emitter.stillFor += frame;
    if (emitter.stillFor > OVERDUE * emitter.tickPeriod) emitter.measuredVelocity = splat(0);
  }
  emitter.givenFor = emitter.isVelocityGiven
    ? max(scaledLimit(GIVEN_SECONDS), OVERDUE * emitter.tickPeriod)
    : emitter.givenFor - frame;
  inherit(emitter, emitter.givenFor > 0 ? emitter.givenVelocity : emitter.measuredVelocity);
  if (emitter.givenFor > 0 || emitter.stillFor <= OVERDUE * scaledLimit(LONGEST_PERIOD)) return true;
  resetVelocity(emitter);
  return false;
}
