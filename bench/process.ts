// Runs the one case in its argument, and prints the result as JSON.
import { readFileSync } from "node:fs";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { createSimulation, type Case } from "./cases.js";
import { createFloor } from "./floor.js";
import { measure, run, type Simulation, type Timing } from "./measure.js";

export interface Result extends Timing {
  memoryBytes?: number;
  garbageBytesPerStep?: number;
  /** Of 10,000 single steps: the 99th percentile over the median, and the garbage collections. */
  steadiness?: { slowest: number; collections: number };
}

/** What to measure beside the time. The floor takes the place of the case's engine. */
export type Job = Case & { garbage?: boolean; steadiness?: boolean; isFloor?: boolean };

const GARBAGE_STEPS = 600;

/** The growth of the JavaScript heap, with what collections took out of it added back. */
function allocatedBy(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const growth = getHeapStatistics().used_heap_size - before;
  return profiler
    .stop()
    .statistics.reduce(
      (sum, { beforeGC, afterGC }) =>
        sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      growth,
    );
}

/**
 * Less what the measuring itself allocates.
 * V8 allocates while it optimises the first few thousand updates, so this is the least of eight rounds.
 */
function garbagePerStep(simulation: Simulation): number {
  const least = (steps: number): number =>
    Math.min(...Array.from({ length: 8 }, () => allocatedBy(() => run(simulation, steps))));
  return Math.max(least(GARBAGE_STEPS) - least(0), 0) / GARBAGE_STEPS;
}

/** The collections are counted in steps that are not timed, because reading the clock allocates. */
function steadinessOf(simulation: Simulation): Result["steadiness"] {
  const times = new Float64Array(10_000);
  for (let step = 0; step < times.length; step++) {
    const start = performance.now();
    run(simulation, 1);
    times[step] = performance.now() - start;
  }
  times.sort();
  const profiler = new GCProfiler();
  profiler.start();
  run(simulation, times.length);
  return { slowest: times[9900] / times[5000], collections: profiler.stop().statistics.length };
}

const { garbage, steadiness, isFloor, ...benchmark } = JSON.parse(process.argv[2]) as Job;
const simulation = await (isFloor
  ? createFloor(readFileSync("build/bench/floor.wasm"), benchmark.particles)
  : createSimulation(benchmark));
const result: Result = {
  ...measure(simulation),
  memoryBytes: simulation.stats?.memoryBytes,
  garbageBytesPerStep: garbage ? garbagePerStep(simulation) : undefined,
  steadiness: steadiness ? steadinessOf(simulation) : undefined,
};
console.log(JSON.stringify(result));
