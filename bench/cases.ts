// What the benchmark runs. Nothing here needs Node, so a page can run it too.
import { createWorld, type Effect } from "sparkdrift";
import { createCrowdBaseline } from "./baseline/crowds.js";
import { createObjectBaseline } from "./baseline/objects.js";
import type { SceneName } from "./baseline/physics.js";
import { createSnowBaseline } from "./baseline/snow.js";
import { createTypedBaseline } from "./baseline/typed.js";
import { customEffect, type CustomName } from "./custom.js";
import type { Simulation } from "./measure.js";
import fields from "./scenes/fields.json";
import fountain from "./scenes/fountain.json";
import { createSorting } from "./sorting.js";

export interface Case {
  engine: "kernel" | "typed" | "objects";
  scene: SceneName | CustomName | "sorting";
  particles: number;
  /** For the kernel: the particles are shared among this many emitters, each at its own place. */
  emitters?: number;
  /** For the kernel: the emitters have no particles, and are paused or wait for their delay to end. */
  idle?: "paused" | "waiting";
  /** For the kernel: replaces the scene's blend. */
  blend?: "alpha";
  /** For the kernel. */
  threads?: number;
  /** For a flock or a fluid in the kernel. */
  isOnOneSpot?: boolean;
}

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

export async function createSimulation({
  engine,
  scene,
  particles,
  emitters = 1,
  idle,
  blend,
  isOnOneSpot,
  threads,
}: Case): Promise<Simulation> {
  if (scene === "sorting") return createSorting(engine === "kernel", particles);
  if (scene !== "fountain" && scene !== "fields") return createCustom(engine, scene, particles, isOnOneSpot);
  const rate = particles / SECONDS_ALIVE / emitters;
  if (engine === "typed") return createTypedBaseline(scene, rate);
  if (engine === "objects") return createObjectBaseline(scene, rate);
  const file = { fountain, fields }[scene];
  const changes = {
    emit: { rate },
    delay: idle === "waiting" ? 1e9 : 0,
    render: blend ? { blend } : file.render,
  };
  const world = await createWorld({ seed: 1, threads });
  const effect = world.load({ ...file, ...changes } as Effect);
  for (let index = 0; index < emitters; index++) {
    const emitter = world.play(effect, {
      position: { x: (index % 32) * 10, y: index % 3, z: Math.floor(index / 32) * 10 },
    });
    if (idle === "paused") emitter.pause();
  }
  return world;
}
