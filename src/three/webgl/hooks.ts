// The GLSL that fits the particle shaders into three's pipeline.
import { when } from "../../shaders/glsl.js";
import type { Hooks } from "../../shaders/hooks.js";
import type { ShaderVariant } from "../../shaders/variant.js";
import { BRIGHTEST, lampsGlsl } from "../glsl.js";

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
