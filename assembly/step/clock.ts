import { Emitter } from "../layout";
import { world } from "../state";

const LONGEST_STEP: f64 = 1.0 / 30;
/** Steps are whole ticks, so sums of them are exact for 36 hours and a clock is the same from any start. */
const TICKS_PER_SECOND: f64 = 68719476736;
/** A time within this share of a step of a whole number of steps counts as that number. */
export const STEP_TOLERANCE: f64 = 1e-5;

export function inTicks(seconds: f64): f64 {
  return nearest(seconds * TICKS_PER_SECOND) / TICKS_PER_SECOND;
}

/** Into how many equal steps, none longer than `longest`, a time must be cut. */
export function stepsIn(seconds: f64, longest: f64): f64 {
  return max(ceil(seconds / longest - STEP_TOLERANCE), 1);
}

/** Splits the time that an update requests into equal steps. */
export function planSteps(): void {
  const span = min(world.requested, world.maxDelta) * world.timeScale;
  if (span > 0) world.updates++;
  let steps: f64;
  if (world.fixedStep > 0) {
    steps = floor((world.backlog + span) / world.fixedStep + STEP_TOLERANCE);
    world.backlog += span - steps * world.fixedStep;
    world.lag = <f32>min(1 - world.backlog / world.fixedStep, 1);
    world.dt = inTicks(world.fixedStep);
  } else {
    steps = stepsIn(span, LONGEST_STEP);
    world.dt = inTicks(span / steps);
  }
  world.step = <f32>world.dt;
  world.stepsLeft = world.dt > 0 ? <i32>steps : 0;
}

export function clockOf(emitter: Emitter): f64 {
  return emitter.anchorClock + (world.time - emitter.anchorTime) * emitter.timeScale;
}

/** The world's time at which a running emitter's clock will show this. */
export function worldTimeAt(emitter: Emitter, clock: f64): f64 {
  return emitter.anchorTime + (clock - emitter.anchorClock) / emitter.timeScale;
}

export function setOwnStep(emitter: Emitter, dt: f64): void {
  emitter.dt = dt;
  emitter.step = <f32>dt;
}

/** Sets an emitter's clock for its first step in the world's. One whose time runs fast takes several. */
export function beginSteps(emitter: Emitter): void {
  let dt = world.dt * emitter.timeScale;
  let steps = 1;
  if (emitter.timeScale > 1) {
    steps = <i32>stepsIn(dt, world.fixedStep > 0 ? world.fixedStep : LONGEST_STEP);
    dt /= steps;
  }
  setOwnStep(emitter, dt);
  emitter.steps = steps;
  emitter.stepsLeft = steps - 1;
  emitter.isContinuing = 0;
  emitter.steppedAt = world.time;
  emitter.clock = clockOf(emitter) - emitter.stepsLeft * dt;
}

export function nextOwnStep(emitter: Emitter): void {
  emitter.isContinuing = -1;
  emitter.clock = clockOf(emitter) - --emitter.stepsLeft * emitter.dt;
}
