import type { Behavior } from "../format/generated/checked.js";

// What an effect's emitters have asked for so far. A layer is compiled without whatever they have not,
// and gives the same numbers either way.
export const MANY_EMITTERS = 1;
export const ROTATED = 2;
export const SCALED = 4;
export const PAUSED = 8;
export const DEATH_LISTENERS = 16;
export const MOVED = 32;
export const LISTENERS = 64;

/** A behaviour that the world applies to every layer. */
export interface SharedBehavior {
  settings: Behavior;
  /** Tells its draws from those of the others. */
  name: string;
  /** By path, from its name on, where its numbers are in the kernel's memory. */
  live: ReadonlyMap<string, number>;
}

export interface Variant {
  needs: number;
  shared: readonly SharedBehavior[];
  /** The world's fixed step, between which pictures are interpolated, or 0. */
  fixedStep: number;
}
