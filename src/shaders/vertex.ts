import { CURVE_GLSL } from "./curve.js";
import type { Geometry } from "./geometry/geometry.js";
import type { Hooks } from "./hooks.js";
import { flipsTexture, sheetVertexGlsl } from "./sheet.js";
import { normalPart, shiftPart } from "./surface.js";
import { NORMALIZE_OR, when } from "./glsl.js";
import { attributeName, INPUTS, needsDepth, type ShaderVariant } from "./variant.js";

/** The uniforms are described in drawing/frame-uniforms.ts and drawing/appearance.ts. A compiler drops those unused. */
const COMMON = `
uniform mat4 view, projection, numbers, columnMask;
uniform vec4 eye, pixelAxes;
uniform vec3 cameraRight, cameraUp, cameraBack, level;
uniform vec2 viewport, pivot;
uniform float maxPointSize, roll, softness, aspect, stretch, brightness, distortion;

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
${NORMALIZE_OR}`;

const SIZE_CURVE = "uniform sampler2D sizeCurve;\nuniform vec3 sizeCurveScale;";
const COLOR_CURVE = "uniform sampler2D colorCurve;\nuniform vec3 colorCurveScale;";
const COLOR_ROWS = [0.125, 0.375, 0.625, 0.875];

/**
 * Defines `particle_x` and the rest. `numbers` and `columnMask` have an element for each of `INPUTS`: 0 and 1 for a
 * column, and the value and 0 for a number, whose attribute may then hold anything finite.
 */
function inputs({ attributes }: ShaderVariant): string {
  return INPUTS.map((input, index) => {
    const element = `[${index >> 2}][${index & 3}]`;
    if (!attributes.includes(input)) return `#define particle_${input} numbers${element}`;
    const column = attributeName(input);
    return `attribute float ${column};
#define particle_${input} (numbers${element} + columnMask${element} * ${column})`;
  }).join("\n");
}

function readParticle({ form, shape, sizeCurve, colorCurve }: ShaderVariant): string {
  if (form === "ribbon") {
    return "vec3 position = ribbonPoint.xyz;\n  vec2 extent = ribbonPoint.ww;\n  vec4 color = ribbonColor;";
  }
  const channels = COLOR_ROWS.map((row) => `sampleCurve(colorCurve, colorCurveScale, ${row}, t)`);
  return `vec3 position = vec3(particle_x, particle_y, particle_z);
  vec3 axis = vec3(particle_ux, particle_uy, particle_uz);
  float mirror = particle_size < 0.0 ? -1.0 : 1.0;
  vec2 extent = abs(particle_size) * vec2(1.0, aspect${when(!shape && form !== "mesh", " * sheetCell.y / sheetCell.x")});
  vec4 color = vec4(particle_r, particle_g, particle_b, particle_a);
  ${when(sizeCurve || colorCurve, "float t = clamp(particle_age / max(particle_life, 1e-12), 0.0, 1.0);")}
  ${when(sizeCurve, "extent *= sampleCurve(sizeCurve, sizeCurveScale, 0.5, t);")}
  ${when(colorCurve, `color *= vec4(${channels.join(", ")});`)}`;
}

/** Sets `vSoftness`, in the units of `vDepth`. The view's z row gives those in a unit of the world. */
function scaleSoftness({ form, scalesSoftness, pixelCode }: ShaderVariant): string {
  const own = pixelCode && form === "mesh" ? "pixelInputs2.x" : "particle_life";
  const scale = form === "ribbon" ? " * abs(ribbonCoord.y)" : when(scalesSoftness, ` * ${own}`);
  return `vSoftness = softness * length(vec3(view[0].z, view[1].z, view[2].z))${scale};`;
}

export function vertexShader(variant: ShaderVariant, geometry: Geometry, hooks: Hooks): string {
  const { blend, shape, sizeCurve, colorCurve, soft } = variant;
  const parts = [geometry, normalPart(variant), shiftPart(variant)];
  const hasDepth = needsDepth(variant);
  // The layout's attributes are declared first, to get location 0. Desktop GL emulates a disabled array there, slowly.
  return `precision highp float;
${COMMON}
${geometry.layout.attributes.map(({ name, size }) => `attribute vec${size} ${name};`).join("\n")}
${inputs(variant)}
${when(hooks.centroid, "centroid ")}varying vec4 vColor;
${when(soft, "varying float vSoftness;")}
${when(hasDepth, "varying float vDepth;")}
${parts.map((part) => part.varyings).join("\n")}
${when(sizeCurve || colorCurve, CURVE_GLSL)}
${when(sizeCurve, SIZE_CURVE)}
${when(colorCurve, COLOR_CURVE)}
${when(!shape, sheetVertexGlsl(variant, geometry.perPixel || Boolean(variant.pixelCode)))}
${hooks.vertexHead ?? ""}

void main() {
  ${readParticle(variant)}${hooks.particle ?? ""}
  color = vec4(max(color.rgb, 0.0) * brightness, clamp(color.a, 0.0, 1.0));
  ${when(blend === "opaque", "color.a = 1.0;")}
  bool isVisible = extent.x > 0.0 && color.a > 0.0;
  vec3 across = cameraRight, up = cameraUp, normal = cameraBack;
  vec2 pixels = vec2(1.0);

  ${parts.map((part) => part.vertex).join("\n  ")}

  vColor = vec4(color.rgb * color.a, color.a);
  ${when(!shape, `selectFrame(${variant.isScaled ? "0.0" : "particle_frame"}, pixels);`)}
  ${when(flipsTexture(variant), "vMirror = mirror;")}
  ${when(hasDepth, "vDepth = -(view * vec4(position, 1.0)).z;")}
  ${when(soft, scaleSoftness(variant))}
  ${hooks.vertexEnd ?? ""}
  if (!isVisible) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}`;
}
