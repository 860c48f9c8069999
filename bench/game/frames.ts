// Frames as a renderer asks for them, less the drawing.
import { createWorld, type World } from "sparkdrift";
import { median, STEP } from "../measure.js";
import { Arena } from "./arena.js";

const [SINE, COSINE] = [0.5, Math.sqrt(0.75)];
/** 70 away, looking down at 30° with a field of view of 53°, so that it has the whole arena in sight. */
export const CAMERA = {
  view: [1, 0, 0, 0, 0, COSINE, SINE, 0, 0, -SINE, COSINE, 0, 0, 0, -70, 1],
  projection: [1.125, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.002, -1, 0, 0, -0.2, 0],
};

export function frame(world: World): void {
  world.update(STEP);
  world.batches(CAMERA);
}

export function millisecondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export interface ArenaTimes {
  /** The milliseconds of each frame, from the first after loading. */
  frames: number[];
  particles: number;
  drawCalls: number;
}

/** Twenty seconds, in which every emitter is replaced three times. */
export async function timeArena(): Promise<ArenaTimes> {
  const world = await createWorld({ seed: 1 });
  const arena = new Arena(world);
  const counts: number[] = [];
  const calls: number[] = [];
  const frames = Array.from({ length: 1200 }, () => {
    counts.push(world.count);
    calls.push(drawCallsOf(world));
    return millisecondsOf(() => {
      arena.advance(STEP);
      frame(world);
    });
  });
  return { frames, particles: median(counts), drawCalls: median(calls) };
}

/** Of the last `batches`. A glow takes two. */
export function drawCallsOf({ slices }: World): number {
  return slices.reduce((sum, { batch }) => sum + (batch.style.blend === "glow" ? 2 : 1), 0);
}
