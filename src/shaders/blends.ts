/** GLSL that converts the premultiplied `color` into the source of a blend's factors. */
export const BLENDS = {
  // Where the colour passes 1, alpha rises to the brightest channel, so that the pixel stays validly premultiplied.
  alpha: "color.a = clamp(brightest(color), color.a, 1.0);",
  // Alpha is the brightest channel, so black adds nothing to a transparent canvas, and no channel
  // exceeds alpha: browsers composite such a pixel in undefined ways.
  additive: "color.a = min(brightest(color), 1.0);",
  // Above 1, the factor 1 − source would be negative in a floating-point target.
  screen: "color = min(vec4(color.rgb, brightest(color)), 1.0);",
  // The page behind a canvas cannot be tinted, so it is darkened by the tint's Rec. 709 luma.
  multiply: `color.rgb = min(color.rgb + 1.0 - color.a, 1.0);
  color.a = 1.0 - dot(color.rgb, vec3(0.2126, 0.7152, 0.0722));`,
  opaque: "",
  factors: "color = min(color, 1.0);",
} as const;

export type BlendName = keyof typeof BLENDS;

export const BRIGHTEST = `
float brightest(vec4 color) {
  return max(color.r, max(color.g, color.b));
}`;
