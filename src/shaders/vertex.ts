import { CURVE_GLSL } from "./curve.js";
import { SHEET_VERTEX_GLSL } from "./sheet.js";
import { inputName, INPUTS, isVisible, type Variant } from "./variant.js";

/** The attribute `corner` of a billboard, as a triangle strip. */
export const CORNERS = [-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5];

const SIZE_CURVE = `
uniform sampler2D sizeCurve;
uniform vec3 sizeCurveScale;

float sizeOverLife(float t) {
  return sampleCurve(sizeCurve, sizeCurveScale, 0.5, t);
}`;

const COLOR_CURVE = `
uniform sampler2D colorCurve;
uniform vec3 colorCurveScale;

vec4 colorOverLife(float t) {
  return vec4(
    sampleCurve(colorCurve, colorCurveScale, 0.125, t),
    sampleCurve(colorCurve, colorCurveScale, 0.375, t),
    sampleCurve(colorCurve, colorCurveScale, 0.625, t),
    sampleCurve(colorCurve, colorCurveScale, 0.875, t));
}`;

/**
 * Each mode defines `place`, which covers `footprint` pixels about the centre (in clip space), along the
 * particle's own axes: `across`, and `across` turned by 90°. `scale` is signed pixels per unit of view space.
 */
const MODES = {
  billboard: `
attribute vec2 corner;
varying vec2 vOffset;

void place(vec4 center, vec2 footprint, vec2 across, vec2 scale) {
  vOffset = corner * footprint;
  vec2 pixels = vOffset.x * normalize(scale * across) + vOffset.y * normalize(scale * vec2(-across.y, across.x));
  gl_Position = center + vec4(2.0 * center.w * pixels / viewport, 0.0, 0.0);
}`,
  point: `
uniform float maxPointSize;
// Takes gl_PointCoord, less a half, to pixels along the particle's axes.
varying vec4 vAxes;

void place(vec4 center, vec2 footprint, vec2 across, vec2 scale) {
  vec2 bounds = abs(across) * footprint.x + abs(across.yx) * footprint.y;
  float side = max(bounds.x, bounds.y);
  vec2 flip = sign(scale) * vec2(side, -side);
  vAxes = vec4(across * flip, vec2(-across.y, across.x) * flip);
  gl_PointSize = min(side, maxPointSize);
  gl_Position = center;
}`,
};

/** GLSL ES 1.00. `viewport` is in pixels. */
export function vertexShader({ mode, blend, shape, sizeCurve, colorCurve, columns }: Variant): string {
  const inputs = INPUTS.map(
    (input) => `${columns.includes(input) ? "attribute" : "uniform"} float ${inputName(input)};`,
  );
  const turns = isVisible("rotation", shape, false);
  const opaque = blend === "opaque";
  // Half a pixel on each side holds the smoothed edge. A rasteriser snaps a quad's corners to a sub-pixel
  // grid, which would make a speck's width waver unless it is a whole number of pixels.
  const padded = mode === "billboard" ? "ceil(vWidth + 0.999)" : "vWidth + 1.0";
  return `
precision highp float;
uniform mat4 view;
uniform mat4 projection;
uniform vec2 viewport;
${inputs.join("\n")}
varying vec4 vColor;
varying vec2 vWidth;
${sizeCurve || colorCurve ? CURVE_GLSL : ""}
${sizeCurve ? SIZE_CURVE : ""}
${colorCurve ? COLOR_CURVE : ""}
${shape ? "" : SHEET_VERTEX_GLSL}
${MODES[mode]}

void main() {
  float size = particle_size;
  vec4 color = vec4(particle_r, particle_g, particle_b, particle_a);
  ${sizeCurve || colorCurve ? "float t = clamp(particle_age / max(particle_life, 1e-12), 0.0, 1.0);" : ""}
  ${sizeCurve ? "size *= sizeOverLife(t);" : ""}
  ${colorCurve ? "color *= colorOverLife(t);" : ""}
  color = clamp(color, 0.0, 1.0);

  vec4 center = projection * (view * vec4(particle_x, particle_y, particle_z, 1.0));
  vec2 scale = 0.5 * viewport * vec2(projection[0][0], projection[1][1]) * length(view[0].xyz) / center.w;
  vec2 extent = size * ${shape ? "vec2(1.0)" : "vec2(1.0, sheetCell.y / sheetCell.x)"};

  vec2 across = vec2(1.0, 0.0);
  ${
    turns
      ? `// A speck stays aligned with the pixels, where its coverage has the same sum at every position.
  float angle = radians(mod(particle_rotation, 360.0));
  if (max(extent.x, extent.y) * abs(scale.y) > 2.0) across = vec2(cos(angle), sin(angle));`
      : ""
  }
  vec2 pixels = extent * vec2(length(scale * across), length(scale * across.yx));

  // Under a pixel wide, a particle dims in place of shrinking. Dimming by area would round it to nothing.
  vWidth = max(pixels, 1.0);
  color.a ${opaque ? "= 1.0" : "*= clamp(min(pixels.x, pixels.y), 0.0, 1.0)"};
  vColor = vec4(color.rgb * color.a, color.a);
  ${shape ? "" : "selectFrame(particle_frame, vWidth);"}

  place(center, ${opaque ? "vWidth" : padded}, across, scale);
  if (!(size > 0.0 && center.w > 0.0 && color.a > 0.0)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}`;
}
