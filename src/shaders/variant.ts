import type { BlendName } from "./blends.js";
import { SHAPES, type ShapeName } from "./shapes.js";

export const INPUTS = [
  "x",
  "y",
  "z",
  "age",
  "life",
  "size",
  "rotation",
  "frame",
  "r",
  "g",
  "b",
  "a",
] as const;

/** A value that a shader reads for each particle. */
export type Input = (typeof INPUTS)[number];

/** All that decides the text of a particle shader. */
export interface Variant {
  readonly mode: "billboard" | "point";
  readonly blend: BlendName;
  /** A built-in shape, or null for a packed sheet. */
  readonly shape: ShapeName | null;
  readonly sizeCurve: boolean;
  readonly colorCurve: boolean;
  /** The inputs that are attributes. The others are uniforms. */
  readonly columns: readonly Input[];
}

/** The name of an input in GLSL. */
export function inputName(input: Input): string {
  return `particle_${input}`;
}

/** Whether an input can change the picture. One that cannot is not worth uploading. */
export function isVisible(input: Input, shape: ShapeName | null, hasCurve: boolean): boolean {
  if (input === "age" || input === "life") return hasCurve;
  if (input === "frame") return shape === null;
  if (input === "rotation") return shape === null || !SHAPES[shape].round;
  return true;
}
