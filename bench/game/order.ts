// What ordering and culling cost, and the draw calls that they give.
import { createWorld, type DrawView, type PlayOptions } from "sparkdrift";
import { torch } from "sparkdrift/effects";
import { median, STEP } from "../measure.js";
import { Arena } from "./arena.js";
import { CAMERA, drawCallsOf, millisecondsOf } from "./frames.js";

const FRAMES = 900;

/** Frames take turns to ask for their batches with a view and without. */
export async function timeOrdering(): Promise<
  Record<"update" | "unordered" | "ordered" | "batches" | "drawCalls", number>
> {
  const world = await createWorld({ seed: 1 });
  const arena = new Arena(world);
  const [updates, unordered, ordered, calls]: number[][] = [[], [], [], []];
  for (let frame = 0; frame < FRAMES; frame++) {
    arena.advance(STEP);
    updates.push(millisecondsOf(() => world.update(STEP)));
    if (frame % 2 === 0) unordered.push(millisecondsOf(() => world.batches()));
    else {
      ordered.push(millisecondsOf(() => world.batches(CAMERA)));
      calls.push(drawCallsOf(world));
    }
  }
  const batches = world.batches().length;
  return {
    update: median(updates),
    unordered: median(unordered),
    ordered: median(ordered),
    batches,
    drawCalls: median(calls),
  };
}

/** Orthographic, 240 wide and 140 high. */
const WALL: DrawView = {
  view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  projection: [1 / 120, 0, 0, 0, 0, 1 / 70, 0, 0, 0, 0, -0.01, 0, 0, 0, 0, 1],
};

function torches(count: number, inView: number, cullDistance?: number): PlayOptions[] {
  return Array.from({ length: count }, (_, index) => ({
    position: {
      x: 11 * (index % 20) - (index < inView ? 105 : -400),
      y: 12 * Math.floor(index / 20) - 60,
      z: Math.sin(index),
    },
    cullDistance,
  }));
}

const SCENES: Record<string, PlayOptions[]> = {
  one: torches(1, 1),
  ten: torches(10, 10),
  "200 that do not overlap": torches(200, 200),
  "200, with 190 off the screen": torches(200, 10),
  "the same, with `cullDistance`": torches(200, 10, 200),
};

type TorchFigures = Record<"drawCalls" | "drawn" | "update" | "batches", number>;

export async function timeTorches(): Promise<[name: string, TorchFigures][]> {
  const results: [string, TorchFigures][] = [];
  for (const name in SCENES) {
    const world = await createWorld({ seed: 1 });
    for (const options of SCENES[name]) world.play(torch, options);
    const [updates, listings, calls, drawn]: number[][] = [[], [], [], []];
    for (let frame = 0; frame < 3 * FRAMES; frame++) {
      updates.push(millisecondsOf(() => world.update(STEP)));
      listings.push(millisecondsOf(() => world.batches(WALL)));
      calls.push(drawCallsOf(world));
      drawn.push(world.slices.reduce((sum, { batch, count }) => sum + (batch.vertices ? 0 : count), 0));
    }
    results.push([
      name,
      { drawCalls: median(calls), drawn: median(drawn), update: median(updates), batches: median(listings) },
    ]);
    world.dispose();
  }
  return results;
}
