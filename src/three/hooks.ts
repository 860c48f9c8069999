// The GLSL that fits the particle shaders into three's pipeline.
import { when } from "../shaders/glsl.js";
import type { Hooks } from "../shaders/hooks.js";
import { letsLightThrough } from "../shaders/surface.js";
import type { ShaderVariant } from "../shaders/variant.js";
import { MAX_LAMPS } from "./lamps.js";

/** The largest half float. More would be infinite in an `EffectComposer`'s target. */
const BRIGHTEST = "65504.0";

/** A point's width and height in view space. gl_PointCoord runs downward. */
const POINT_SPAN = `
#if NUM_CLIPPING_PLANES > 0
varying vec2 vPointSpan;
#endif`;

const VERTEX_HEAD = `
#include <common>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>`;

// Billboards and ribbons are widened in clip space, so the widening is taken back to view space. It changes the depth
// only under an oblique near plane, which is how a Reflector clips.
const VERTEX_END = `vec4 mvPosition = view * vec4(position, 1.0);
  mat2 unproject = inverse(mat2(projection));
  vec2 widening = unproject * (gl_Position.xy - (projection * mvPosition).xy);
  mvPosition.xy += widening;
  gl_Position.z += dot(vec2(projection[0].z, projection[1].z), widening);
#include <logdepthbuf_vertex>
#include <clipping_planes_vertex>`;

const MEASURE_POINT = `
#if NUM_CLIPPING_PLANES > 0
  vPointSpan = unproject * (vec2(2.0, -2.0) * gl_PointSize * gl_Position.w / viewport);
#endif`;

const FRAGMENT_HEAD = `
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>
uniform float fogNear, fogFar, fogDensity, isLightLinear, logDepthRange;

float fogAt(float depth) {
#ifdef FOG_EXP2
  return 1.0 - exp(-fogDensity * fogDensity * depth * depth);
#else
  return smoothstep(0.0, max(fogFar - fogNear, 1e-6), depth - fogNear);
#endif
}`;

/** A point has one vertex, so the name that three's chunk reads is given to the pixel's own position. */
const CLIP_POINT = `
#if NUM_CLIPPING_PLANES > 0
  vec3 pixelPosition = vClipPosition - vec3(vPointSpan * (gl_PointCoord - 0.5), 0.0);
  vec3 vClipPosition = pixelPosition;
#endif`;

/** The shifts have no depth buffer, so the scene's copy hides them. The allowance is two steps of 24 bits. */
const HIDE_SHIFT = `
  float ownDepth = logDepthRange > 0.0 ? log2(1.0 + 1.0 / gl_FragCoord.w) / logDepthRange : gl_FragCoord.z;
  if ((ownDepth - texelFetch(drawnDepth, ivec2(gl_FragCoord.xy), 0).r) * depthDirection > 1.2e-7) discard;`;

const SHIFT_HEAD = "\nuniform highp sampler2D drawnDepth;\nuniform float depthDirection;";

/** Defines `lampLight`, from the uniforms that lamps.ts describes. It is `Lamps.#worth` for one pixel. */
function lampsGlsl(variant: ShaderVariant): string {
  return `
uniform float lampCount;
uniform vec4 lamps[${3 * MAX_LAMPS}];
uniform mat4 toScene;
uniform mat3 normalToScene;

vec3 lampLight(vec3 position, vec3 normal) {
  position = (toScene * vec4(position, 1.0)).xyz;
  normal = normalizeOr(normalToScene * normal, normal);
  vec3 light = vec3(0.0);
  for (int index = 0; index < int(lampCount); index++) {
    vec4 place = lamps[3 * index], color = lamps[3 * index + 1], cone = lamps[3 * index + 2];
    float range = max(distance(place.xyz, position), 1e-6);
    vec3 toLamp = (place.xyz - position) / range;
    float share = min(range * place.w, 1.0);
    float window = 1.0 - share * share * share * share;
    float falloff = window * window / max(pow(range, color.w), 0.01);
    falloff *= smoothstep(0.0, 1.0, dot(toLamp, cone.xyz) + cone.w);
    light += color.rgb * falloff${when(!letsLightThrough(variant), " * max(dot(normal, toLamp), 0.0)")};
  }
  return light;
}`;
}

/** A particle's colour is processed as a material's is: lit in linear light, tone mapped, encoded, and then fogged. */
export function hooksFor(variant: ShaderVariant): Hooks {
  const { lit, form } = variant;
  const isPoint = form === "point";
  const isShift = variant.technique === "distortion";
  return {
    // A blade divides its colour by another varying, which must be taken at the same point.
    centroid: form === "ribbon" && !variant.isBlade,
    vertexHead: VERTEX_HEAD + when(isPoint, POINT_SPAN),
    vertexEnd: VERTEX_END + when(isPoint, MEASURE_POINT),
    fragmentHead:
      FRAGMENT_HEAD + when(isPoint, POINT_SPAN) + when(lit, lampsGlsl(variant)) + when(isShift, SHIFT_HEAD),
    behind: "if (logDepthRange > 0.0) behind = exp2(0.5 * (depth + 1.0) * logDepthRange) - 1.0;",
    fog: "fogAt(vDepth)",
    light: "if (isLightLinear == 0.0) color.rgb *= light;",
    // three's transfer functions and tone mappings take powers and logarithms, which are undefined below 0.
    color: `vec4 diffuseColor = sRGBTransferEOTF(vec4(clamp(color.rgb / max(color.a, 1e-6), 0.0, 1e6), 1.0));
  ${when(lit, "if (isLightLinear != 0.0) diffuseColor.rgb *= light + lampLight(position, normal);")}
  diffuseColor.rgb = clamp(diffuseColor.rgb, 0.0, ${BRIGHTEST});
#ifdef TONE_MAPPING
  diffuseColor.rgb = max(toneMapping(diffuseColor.rgb), 0.0);
#endif
  color.rgb = linearToOutputTexel(diffuseColor).rgb * color.a;`,
    // Clipping comes last, so that no texture is read after its discard.
    fragmentEnd: `${when(isShift, HIDE_SHIFT)}${when(isPoint, CLIP_POINT)}\n#include <clipping_planes_fragment>\n#include <logdepthbuf_fragment>`,
  };
}
