import type { PixelCode } from "../format/material/program.js";
import type { BlendName } from "./blends.js";
import type { ShapeName } from "./shapes.js";

// prettier-ignore
export const INPUTS = [
  "x", "y", "z", "age", "life", "size", "rotation", "frame", "r", "g", "b", "a", "ux", "uy", "uz",
] as const;

/** A value that a shader reads for each particle. */
export type Input = (typeof INPUTS)[number];

/** A style's mode together with the meaning of its axis. */
export type Form = "billboard" | "point" | "upright" | "stretched" | "flat" | "heading" | "mesh" | "ribbon";

export type Technique = "color" | "normals" | "distortion";

/** All that decides the text of a particle shader. */
export interface ShaderVariant {
  readonly form: Form;
  readonly technique: Technique;
  readonly blend: BlendName;
  /** A built-in shape, or null for a packed sheet. */
  readonly shape: ShapeName | null;
  readonly blendFrames: boolean;
  readonly nearest: boolean;
  /** Whether a shape may be longer than it is wide, on the screen. */
  readonly oblong: boolean;
  readonly rotates: boolean;
  readonly pivot: boolean;
  /** For a ribbon that spans an axis, a mesh with a size for each axis, and a mesh that is an open surface. */
  readonly isBlade?: boolean;
  readonly isScaled?: boolean;
  readonly isOpen?: boolean;
  readonly sizeCurve: boolean;
  readonly colorCurve: boolean;
  readonly lit: boolean;
  readonly soft: boolean;
  /** As a batch's. */
  readonly scalesSoftness: boolean;
  /** A layer that covers what is behind it takes the fog's colour. One that adds to it or tints it fades. */
  readonly fog: "none" | "tint" | "fade";
  /**
   * The inputs that have a vertex attribute, and so may be a column in one draw call and a number in the next.
   * The others are always numbers.
   */
  readonly attributes: readonly Input[];
  /** The code of the layer's material. */
  readonly pixelCode?: PixelCode;
}

/** The vertex attributes that WebGL 2 guarantees, and that nearly every WebGL 1 device has. */
export const MAX_ATTRIBUTES = 16;

/** The GLSL name of the vertex attribute for an input's column. */
export function attributeName(input: Input): string {
  return `column_${input}`;
}

/** The GLSL names of the `vec4` attributes that lie side by side in `DrawBatch.pixelInputs`. */
export function pixelAttributes(code: PixelCode | undefined): string[] {
  return Array.from({ length: (code?.stride ?? 0) / 4 }, (_, index) => `pixelInputs${index}`);
}

export function usesOp(code: PixelCode | undefined, op: string): boolean {
  return code?.steps.some((step) => step.op === op) ?? false;
}

/** Of meshes, only an open surface that is blended shows a built-in shape. */
export function showsShape({ form, isOpen, blend }: ShaderVariant): boolean {
  return form !== "mesh" || (Boolean(isOpen) && blend !== "opaque");
}

/** Whether a fragment needs its surface normal. */
export function needsNormal({ lit, technique, pixelCode }: ShaderVariant): boolean {
  return lit || technique === "normals" || usesOp(pixelCode, "facing");
}

/** Whether a fragment needs `vDepth`, its distance along the view. */
export function needsDepth({ soft, fog }: ShaderVariant): boolean {
  return soft || fog !== "none";
}
