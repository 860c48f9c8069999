// Runs the one case in its argument, and prints the result as JSON.
import { GCProfiler, getHeapStatistics } from "node:v8";
import { createSimulation, type Case, type Simulation } from "./cases.js";
import { measure, run, type Timing } from "./measure.js";

export interface Result extends Timing {
  memoryBytes?: number;
  garbageBytesPerStep?: number;
}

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

const { garbage, ...benchmark } = JSON.parse(process.argv[2]) as Case & { garbage?: boolean };
const simulation = await createSimulation(benchmark);
const result: Result = {
  ...measure(simulation),
  memoryBytes: simulation.stats?.memoryBytes,
  garbageBytesPerStep: garbage ? garbagePerStep(simulation) : undefined,
};
console.log(JSON.stringify(result));
