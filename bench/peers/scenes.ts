// The numbers of bench/scenes/, in the form from which every peer is set up.
import * as busy from "../game/uses.js";
import fountain from "../scenes/fountain.json";
import storm from "../scenes/storm.json";

export const SCENES = {
  fountain: "Fountain",
  fields: "Fields",
  emitters: "Small emitters",
  busy: "Busy emitters",
  storm: "Storm",
};
export type SceneName = keyof typeof SCENES;

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** What differs between kinds of particle. All share the constants below. */
export interface Kind {
  life: readonly number[];
  /** The half angle about +y, in degrees. */
  angle: number;
}

export const STREAM: Kind = { life: fountain.life, angle: fountain.shape.angle };
export const FRAGMENT: Kind = { life: storm.layers[0].life, angle: 180 };
export const SPARK: Kind = { life: storm.layers[1].life, angle: 180 };
export const FRAGMENTS = 4;
export const SPARKS = 100;
export const [SLOWEST, FASTEST] = fountain.speed;
export const SIZE = fountain.size.start;
export const LAST_SIZE = fountain.size.overLife[1];
export const COLORS = fountain.color.overLife;
export const DRAG = 0.2;
export { GRAVITY } from "../baseline/physics.js";
export const STEP = 1 / 60;
export const RADIANS = Math.PI / 180;
const SMALL_EMITTER = 100;
const BUSY_EMITTERS = 1000;

export interface Simulation {
  update(dt: number): void;
  /** The y of each live particle. */
  heights(): number[];
  /** Waits for work that a frame leaves to another process or to the event loop. Not timed. */
  rest?(): void | Promise<void>;
}

export interface Pose {
  position: Point;
  /** Euler degrees in XYZ order. */
  rotation: Point;
  /** Of speeds, sizes and gravity. */
  scale: number;
}

export interface Plan {
  scene: SceneName;
  particles: number;
  /** Of the steady emitters. */
  poses: Pose[];
  /** Births in a second from each steady emitter, or explosions in a second. */
  rate: number;
}

const meanLife = ({ life }: Kind): number => (life[0] + life[1]) / 2;
const placeOf = (index: number): Point => ({
  x: (index % 32) * 10,
  y: 0,
  z: (Math.floor(index / 32) % 32) * 10,
});

export function planOf(scene: SceneName, particles: number): Plan {
  if (scene === "storm") {
    const rate = particles / (FRAGMENTS * (meanLife(FRAGMENT) + SPARKS * meanLife(SPARK)));
    return { scene, particles, poses: [], rate };
  }
  const length = {
    fountain: 1,
    fields: 1,
    emitters: Math.ceil(particles / SMALL_EMITTER),
    busy: BUSY_EMITTERS,
  }[scene];
  const poses = Array.from({ length }, (_, index) =>
    scene === "busy"
      ? { position: busy.placeOf(index), rotation: busy.turnOf(index), scale: busy.scaleOf(index) }
      : { position: placeOf(index), rotation: { x: 0, y: 0, z: 0 }, scale: 1 },
  );
  return { scene, particles, poses, rate: particles / length / meanLife(STREAM) };
}

/** For a 2D engine: the radians by which a rotation takes +y away from the vertical. */
export function leanOf({ x, y, z }: Point): number {
  const [a, b, c] = [x * RADIANS, y * RADIANS, z * RADIANS];
  return Math.acos(Math.cos(a) * Math.cos(c) - Math.sin(a) * Math.sin(b) * Math.sin(c));
}

/** Gives the whole events of each step, and carries the fraction to the next. */
export function createTicker(rate: number): (dt: number) => number {
  const carried = { owed: Math.random() };
  return (dt) => {
    const count = Math.floor((carried.owed += rate * dt));
    carried.owed -= count;
    return count;
  };
}

/**
 * The game's side of the storm: starts the explosions that are due in a step. It goes round a pool of them, which
 * is long enough that each has had `seconds` to finish.
 */
export function createStorm<Explosion>(
  { scene, rate }: Plan,
  seconds: number,
  create: () => Explosion,
  start: (explosion: Explosion, place: Point) => void,
): (dt: number) => void {
  if (scene !== "storm") return () => {};
  const pool = Array.from({ length: Math.ceil(rate * seconds) }, create);
  const places = Array.from({ length: 1024 }, (_, index) => placeOf(index));
  const due = createTicker(rate);
  let started = 0;
  return (dt) => {
    for (let left = due(dt); left > 0; left--, started++)
      start(pool[started % pool.length], places[started % places.length]);
  };
}
