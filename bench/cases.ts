// What the benchmark runs. Nothing here needs Node, so a page can run it too.
import { createWorld, type Effect, type Layer } from "sparkdrift";
import { createCrowdBaseline } from "./baseline/crowds.js";
import { createObjectBaseline } from "./baseline/objects.js";
import type { SceneName } from "./baseline/physics.js";
import { createSnowBaseline } from "./baseline/snow.js";
import { createTypedBaseline } from "./baseline/typed.js";
import { customEffect, type CustomName } from "./custom.js";
import { createLevel, type Level, type TOUCHES } from "./game/level.js";
import { keepBusy, placeOf, scatterBoxes, useOnce, type Feature } from "./game/uses.js";
import type { Simulation } from "./measure.js";
import fields from "./scenes/fields.json";
import fountain from "./scenes/fountain.json";
import { createSorting } from "./sorting.js";

export interface Case {
  engine: "kernel" | "typed" | "objects";
  scene: SceneName | CustomName | "sorting" | "level";
  particles: number;
  /** For the kernel: the particles are shared among this many emitters, each at its own place. */
  emitters?: number;
  /** For the kernel: the emitters have no particles, and are paused or wait for their delay to end. */
  idle?: "paused" | "waiting";
  /** For the kernel: replaces the scene's blend. */
  blend?: "alpha";
  /** For the kernel: the emitters are turned and scaled, a tenth of them move, one is paused and one has a listener. */
  isBusy?: boolean;
  /** For the kernel: a feature that is used for a second, and then dropped. */
  usedOnce?: Feature;
  /** For the kernel: boxes that are scattered over the world, as its behaviours. */
  colliders?: number;
  /** For the kernel: one death in a hundred has a child, and a listener hears the collected particles. */
  hasEvents?: boolean;
  /** For the kernel. */
  threads?: number;
  /** For the scene `level`. */
  level?: Level;
  touch?: keyof typeof TOUCHES;
  /** For a flock or a fluid in the kernel. */
  isOnOneSpot?: boolean;
}

export const SCENES = ["fountain", "fields"] as const;

/** The scenes' mean life. */
const SECONDS_ALIVE = 2;

async function createCustom(
  engine: Case["engine"],
  scene: CustomName,
  particles: number,
  isOnOneSpot?: boolean,
): Promise<Simulation> {
  if (engine === "typed")
    return scene === "flock" || scene === "fluid"
      ? createCrowdBaseline(scene, particles)
      : createSnowBaseline(particles);
  const world = await createWorld({ seed: 1 });
  world.play(customEffect(scene, particles, isOnOneSpot));
  return world;
}

/** One of the two scenes, with this rate in each emitter. */
export function sceneEffect(
  scene: SceneName,
  rate: number,
  { idle, blend, hasEvents }: Partial<Case> = {},
): Effect {
  const { version: _version, ...file } = { fountain, fields }[scene];
  const render = blend ? { blend } : file.render;
  const layer = { ...file, emit: { rate }, delay: idle === "waiting" ? 1e9 : 0, render } as Layer;
  if (!hasEvents) return layer;
  const subEmitters: Layer["subEmitters"] = [{ on: "death", layer: 1, count: "random() < 0.01" }];
  return {
    layers: [
      { ...layer, subEmitters },
      { life: 0.3, speed: 2, render: layer.render },
    ],
  };
}

export async function createSimulation(benchmark: Case): Promise<Simulation> {
  const { engine, scene, particles, emitters: count = 1, isOnOneSpot, threads } = benchmark;
  if (scene === "sorting") return createSorting(engine === "kernel", particles);
  if (scene === "level")
    return createLevel(benchmark.level ?? "mesh", benchmark.touch ?? "bounce", particles);
  if (scene !== "fountain" && scene !== "fields") return createCustom(engine, scene, particles, isOnOneSpot);
  const rate = particles / SECONDS_ALIVE / count;
  if (engine === "typed") return createTypedBaseline(scene, rate);
  if (engine === "objects") return createObjectBaseline(scene, rate);
  const world = await createWorld({ seed: 1, threads });
  const effect = world.load(sceneEffect(scene, rate, benchmark));
  const emitters = Array.from({ length: count }, (_, index) =>
    world.play(effect, { position: placeOf(index) }),
  );
  if (benchmark.idle === "paused") for (const emitter of emitters) emitter.pause();
  if (benchmark.hasEvents) emitters[0].on("collect", () => {});
  if (benchmark.colliders) scatterBoxes(world, benchmark.colliders);
  if (benchmark.usedOnce) useOnce(world, emitters[0], benchmark.usedOnce);
  return benchmark.isBusy ? keepBusy(world, emitters) : world;
}
