// What a layer's `onPixel`, and the keys that lower to it, become.
import type { Expression } from "../expression/expression.js";
import type { Tree } from "../expression/parse.js";
import type { ColorValue, Value } from "../generated/checked.js";

/** A shader keeps its values within this, so that no product overflows. It stands for infinity. */
export const PIXEL_INFINITY = 1e18;
/** Stands for NaN in an input. */
export const PIXEL_NAN = 4e18;

/**
 * One operation. `op` is an operator or a function of expressions, or one of these:
 * - `number`, `input`: the program's number, or the particle's input, at `index`.
 * - `u`, `v`, `facing`: the pixel's own. v runs upward.
 * - `sprite`: the sprite's colour at (u, v). `sample` is that of the repeating texture at `index`, and `lookUp` is
 *   the same without repeats. None is premultiplied.
 * - `channel`: the part at `index` of such a colour.
 * - `decode`: an input in which 4e18 stands for NaN.
 * - `finite`: its argument, or 0 if that is not a finite number.
 */
export interface PixelStep {
  readonly op: string;
  /** Earlier steps, by their places in the list. */
  readonly args: readonly number[];
  readonly index?: number;
}

/** The part of a pixel program that decides the text of a shader. It holds no number or name of the file. */
export interface PixelCode {
  readonly steps: readonly PixelStep[];
  /** The steps that give r, g, b and a, not premultiplied. */
  readonly color: readonly number[];
  /** The numbers for each particle in `DrawBatch.pixelInputs`: a multiple of 4. */
  readonly stride: number;
}

/** A material, as plain data. */
export interface PixelProgram {
  readonly code: PixelCode;
  readonly numbers: readonly number[];
  /** Built-in names, registered names or URLs. */
  readonly textures: readonly string[];
  /** Whether the sprite repeats along u, and along v. */
  readonly repeats: readonly [boolean, boolean];
}

/** A number that the kernel works out for each particle. `path` is within the layer, and seeds its draws. */
export type PixelInput =
  /** A channel of what multiplies the program's result, or of the particle's own colour. */
  | { is: "tint" | "own"; channel: number }
  | { is: "age" | "time" | "emitterScale" }
  | { is: "value"; path: string; value: Value }
  | { is: "color"; path: string; value: ColorValue; channel: number }
  | { is: "formula"; path: string; expression: Expression; tree: Tree };

export interface Material {
  program: PixelProgram;
  inputs: PixelInput[];
}
