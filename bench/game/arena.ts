// A game's level. Nothing here needs Node, so the gallery shows the very scene that the benchmark times.
import type { Emitter, LoadedEffect, World, WorldBehavior } from "sparkdrift";
import {
  campfire,
  confetti,
  embers,
  explosion,
  muzzleFlash,
  portal,
  rocketExhaust,
  smoke,
  sparks,
  torch,
} from "sparkdrift/effects";
import type { Point } from "./uses.js";

const EMITTERS = 300;
const PLAYS_PER_SECOND = 50;
const BOXES = 100;
const MOVING_BOXES = 5;
export const ARENA_RADIUS = 30;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** `height` is that of the emitter over the floor, `speed` is along its circle, and `tilt` leans it along its path. */
const CAST = [
  { effect: campfire, scale: 0.4, height: 1.2, speed: 0.3, tilt: 0, params: {} },
  { effect: rocketExhaust, scale: 0.35, height: 5, speed: 5, tilt: 90, params: {} },
  { effect: sparks, scale: 0.4, height: 1.2, speed: 1, tilt: 0, params: {} },
  { effect: torch, scale: 0.35, height: 1.6, speed: 2, tilt: 10, params: {} },
  { effect: explosion, scale: 0.4, height: 1.4, speed: 0.5, tilt: 0, params: {} },
  { effect: smoke, scale: 0.4, height: 1.2, speed: 0.5, tilt: 0, params: {} },
  { effect: portal, scale: 0.3, height: 1.5, speed: 0.6, tilt: 0, params: {} },
  { effect: embers, scale: 0.4, height: 2.9, speed: 0.5, tilt: 0, params: {} },
  { effect: muzzleFlash, scale: 0.4, height: 1.4, speed: 2, tilt: 0, params: {} },
  { effect: confetti, scale: 0.4, height: 1.2, speed: 0.5, tilt: 0, params: {} },
];

export interface Box {
  position: Point;
  size: Point;
  /** About y, in degrees. */
  heading: number;
}

function boxAt(index: number): Box {
  if (index === 0) {
    const size = { x: 2.4 * ARENA_RADIUS, y: 1, z: 2.4 * ARENA_RADIUS };
    return { position: { x: 0, y: -0.5, z: 0 }, size, heading: 0 };
  }
  const [radius, angle] = [ARENA_RADIUS * Math.sqrt((index + 1) / BOXES), index * GOLDEN_ANGLE];
  const size = [
    { x: 1.2, y: 1.2, z: 1.2 },
    { x: 0.8, y: 3, z: 0.8 },
    { x: 3, y: 0.9, z: 0.6 },
  ][index % 3];
  const position = { x: radius * Math.cos(angle), y: size.y / 2, z: radius * Math.sin(angle) };
  return { position, size, heading: (index * 47) % 180 };
}

/** 300 emitters go round in circles among 100 boxes. Fifty times a second, one is stopped and another takes its place. */
export class Arena {
  /** The floor, the five that move, and the rest. */
  readonly boxes = Array.from({ length: BOXES }, (_, index) => boxAt(index));
  /** What the listeners have counted. */
  readonly heard = { collisions: 0, deaths: 0, completions: 0 };
  readonly #world: World;
  readonly #effects: LoadedEffect[];
  readonly #colliders: WorldBehavior[];
  readonly #emitters: Emitter[];
  readonly #position = { x: 0, y: 0, z: 0 };
  readonly #rotation = { x: 0, y: 0, z: 0 };
  #time = 0;
  #plays = 0;

  /** Loads the level. */
  constructor(world: World) {
    this.#world = world;
    this.#effects = CAST.map(({ effect }) => world.load(effect));
    this.#colliders = this.boxes.map(({ position, size, heading }) =>
      world.addBehavior({
        type: "collider",
        shape: { type: "box", position, size, rotation: { y: heading } },
        bounce: 0.4,
        friction: 0.2,
      }),
    );
    this.#emitters = Array.from({ length: EMITTERS }, (_, index) => this.#play(index));
  }

  /** The game's part of a frame, which comes before the world's `update`. */
  advance(dt: number): void {
    this.#time += dt;
    for (; this.#plays < this.#time * PLAYS_PER_SECOND; this.#plays++) {
      // 7 has no factor in common with 300, so each takes its turn.
      const index = (this.#plays * 7) % EMITTERS;
      this.#emitters[index].stop();
      this.#emitters[index] = this.#play(index);
    }
    for (let index = 0; index < EMITTERS; index++) {
      this.#pose(index);
      this.#emitters[index].moveTo(this.#position);
      this.#emitters[index].setRotation(this.#rotation);
    }
    for (let index = 1; index <= MOVING_BOXES; index++) {
      const { position } = this.boxes[index];
      const [radius, angle] = [2 + 3 * index, index * GOLDEN_ANGLE + (3 * this.#time) / (2 + 3 * index)];
      position.x = radius * Math.cos(angle);
      position.z = radius * Math.sin(angle);
      this.#colliders[index].set({ shape: { position } });
    }
  }

  #pose(index: number): void {
    const { height, speed, tilt } = CAST[index % CAST.length];
    const radius = ARENA_RADIUS * Math.sqrt((index + 3) / EMITTERS);
    const angle = index * GOLDEN_ANGLE + (speed * this.#time) / radius;
    this.#position.x = radius * Math.cos(angle);
    this.#position.y = height;
    this.#position.z = radius * Math.sin(angle);
    this.#rotation.y = -90 - (angle * 180) / Math.PI;
    this.#rotation.z = -tilt;
  }

  #play(index: number): Emitter {
    const { effect, scale, params } = CAST[index % CAST.length];
    const { heard } = this;
    this.#pose(index);
    const options = { position: this.#position, rotation: this.#rotation, scale, params };
    const emitter = this.#world.play(this.#effects[index % CAST.length], options);
    if (effect === sparks) emitter.on("collision", () => heard.collisions++);
    if (effect === explosion) emitter.on("death", () => heard.deaths++);
    emitter.on("complete", () => heard.completions++);
    return emitter;
  }
}
