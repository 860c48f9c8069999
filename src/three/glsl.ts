// The GLSL that the particle shaders need under either of three's renderers.
import { when } from "../shaders/glsl.js";
import { letsLightThrough } from "../shaders/surface.js";
import type { ShaderVariant } from "../shaders/variant.js";
import { MAX_LAMPS } from "./lamps.js";

/** The largest half float. More would be infinite in a target for post-processing. */
export const BRIGHTEST = "65504.0";

/** Defines `lampLight`, from the uniforms that lamps.ts describes. It is `Lamps.#worth` for one pixel. */
export function lampsGlsl(variant: ShaderVariant): string {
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
