// Measures one case, in the same way in a Node process and in a page.
import type { HeapProfiler } from "node:inspector";
import { heard } from "./busy.js";
import { ENGINES, type EngineName } from "./engines/index.js";
import { planOf, STEP, type SceneName, type Simulation } from "./scenes.js";

export interface Case {
  engine: EngineName;
  scene: SceneName;
  particles: number;
  /** The time budget. */
  milliseconds: number;
}

export interface Measurement {
  /** Of single steps, in milliseconds. */
  median: number;
  p99: number;
  worst: number;
  steps: number;
  live: number;
  /** Left out after long steps, which bend the paths of an engine that integrates by Euler's method. */
  meanHeight?: number;
  /** By the busy scene's listener. */
  deathsHeard: number;
  bytesPerParticle: number;
  garbagePerStep: number;
}

export interface Runtime {
  /** Bytes in use: the JavaScript heap, array buffers and WebAssembly memory. */
  memory(): number;
  /** Calls V8's inspector. */
  send(method: string, parameters?: object): Promise<unknown>;
}

/** That settle a slow engine. Each is 0.1 s at most, which no engine cuts short. */
const LONG_STEPS = 30;
const WARM_STEPS = 3;
const FEWEST_STEPS = 10;
const MOST_STEPS = 5000;
const MOST_GARBAGE_STEPS = 2000;
/** Of the budget. */
const SHARES = { settling: 0.35, warming: 0.1, timing: 0.5, garbage: 0.05 };

async function step(simulation: Simulation, dt: number): Promise<number> {
  const start = performance.now();
  simulation.update(dt);
  const time = performance.now() - start;
  await simulation.rest?.();
  return time;
}

/** Plays until births and deaths are in balance, with long steps if short ones would overrun `until`. True if it took none. */
async function settle(simulation: Simulation, seconds: number, until: number): Promise<boolean> {
  const longStep = seconds / LONG_STEPS;
  let isExact = true;
  for (let left = seconds, usual = 0; left > 0;) {
    const dt = performance.now() + (usual * left) / longStep > until ? longStep : STEP;
    // Smoothed, so that one pause does not decide.
    usual += 0.2 * ((await step(simulation, dt)) - usual);
    left -= dt;
    isExact &&= dt === STEP;
  }
  return isExact;
}

async function memoryInUse(runtime: Runtime): Promise<number> {
  // The second collection waits for the first to have freed its array buffers.
  for (let round = 0; round < 2; round++) await runtime.send("HeapProfiler.collectGarbage");
  return runtime.memory();
}

const sizeOf = ({ selfSize, children }: HeapProfiler.SamplingHeapProfileNode): number =>
  children.reduce((sum, child) => sum + sizeOf(child), selfSize);

/** All that is allocated, whether or not it has been collected since, by V8's sampling heap profiler. */
async function allocatedBy(
  runtime: Runtime,
  simulation: Simulation,
  steps: number,
  samplingInterval: number,
): Promise<number> {
  await runtime.send("HeapProfiler.startSampling", {
    samplingInterval,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  for (let index = 0; index < steps; index++) {
    simulation.update(STEP);
    // Waiting allocates, so it waits only where it must.
    const resting = simulation.rest?.();
    if (resting) await resting;
  }
  const { profile } = (await runtime.send(
    "HeapProfiler.stopSampling",
  )) as HeapProfiler.StopSamplingReturnType;
  return sizeOf(profile.head);
}

export async function measure(
  { engine, scene, particles, milliseconds }: Case,
  runtime: Runtime,
): Promise<Measurement> {
  const create = await ENGINES[engine].load();
  const emptyBytes = await memoryInUse(runtime);
  const simulation = await create(planOf(scene, particles));
  const isExact = await settle(
    simulation,
    scene === "storm" ? 1.3 : 3,
    performance.now() + SHARES.settling * milliseconds,
  );
  const warm = performance.now() + SHARES.warming * milliseconds;
  for (let count = 0; count < WARM_STEPS || (count < MOST_STEPS && performance.now() < warm); count++)
    await step(simulation, STEP);

  const times: number[] = [];
  const end = performance.now() + SHARES.timing * milliseconds;
  while (times.length < FEWEST_STEPS || (times.length < MOST_STEPS && performance.now() < end))
    times.push(await step(simulation, STEP));
  times.sort((a, b) => a - b);
  const median = times[times.length >> 1];
  const p99 = times[Math.ceil(0.99 * times.length) - 1];
  const worst = times[times.length - 1];
  const steps = times.splice(0).length;
  const bytes = (await memoryInUse(runtime)) - emptyBytes;

  const garbageSteps = Math.min(Math.ceil((SHARES.garbage * milliseconds) / median), MOST_GARBAGE_STEPS);
  // Each sample takes time, so slow engines, which allocate megabytes in a step, are sampled more thinly.
  const interval = garbageSteps < 100 ? 16_384 : 1024;
  const overhead = await allocatedBy(runtime, simulation, 0, interval);
  const garbage = await allocatedBy(runtime, simulation, garbageSteps, interval);

  const heights = simulation.heights();
  return {
    median,
    p99,
    worst,
    steps,
    live: heights.length,
    meanHeight: isExact ? heights.reduce((sum, y) => sum + y, 0) / heights.length : undefined,
    deathsHeard: heard.deaths,
    bytesPerParticle: bytes / heights.length,
    garbagePerStep: Math.max(garbage - overhead, 0) / garbageSteps,
  };
}
