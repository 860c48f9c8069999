import { BLENDS, BRIGHTEST } from "./blends.js";
import type { Geometry } from "./geometry/geometry.js";
import type { Hooks } from "./hooks.js";
import { shapeGlsl, SHAPES } from "./shapes.js";
import { sheetFragmentGlsl } from "./sheet.js";
import { lightGlsl, normalPart, shiftPart } from "./surface.js";
import { NORMALIZE_OR, when } from "./glsl.js";
import { needsDepth, needsNormal, showsShape, type ShaderVariant } from "./variant.js";

const BOX = `
// The exact fraction of a pixel that lies in a box at least a pixel wide.
float boxCoverage(vec2 offset, vec2 width) {
  vec2 overlap = clamp(0.5 * width + 0.5 - abs(offset), 0.0, 1.0);
  return overlap.x * overlap.y;
}`;

const PLAIN = "vec4 sprite(vec2 offset, vec2 width, vec2 uv) {\n  return vec4(1.0);\n}";

// With the projection's z row (a, b) and w row (c, d), depth = (a z + b) / (c z + d).
const softGlsl = (hooks: Hooks): string => `
uniform highp sampler2D sceneDepth;
uniform vec2 targetTexel;
uniform vec4 depthRows;
varying float vSoftness;

float softFade() {
  float depth = 2.0 * ${hooks.sceneDepth ?? "texture2D(sceneDepth, gl_FragCoord.xy * targetTexel).r"} - 1.0;
  // Nothing lies there, and an infinite far plane would give a division by zero. A reversed buffer is cleared to 0.
  if (abs(depth) >= 1.0) return 1.0;
  float behind = (depth * depthRows.w - depthRows.y) / (depth * depthRows.z - depthRows.x);
  ${hooks.behind ?? ""}
  return smoothstep(0.0, max(vSoftness, 1e-12), behind - vDepth);
}`;

const LINEAR_FOG = "clamp((vDepth - fogRange.x) * fogRange.y, 0.0, 1.0)";

function spriteGlsl(variant: ShaderVariant, perPixel: boolean): string {
  if (!variant.shape) return sheetFragmentGlsl(variant, perPixel);
  return showsShape(variant) ? shapeGlsl(SHAPES[variant.shape], variant.oblong) : PLAIN;
}

/** The alpha test. Up to four pixels wide its threshold is near 0, or the particle could miss every pixel. */
function cutOut({ form }: ShaderVariant): string {
  const isLarge = form === "mesh" ? "true" : "min(width.x, width.y) > 4.0";
  return `if (texel.a < (${isLarge} ? 0.5 : 0.01)${when(form === "ribbon", " || thinFade <= 0.0")}) discard;`;
}

function output({ technique, blend, lit, fog }: ShaderVariant, hooks: Hooks): string {
  if (technique === "normals") {
    return "gl_FragColor = vec4(0.5 + 0.5 * normalize((view * vec4(normal, 0.0)).xyz), 1.0);";
  }
  if (technique === "distortion") return "gl_FragColor = max(vec4(shift, -shift), 0.0) * color.a;";
  const fogged = fog === "tint" ? "vec4(fogTint, 1.0) * color.a" : "vec4(0.0)";
  return `${when(lit, `vec3 light = lightAt(position, normal);\n  ${hooks.light ?? "color.rgb *= light;"}`)}
  ${hooks.color ?? ""}
  ${when(fog !== "none", `color = mix(color, ${fogged}, ${hooks.fog ?? LINEAR_FOG});`)}
  ${BLENDS[blend]}
  gl_FragColor = color;`;
}

export function fragmentShader(variant: ShaderVariant, geometry: Geometry, hooks: Hooks): string {
  const { technique, blend, lit, soft, fog } = variant;
  const parts = [geometry, normalPart(variant), shiftPart(variant)];
  const isOpaque = blend === "opaque";
  return `precision highp float;
${when(hooks.centroid, "centroid ")}varying vec4 vColor;
${when(needsDepth(variant), "varying float vDepth;")}
${parts.map((part) => part.varyings).join("\n")}
${BOX}
${BRIGHTEST}
${when(needsNormal(variant), NORMALIZE_OR)}
${when(!hooks.texel, spriteGlsl(variant, geometry.perPixel))}
${when(lit, lightGlsl(variant))}
${when(fog !== "none", "uniform vec3 fogTint;\nuniform vec2 fogRange;")}
${when(technique === "normals", "uniform mat4 view;")}
${hooks.fragmentHead ?? ""}
${when(soft, softGlsl(hooks))}

void main() {
  vec2 offset = vec2(0.0), width = vec2(1.0), uv = vec2(0.0);
  float thinFade = 1.0;
  ${parts.map((part) => part.fragment).join("\n  ")}
  ${hooks.texel ?? "vec4 texel = sprite(offset, width, uv);"}
  ${when(isOpaque, `${cutOut(variant)}\n  texel /= texel.a;`)}
  // With multisampling, a pixel's centre may lie outside its triangle, where varyings leave their ranges.
  vec4 color = texel * max(vec4(vColor.rgb, min(vColor.a, 1.0)), 0.0)${when(geometry.perPixel && !isOpaque, " * thinFade")}${when(soft, " * softFade()")};
  ${output(variant, hooks)}
  ${hooks.fragmentEnd ?? ""}
}`;
}
