// The GLSL that fits the particle shaders into a node material. environment.ts gives its uniforms.
import { when } from "../../shaders/glsl.js";
import type { Hooks } from "../../shaders/hooks.js";
import type { ShaderVariant } from "../../shaders/variant.js";
import { BRIGHTEST, lampsGlsl } from "../glsl.js";

// Billboards and ribbons are widened in clip space. That is taken back to the world, and three projects the result, so
// that its clipping, its kinds of depth and each eye of a headset need nothing more.
const VERTEX_END = `vec2 widening = gl_Position.xy - toClip(vec4(position, 1.0)).xy;
  gl_Position = vec4(position + widening.x * clipRight + widening.y * clipUp, 1.0);`;

/** Defines `toWorking`, from sRGB to what three blends. */
export const TO_WORKING = `
uniform float isColorManaged;

vec3 toWorking(vec3 color) {
  vec3 linear = mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
  return isColorManaged > 0.0 ? linear : color;
}`;

const FRAGMENT_HEAD = `
uniform float fogNear, fogFar, fogDensity, isLightLinear, drawnDepth;
uniform vec2 logDepth;
${TO_WORKING}

float fogAt(float depth) {
  if (fogDensity >= 0.0) return 1.0 - exp(-fogDensity * fogDensity * depth * depth);
  return smoothstep(0.0, max(fogFar - fogNear, 1e-6), depth - fogNear);
}`;

/** A particle's colour is lit and fogged in linear light, as a material's is. The renderer tone maps the whole picture. */
export function hooksFor(variant: ShaderVariant): Hooks {
  const { lit, form } = variant;
  return {
    centroid: form === "ribbon",
    vertexHead: "uniform vec3 clipRight, clipUp;",
    vertexEnd: VERTEX_END,
    fragmentHead: FRAGMENT_HEAD + when(lit, lampsGlsl(variant)),
    sceneDepth: "drawnDepth",
    behind: "if (logDepth.y > 0.0) behind = logDepth.x * exp2(drawnDepth * logDepth.y);",
    fog: "fogAt(vDepth)",
    light: "if (isLightLinear == 0.0) color.rgb *= light;",
    color: `vec3 working = toWorking(clamp(color.rgb / max(color.a, 1e-6), 0.0, 1e6));
  ${when(lit, "if (isLightLinear != 0.0) working *= light + lampLight(position, normal);")}
  color.rgb = clamp(working, 0.0, ${BRIGHTEST}) * color.a;`,
  };
}
