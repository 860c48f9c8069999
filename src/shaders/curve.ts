/** Reads a curve that drawing/curve.ts has packed. `row` is the texture coordinate of the channel's row. */
export const CURVE_GLSL = `
float sampleCurve(sampler2D curve, vec3 scale, float row, float t) {
  float position = t * scale.x;
  float segment = min(floor(position), scale.x - 1.0);
  // Rounded, because a low-precision sampler gives a byte only roughly.
  highp vec4 bytes = texture2D(curve, vec2((segment + 0.5) / scale.x, row));
  bytes = floor(bytes * 255.0 + 0.5);
  vec2 ends = (bytes.xz * 256.0 + bytes.yw) / 65535.0;
  return scale.y + scale.z * mix(ends.x, ends.y, position - segment);
}`;
