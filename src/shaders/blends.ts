export type BlendFactor = "zero" | "one" | "src color" | "one minus src color" | "one minus src alpha";

export interface Blend {
  /** Source and destination factors. Null turns blending off and depth writes on. */
  readonly factors: {
    readonly srcRGB: BlendFactor;
    readonly dstRGB: BlendFactor;
    readonly srcAlpha: BlendFactor;
    readonly dstAlpha: BlendFactor;
  } | null;
  /** Body of `vec4 blendSource(vec4 color)`, which turns a premultiplied colour into the factors' source. */
  readonly glsl: string;
}

// Light is only as opaque as it is bright, so black adds nothing to a transparent canvas, and no channel
// exceeds alpha, which browsers may composite in any way they like.
const LIGHT = "return vec4(color.rgb, max(color.r, max(color.g, color.b)));";

export const BLENDS = {
  alpha: {
    factors: {
      srcRGB: "one",
      dstRGB: "one minus src alpha",
      srcAlpha: "one",
      dstAlpha: "one minus src alpha",
    },
    glsl: "return color;",
  },
  additive: {
    factors: { srcRGB: "one", dstRGB: "one", srcAlpha: "one", dstAlpha: "one" },
    glsl: LIGHT,
  },
  screen: {
    factors: {
      srcRGB: "one",
      dstRGB: "one minus src color",
      srcAlpha: "one",
      dstAlpha: "one minus src alpha",
    },
    glsl: LIGHT,
  },
  // The page behind a canvas cannot be tinted, so it is darkened by the tint's Rec. 709 luma.
  multiply: {
    factors: { srcRGB: "zero", dstRGB: "src color", srcAlpha: "one", dstAlpha: "one minus src alpha" },
    glsl: `vec3 tint = color.rgb + 1.0 - color.a;
  return vec4(tint, 1.0 - dot(tint, vec3(0.2126, 0.7152, 0.0722)));`,
  },
  opaque: {
    factors: null,
    glsl: "return vec4(color.rgb / color.a, 1.0);",
  },
} as const satisfies Record<string, Blend>;

export type BlendName = keyof typeof BLENDS;
