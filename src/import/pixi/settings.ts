// What a Pixi emitter does, whichever form its file has. As in Pixi, y points down and angles are clockwise.
import type { Fields } from "../fields.js";
import type { PixiCurve } from "./curves.js";

export type Pair = readonly [number, number];

/** A key of the file, for warnings. */
export interface Mention {
  warn(problem: string): void;
}

export type Spawn =
  | { type: "rect"; corner: Pair; size: Pair }
  | { type: "torus"; centre: Pair; radius: Pair; turnsHeading: boolean }
  | { type: "chains"; chains: Pair[][] }
  | { type: "burst"; start: number; spacing: number; distance: number };

/** A curve, times one draw from `factor` for each particle. */
export interface Scaled {
  curve: PixiCurve;
  factor: Pair;
}

export type Movement =
  | { type: "steady"; speed: Pair }
  | { type: "accelerating"; speed: Pair; acceleration: Pair; maxSpeed: number; facesMotion: boolean }
  | { type: "curve"; speed: Scaled; mention: Mention }
  | { type: "path"; speed: Scaled; path: string; mention: Mention };

export interface Animation {
  frames: string[];
  /** Undefined when it spans the life. */
  fps: number | undefined;
  loops: boolean;
}

export type Art = { mention: Mention } & (
  { type: "random" | "ordered"; names: string[] } | { type: "animated"; animations: Animation[] }
);

export interface Settings {
  spawn?: Spawn;
  movement?: Movement;
  heading?: Pair;
  spin?: Pair;
  spinAcceleration?: number;
  /** The sprite's angle at birth, where that is not its heading. */
  fixedRotation?: number;
  scale?: Scaled;
  alpha?: PixiCurve;
  color?: PixiCurve;
  blend?: { name: string; mention: Mention };
  art?: Art;
}

export function mentionOf(fields: Fields, key: string): Mention {
  return { warn: (problem) => fields.warn(key, problem) };
}

export function pairOf(fields: Fields, first: string, second: string): Pair {
  return [fields.number(first, 0), fields.number(second, 0)];
}

export function rectOf(data: Fields): Spawn {
  return { type: "rect", corner: pairOf(data, "x", "y"), size: pairOf(data, "w", "h") };
}

/** One list of points, or a list of such lists. */
export function chainsOf(parent: Fields, key: string): Spawn {
  const list = parent.list(key);
  const chains = Array.isArray(list.raw("0"))
    ? list.keys.map((index) => list.groups(index))
    : [parent.groups(key)];
  return { type: "chains", chains: chains.map((points) => points.map((point) => pairOf(point, "x", "y"))) };
}
