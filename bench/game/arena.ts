// A game's level. Nothing here needs Node, so the gallery shows the very scene that the benchmark times.
import type { Effect, Emitter, LoadedEffect, PlayOptions, World, WorldBehavior } from "sparkdrift";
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
export const MOVING_BOXES = 5;
export const ARENA_RADIUS = 30;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Seconds in which a looping effect fades over to the emitter that takes its place. */
const CROSSFADE = 1;

interface Role {
  effect: typeof campfire;
  scale: number;
  /** Of the emitter over the floor. */
  height: number;
  /** Its emitters are spread over this much more height. */
  headroom?: number;
  /** Along its circle. */
  speed: number;
  /** Degrees by which it leans along its path. */
  tilt?: number;
  /** The emitters of the effect take these in turn. */
  looks?: PlayOptions["params"][];
}

const tints = (...colors: string[]): Role["looks"] => colors.map((tint) => ({ tint }));

export const CAST: readonly Role[] = [
  { effect: campfire, scale: 0.45, height: 0.01, speed: 0.3 },
  { effect: rocketExhaust, scale: 0.45, height: 6.8, headroom: 5, speed: 5, tilt: 90 },
  { effect: sparks, scale: 0.4, height: 1.22, speed: 1 },
  {
    effect: torch,
    scale: 0.35,
    height: 1.6,
    speed: 2,
    tilt: 10,
    looks: tints("#2c8cff", "#30e878", "#b048ff"),
  },
  { effect: explosion, scale: 0.62, height: 2.4, speed: 0.5 },
  { effect: smoke, scale: 0.5, height: 0.2, speed: 0.5, looks: tints("#585c70") },
  { effect: portal, scale: 0.36, height: 1.4, speed: 0.6, looks: tints("#30c0ff", "#ff48c0", "#ff8428") },
  { effect: embers, scale: 0.3, height: 2.2, speed: 0.5 },
  { effect: muzzleFlash, scale: 0.5, height: 1.4, speed: 2 },
  { effect: confetti, scale: 0.4, height: 1.9, speed: 0.5 },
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

/** One of the 300 circles. */
interface Slot {
  emitter: Emitter;
  /** The emitter before it, which has been stopped. */
  stopped?: Emitter;
  /** When the crossfade from that one began, while it lasts. */
  fadingSince?: number;
}

/** 300 emitters go round in circles among 100 boxes. Fifty times a second, one is stopped and another takes its place. */
export class Arena {
  /** The floor, the five that move, and the rest. */
  readonly boxes = Array.from({ length: BOXES }, (_, index) => boxAt(index));
  /** What the listeners have counted. */
  readonly heard = { collisions: 0, deaths: 0, completions: 0 };
  readonly #world: World;
  readonly #effects: LoadedEffect[];
  readonly #isVisible = CAST.map(() => true);
  readonly #colliders: WorldBehavior[];
  readonly #slots: Slot[];
  readonly #position = { x: 0, y: 0, z: 0 };
  readonly #rotation = { x: 0, y: 0, z: 0 };
  #time = 0;
  #replays = 0;

  /** Loads the level. `restyle` may change how an effect is drawn. */
  constructor(world: World, restyle = (effect: Role["effect"]): Effect => effect) {
    this.#world = world;
    this.#effects = CAST.map(({ effect }) => world.load(restyle(effect)));
    this.#colliders = this.boxes.map(({ position, size, heading }) =>
      world.addBehavior({
        type: "collider",
        shape: { type: "box", position, size, rotation: { y: heading } },
        bounce: 0.4,
        friction: 0.2,
      }),
    );
    this.#slots = Array.from({ length: EMITTERS }, (_, index) => ({
      emitter: this.#play(index),
      stopped: undefined,
      fadingSince: undefined,
    }));
  }

  /** The emitters that it has played, the first 300 included. */
  get plays(): number {
    return EMITTERS + this.#replays;
  }

  /** The game's part of a frame, which comes before the world's `update`. */
  advance(dt: number): void {
    this.#time += dt;
    // 7 has no factor in common with 300, so each takes its turn.
    for (; this.#replays < this.#time * PLAYS_PER_SECOND; this.#replays++)
      this.#replace((this.#replays * 7) % EMITTERS);
    for (let index = 0; index < EMITTERS; index++) this.#move(index);
    for (let index = 1; index <= MOVING_BOXES; index++) {
      const { position } = this.boxes[index];
      const [radius, angle] = [2 + 3 * index, index * GOLDEN_ANGLE + (3 * this.#time) / (2 + 3 * index)];
      position.x = radius * Math.cos(angle);
      position.z = radius * Math.sin(angle);
      this.#colliders[index].set({ shape: { position } });
    }
  }

  /** Shows or hides the emitters of an effect, by its index in the cast. They play on. */
  setVisible(role: number, visible: boolean): void {
    this.#isVisible[role] = visible;
    for (let index = role; index < EMITTERS; index += CAST.length) {
      const { emitter, stopped } = this.#slots[index];
      emitter.visible = visible;
      if (stopped) stopped.visible = visible;
    }
  }

  /** Takes the level out of its world. */
  dispose(): void {
    for (const effect of this.#effects) this.#world.unload(effect);
    for (const collider of this.#colliders) collider.remove();
  }

  #replace(index: number): void {
    const slot = this.#slots[index];
    // It was stopped six seconds ago, and only the last of its smoke can be left.
    slot.stopped?.kill();
    slot.stopped = slot.emitter;
    slot.stopped.stop();
    slot.emitter = this.#play(index);
    // A looping effect is prewarmed, and would appear all at once.
    if (!CAST[index % CAST.length].effect.meta.once) slot.fadingSince = this.#time;
  }

  #move(index: number): void {
    const slot = this.#slots[index];
    const { emitter, stopped, fadingSince } = slot;
    this.#pose(index);
    emitter.moveTo(this.#position);
    emitter.setRotation(this.#rotation);
    if (!stopped || stopped.finished) return;
    // Its props, such as a rocket's hull, outlast the stop, and would hang in the air.
    stopped.moveTo(this.#position);
    stopped.setRotation(this.#rotation);
    if (fadingSince === undefined) return;
    emitter.alpha = (this.#time - fadingSince) / CROSSFADE;
    stopped.alpha = 1 - emitter.alpha;
    if (emitter.alpha === 1) slot.fadingSince = undefined;
  }

  #pose(index: number): void {
    const { height, headroom = 0, speed, tilt = 0 } = CAST[index % CAST.length];
    const radius = ARENA_RADIUS * Math.sqrt((index + 3) / EMITTERS);
    const angle = index * GOLDEN_ANGLE + (speed * this.#time) / radius;
    this.#position.x = radius * Math.cos(angle);
    this.#position.y = height + headroom * ((index * GOLDEN_ANGLE) % 1);
    this.#position.z = radius * Math.sin(angle);
    this.#rotation.y = -90 - (angle * 180) / Math.PI;
    this.#rotation.z = -tilt;
  }

  #play(index: number): Emitter {
    const role = index % CAST.length;
    const { effect, scale, looks } = CAST[role];
    const params = looks?.[Math.floor(index / CAST.length) % looks.length];
    const { heard } = this;
    this.#pose(index);
    const options = {
      position: this.#position,
      rotation: this.#rotation,
      scale,
      params,
      visible: this.#isVisible[role],
    };
    const emitter = this.#world.play(this.#effects[role], options);
    if (effect === sparks) emitter.on("collision", () => heard.collisions++);
    if (effect === explosion) emitter.on("death", () => heard.deaths++);
    emitter.on("complete", () => heard.completions++);
    return emitter;
  }
}
