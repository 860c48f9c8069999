import type { RotationLike, VectorLike } from "./arguments.js";
import type { ColorLike } from "./colors.js";
import type { ParamValues } from "./params.js";

export interface PlayOptions {
  position?: VectorLike;
  /** Euler degrees in XYZ order, or a quaternion. */
  rotation?: RotationLike;
  /** As for `setScale`. */
  scale?: number | VectorLike;
  /** Values for some of the effect's `params`. */
  params?: ParamValues;
  /** With one, the particles depend on nothing else that the world plays. */
  seed?: number;
  /** Farther than this from every view, it is not drawn and sleeps. */
  cullDistance?: number;
  // The emitter's properties of these names, from the start.
  timeScale?: number;
  alpha?: number;
  tint?: ColorLike;
  visible?: boolean;
  rateScale?: number;
  worldBehaviors?: boolean;
}

export interface MoveOptions {
  /** For `inheritVelocity`, in place of the one measured from the moves. In units per second of the world's time. */
  velocity?: VectorLike;
}

export const MOVE_OPTIONS = ["velocity"];
export const PLAY_OPTIONS = [
  "position",
  "rotation",
  "scale",
  "params",
  "seed",
  "cullDistance",
  "timeScale",
  "alpha",
  "tint",
  "visible",
  "rateScale",
  "worldBehaviors",
];
