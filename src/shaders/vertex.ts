import { CURVE_GLSL } from "./curve.js";
import type { Geometry } from "./geometry/geometry.js";
import type { Hooks } from "./hooks.js";
import { sheetVertexGlsl } from "./sheet.js";
import { normalPart, shiftPart } from "./surface.js";
import { when } from "./glsl.js";
import { inputName, INPUTS, needsDepth, type ShaderVariant } from "./variant.js";

/** The uniforms are described in drawing/frame-uniforms.ts and drawing/appearance.ts. A compiler drops those unused. */
const COMMON = `
uniform mat4 view, projection, numbers;
uniform vec4 eye, pixelAxes;
uniform vec3 cameraRight, cameraUp, cameraBack, level;
uniform vec2 viewport, pivot;
uniform float maxPointSize, aspect, stretch, brightness, distortion;

vec4 toClip(vec4 world) {
  return projection * (view * world);
}

vec3 toEye(vec3 position) {
  return eye.xyz - position * eye.w;
}

// The screen-space derivative along a world direction, in pixels times w², at the clip-space point \`from\`.
vec2 screenDelta(vec3 direction, vec4 from) {
  vec4 change = toClip(vec4(direction, 0.0));
  return 0.5 * viewport * (change.xy * from.w - from.xy * change.w);
}

vec3 normalizeOr(vec3 vector, vec3 fallback) {
  float square = dot(vector, vector);
  return square > 1e-12 ? vector * inversesqrt(square) : fallback;
}`;

const SIZE_CURVE = "uniform sampler2D sizeCurve;\nuniform vec3 sizeCurveScale;";
const COLOR_CURVE = "uniform sampler2D colorCurve;\nuniform vec3 colorCurveScale;";
const COLOR_ROWS = [0.125, 0.375, 0.625, 0.875];

function inputs({ columns }: ShaderVariant): string {
  return INPUTS.map((input, index) =>
    columns.includes(input)
      ? `attribute float ${inputName(input)};`
      : `#define ${inputName(input)} numbers[${index >> 2}][${index & 3}]`,
  ).join("\n");
}

function readParticle({ form, shape, sizeCurve, colorCurve }: ShaderVariant): string {
  if (form === "ribbon") {
    return "vec3 position = ribbonPoint.xyz;\n  vec2 extent = ribbonPoint.ww;\n  vec4 color = ribbonColor;";
  }
  const channels = COLOR_ROWS.map((row) => `sampleCurve(colorCurve, colorCurveScale, ${row}, t)`);
  return `vec3 position = vec3(particle_x, particle_y, particle_z);
  vec3 axis = vec3(particle_ux, particle_uy, particle_uz);
  vec2 extent = particle_size * vec2(1.0, aspect${when(!shape && form !== "mesh", " * sheetCell.y / sheetCell.x")});
  vec4 color = vec4(particle_r, particle_g, particle_b, particle_a);
  ${when(sizeCurve || colorCurve, "float t = clamp(particle_age / max(particle_life, 1e-12), 0.0, 1.0);")}
  ${when(sizeCurve, "extent *= sampleCurve(sizeCurve, sizeCurveScale, 0.5, t);")}
  ${when(colorCurve, `color *= vec4(${channels.join(", ")});`)}`;
}

export function vertexShader(variant: ShaderVariant, geometry: Geometry, hooks: Hooks): string {
  const { blend, shape, sizeCurve, colorCurve, bright } = variant;
  const parts = [geometry, normalPart(variant), shiftPart(variant)];
  const hasDepth = needsDepth(variant);
  return `precision highp float;
${COMMON}
${inputs(variant)}
${geometry.layout.attributes.map(({ name, size }) => `attribute vec${size} ${name};`).join("\n")}
varying vec4 vColor;
${when(hasDepth, "varying float vDepth;")}
${parts.map((part) => part.varyings).join("\n")}
${when(sizeCurve || colorCurve, CURVE_GLSL)}
${when(sizeCurve, SIZE_CURVE)}
${when(colorCurve, COLOR_CURVE)}
${when(!shape, sheetVertexGlsl(variant, geometry.perPixel))}
${hooks.vertexHead ?? ""}

void main() {
  ${readParticle(variant)}
  color = clamp(color, 0.0, 1.0);
  ${when(blend === "opaque", "color.a = 1.0;")}
  ${when(bright, "color.rgb *= brightness;")}
  bool isVisible = extent.x > 0.0 && color.a > 0.0;
  vec3 across, up, normal;
  vec2 pixels = vec2(1.0);

  ${parts.map((part) => part.vertex).join("\n  ")}

  vColor = vec4(color.rgb * color.a, color.a);
  ${when(!shape, "selectFrame(particle_frame, pixels);")}
  ${when(hasDepth, "vDepth = -(view * vec4(position, 1.0)).z;")}
  ${hooks.vertexEnd ?? ""}
  if (!isVisible) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}`;
}
