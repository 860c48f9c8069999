import type { World } from "sparkdrift";

export interface Simulation {
  readonly count: number;
  update(dt: number): void;
  readonly stats?: World["stats"];
}

export interface Timing {
  /** The median. */
  nanosecondsPerStep: number;
  /** The mean. */
  particles: number;
}

export const STEP = 1 / 60;
/** Longer than any life, so that births and deaths are in balance. */
const SETTLING_STEPS = 190;
const WARM_UP_MILLISECONDS = 400;
const SAMPLE_MILLISECONDS = 4;
const SAMPLES = 40;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function run(simulation: Simulation, steps: number): void {
  for (let step = 0; step < steps; step++) simulation.update(STEP);
}

/** Times batches of steps, each long enough for a browser's coarse clock. */
export function measure(simulation: Simulation): Timing {
  run(simulation, SETTLING_STEPS);
  let warmSteps = 0;
  for (const start = performance.now(); performance.now() - start < WARM_UP_MILLISECONDS; warmSteps++)
    run(simulation, 1);
  const steps = Math.ceil((warmSteps * SAMPLE_MILLISECONDS) / WARM_UP_MILLISECONDS);
  let particles = 0;
  const times = Array.from({ length: SAMPLES }, () => {
    const start = performance.now();
    run(simulation, steps);
    particles += simulation.count / SAMPLES;
    return ((performance.now() - start) * 1e6) / steps;
  });
  return { nanosecondsPerStep: median(times), particles };
}
