// The cost of single calls, with what they add to the next frame.
import { createWorld, type Effect, type Emitter, type World, type WorldBehavior } from "sparkdrift";
import * as ready from "sparkdrift/effects";
import { median } from "../measure.js";
import { frame, millisecondsOf } from "./frames.js";

interface Scene {
  world: World;
  /** Without its prewarm. */
  effect: Effect;
  emitter: Emitter;
}

const BOX = { type: "collider", shape: { type: "box", position: { x: 1, y: -1 } } } as const;

/** Only the last two have a box in the world before the call. */
const CALLS: Record<string, (scene: Scene, box: WorldBehavior) => unknown> = {
  "a further `play`": ({ world, effect }) => world.play(effect, { position: { x: 3 } }),
  "`moveTo`": ({ emitter }) => emitter.moveTo({ x: 0.1 }),
  "`setRotation`": ({ emitter }) => emitter.setRotation({ z: 10 }),
  "`setScale`": ({ emitter }) => emitter.setScale(1.5),
  "`setScale`, mirrored and unequal": ({ emitter }) => emitter.setScale({ x: -2 }),
  "`pause`": ({ emitter }) => emitter.pause(),
  '`on("death")`': ({ emitter }) => emitter.on("death", () => {}),
  "`alpha` and `tint`": ({ emitter }) => Object.assign(emitter, { alpha: 0.5, tint: "gold" }),
  "`timeScale`, `rateScale` and `visible`": ({ emitter }) =>
    Object.assign(emitter, { timeScale: 0.5, rateScale: 0.5, visible: false }),
  "`kill`": ({ emitter }) => emitter.kill(),
  "`shift`": ({ world }) => world.shift({ x: 1 }),
  "`addBehavior` of a force": ({ world }) => world.addBehavior({ type: "vortex" }),
  "`addBehavior` of a collider": ({ world }) => world.addBehavior(BOX),
  "a collider's `set`": (_, box) => box.set({ shape: { position: { x: 1.1 } } }),
  "a collider's `remove`": (_, box) => box.remove(),
};

const ALL = Object.values(ready);
/** The ten with the most layers. */
const RICHEST = ALL.toSorted((a, b) => b.layers.length - a.layers.length).slice(0, 10);
const REPEATS = 5;

/** The milliseconds of the slowest effect, its name, and the milliseconds of the median one. */
export type Slowest = [milliseconds: number, effect: string, median: number];

function slowestOf(effects: readonly ready.ReadyEffect[], times: number[]): Slowest {
  const most = Math.max(...times);
  return [most, String(effects[times.indexOf(most)].name), median(times)];
}

/** In a world of its own, so that the call is the first of its kind there. */
async function timeCall(name: string, source: ready.ReadyEffect): Promise<number> {
  const world = await createWorld({ seed: 1 });
  const effect = { ...source, layers: source.layers.map((layer) => ({ ...layer, prewarm: 0 })) };
  const scene = { world, effect, emitter: world.play(effect) };
  const box = name.startsWith("a collider's") ? world.addBehavior(BOX) : undefined;
  const frames = Array.from({ length: source.meta.once ? 9 : 150 }, () => millisecondsOf(() => frame(world)));
  const total = millisecondsOf(() => {
    CALLS[name](scene, box as WorldBehavior);
    frame(world);
  });
  world.dispose();
  return total - median(frames.slice(-5));
}

export async function timeCalls(): Promise<Record<string, Slowest>> {
  const results: Record<string, Slowest> = {};
  for (const name in CALLS) {
    const times: number[] = [];
    for (const effect of RICHEST) {
      const repeats: number[] = [];
      while (repeats.length < REPEATS) repeats.push(await timeCall(name, effect));
      times.push(median(repeats));
    }
    results[name] = slowestOf(RICHEST, times);
  }
  return results;
}

/** The very first of its kind in the process, on the campfire, before the JavaScript engine has seen its code. */
export function timeFirstCall(name: string): Promise<number> {
  return timeCall(name, ready.campfire);
}

/** Each in a world of its own, from a fresh copy, after every effect has been loaded five times. */
export async function timeLoads(): Promise<Slowest> {
  const times = ALL.map((): number[] => []);
  for (let round = 0; round < 2 * REPEATS; round++) {
    for (const [index, effect] of ALL.entries()) {
      const [world, copy] = [await createWorld(), structuredClone(effect)];
      times[index].push(millisecondsOf(() => world.load(copy)));
      world.dispose();
    }
  }
  return slowestOf(
    ALL,
    times.map((each) => median(each.slice(REPEATS))),
  );
}
