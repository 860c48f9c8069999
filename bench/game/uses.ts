// What a game does with the emitters of the two plain scenes.
import type { Emitter, World } from "sparkdrift";
import { run, STEP, type Simulation } from "../measure.js";

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** On a grid, 10 apart. */
export function placeOf(index: number): Point {
  return { x: (index % 32) * 10, y: index % 3, z: Math.floor(index / 32) * 10 };
}

/** In degrees. */
export function turnOf(index: number): Point {
  return { x: 5 + (index % 7) * 4, y: (index * 37) % 360, z: (index % 5) * 5 - 10 };
}

export function scaleOf(index: number): number {
  return 0.75 + (index % 11) * 0.051;
}

/** Every tenth emitter goes round a circle of radius 2. Gives `target`. */
export function movedPlace(index: number, seconds: number, target: Point): Point {
  target.x = (index % 32) * 10 + 2 * Math.sin(2 * seconds);
  target.y = index % 3;
  target.z = Math.floor(index / 32) * 10 + 2 * Math.cos(2 * seconds) - 2;
  return target;
}

/** Which emitters of the busy scene move, which is paused and at what step, and which has a death listener. */
export const BUSY = { movingEvery: 10, paused: 1, pauseStep: 180, heard: 2 };

/** Turns and scales them all, moves a tenth, pauses one once it is full, and listens to the deaths of another. */
export function keepBusy(world: World, emitters: readonly Emitter[]): Simulation {
  emitters.forEach((emitter, index) => {
    emitter.setRotation(turnOf(index));
    emitter.setScale(scaleOf(index));
  });
  emitters[BUSY.heard].on("death", () => {});
  const target = { x: 0, y: 0, z: 0 };
  let steps = 0;
  return {
    get count() {
      return world.count;
    },
    update(dt) {
      if (++steps === BUSY.pauseStep) emitters[BUSY.paused].pause();
      for (let index = 0; index < emitters.length; index += BUSY.movingEvery)
        emitters[index].moveTo(movedPlace(index, steps * STEP, target));
      world.update(dt);
    },
  };
}

/** Each begins to use a feature, and gives the function that ends it. */
const FEATURES = {
  pause: (emitter: Emitter) => (emitter.pause(), () => emitter.resume()),
  listener: (emitter: Emitter) => emitter.on("death", () => {}),
  rotation: (emitter: Emitter) => (emitter.setRotation({ z: 20 }), () => emitter.setRotation({})),
  scale: (emitter: Emitter) => (emitter.setScale({ x: -2 }), () => emitter.setScale(1)),
  motion: (emitter: Emitter) => (emitter.moveTo({ x: 1 }), () => emitter.moveTo({})),
  "world collider": (_: Emitter, world: World) => {
    const box = world.addBehavior({ type: "collider", shape: { type: "box", position: { y: 2 } } });
    return () => box.remove();
  },
};

export type Feature = keyof typeof FEATURES;
export const FEATURE_NAMES = Object.keys(FEATURES) as Feature[];

export function useOnce(world: World, emitter: Emitter, feature: Feature): void {
  run(world, 60);
  const drop = FEATURES[feature](emitter, world);
  run(world, 60);
  drop();
  // Long enough for the particles that it touched to die.
  run(world, 190);
}

/** Boxes of size 1 on a sunflower spiral, each with 30 units of ground to itself. The first three are in the spray. */
export function scatterBoxes(world: World, count: number): void {
  for (let index = 0; index < count; index++) {
    const [radius, angle] = [Math.sqrt((30 * (index + 0.1)) / Math.PI), index * Math.PI * (3 - Math.sqrt(5))];
    const position = { x: radius * Math.cos(angle), y: (index % 3) * 0.5, z: radius * Math.sin(angle) };
    world.addBehavior({ type: "collider", shape: { type: "box", position, rotation: { y: 40 * index } } });
  }
}
