import type { Blend, BlendFactors } from "../format/generated/public.js";
import type { Technique } from "../shaders/variant.js";

export type BlendFactor = BlendFactors["src"];

/** The factors of an adding blend equation. */
export interface Blending {
  readonly srcRGB: BlendFactor;
  readonly dstRGB: BlendFactor;
  readonly srcAlpha: BlendFactor;
  readonly dstAlpha: BlendFactor;
}

/** The names of WebGL's constants. */
export const GL_FACTORS = {
  zero: "ZERO",
  one: "ONE",
  srcColor: "SRC_COLOR",
  oneMinusSrcColor: "ONE_MINUS_SRC_COLOR",
  srcAlpha: "SRC_ALPHA",
  oneMinusSrcAlpha: "ONE_MINUS_SRC_ALPHA",
  dstColor: "DST_COLOR",
  oneMinusDstColor: "ONE_MINUS_DST_COLOR",
  dstAlpha: "DST_ALPHA",
  oneMinusDstAlpha: "ONE_MINUS_DST_ALPHA",
} as const;

const FACTORS = {
  alpha: { src: "one", dst: "oneMinusSrcAlpha" },
  additive: { src: "one", dst: "one" },
  glow: { src: "one", dst: "one" },
  screen: { src: "one", dst: "oneMinusSrcColor" },
  multiply: { src: "zero", dst: "srcColor" },
} as const;

/** A glow's first draw call. It leaves alpha alone, as the light that follows adds its own brightness to that. */
export const COVER: Blending = {
  srcRGB: "zero",
  dstRGB: "oneMinusSrcAlpha",
  srcAlpha: "zero",
  dstAlpha: "one",
};

/** Null turns blending off and depth writes on. Alpha only ever grows, so an opaque canvas stays opaque. */
export function blendingOf(blend: Blend, technique: Technique): Blending | null {
  const chosen = technique === "distortion" ? "additive" : blend;
  if (chosen === "opaque") return null;
  const { src, dst } = typeof chosen === "string" ? FACTORS[chosen] : chosen;
  return { srcRGB: src, dstRGB: dst, srcAlpha: "one", dstAlpha: dst === "one" ? dst : "oneMinusSrcAlpha" };
}

/** Whether a particle hides what is behind it, rather than add to it or tint it. */
export function covers(blend: Blend): boolean {
  if (typeof blend === "string") return blend === "alpha" || blend === "opaque";
  return (
    (blend.src === "one" || blend.src === "srcAlpha") &&
    (blend.dst === "zero" || blend.dst === "oneMinusSrcAlpha")
  );
}
