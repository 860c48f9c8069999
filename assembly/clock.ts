import { world } from "./state";

const LONGEST_STEP: f64 = 1.0 / 30;
/** Steps are whole ticks, so sums of them are exact for 36 hours and a clock is the same from any start. */
const TICKS_PER_SECOND: f64 = 68719476736;
/** A time within this share of a step of a whole number of steps counts as that number. */
export const STEP_TOLERANCE: f64 = 1e-5;

export function setStep(seconds: f64): void {
  world.dt = nearest(seconds * TICKS_PER_SECOND) / TICKS_PER_SECOND;
  world.step = <f32>world.dt;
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
    setStep(world.fixedStep);
  } else {
    steps = max(ceil(span / LONGEST_STEP - STEP_TOLERANCE), 1);
    setStep(span / steps);
  }
  world.stepsLeft = world.dt > 0 ? <i32>steps : 0;
}

/** Begins the update's next step, if it has one. */
export function nextStep(): bool {
  if (world.stepsLeft == 0) return false;
  world.stepsLeft--;
  world.time += world.dt;
  return true;
}
