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
  readonly sizeCurve: boolean;
  readonly colorCurve: boolean;
  readonly bright: boolean;
  readonly lit: boolean;
  readonly soft: boolean;
  /** A layer that covers what is behind it takes the fog's colour. One that adds to it or tints it fades. */
  readonly fog: "none" | "tint" | "fade";
  /** The inputs that are attributes. The others are in the uniform `numbers`, in the order of `INPUTS`. */
  readonly columns: readonly Input[];
}

/** The name of an input in GLSL. */
export function inputName(input: Input): string {
  return `particle_${input}`;
}

/** Whether a fragment needs its surface normal. */
export function needsNormal({ lit, technique }: ShaderVariant): boolean {
  return lit || technique === "normals";
}

/** Whether a fragment needs `vDepth`, its distance along the view. */
export function needsDepth({ soft, fog }: ShaderVariant): boolean {
  return soft || fog !== "none";
}
