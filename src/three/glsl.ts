// The GLSL that the particle shaders need under either of three's renderers.
import { letsLightThrough } from "../shaders/surface.js";
import type { ShaderVariant } from "../shaders/variant.js";
import { HARMONICS } from "./irradiance.js";
import { MAX_LAMPS } from "./lamps.js";

/** The largest half float. More would be infinite in a target for post-processing. */
export const BRIGHTEST = "65504.0";

/** Defines `lampLight`, from the uniforms that lamps.ts and irradiance.ts describe. Its loop is `Lamps.#worth` for one pixel. */
export function lampsGlsl(variant: ShaderVariant): string {
  // As for the sun and the particles' lights.
  const facing = letsLightThrough(variant)
    ? "(place.w < 0.0 ? 0.5 + 0.5 * dot(normal, toLamp) : 1.0)"
    : "max(dot(normal, toLamp), 0.0)";
  return `
uniform float lampCount;
uniform vec4 lamps[${3 * MAX_LAMPS}];
uniform vec4 irradiance[${HARMONICS}];
uniform mat4 toScene;
uniform mat3 normalToScene;

vec3 irradianceAt(vec3 n) {
  vec4 sum = irradiance[0] + irradiance[1] * n.y + irradiance[2] * n.z + irradiance[3] * n.x;
  sum += irradiance[4] * (n.x * n.y) + irradiance[5] * (n.y * n.z) + irradiance[6] * (3.0 * n.z * n.z - 1.0);
  sum += irradiance[7] * (n.x * n.z) + irradiance[8] * (n.x * n.x - n.y * n.y);
  return max(sum.rgb, 0.0);
}

vec3 lampLight(vec3 position, vec3 normal) {
  position = (toScene * vec4(position, 1.0)).xyz;
  normal = normalizeOr(normalToScene * normal, normal);
  vec3 light = irradianceAt(normal);
  for (int index = 0; index < int(lampCount); index++) {
    vec4 place = lamps[3 * index], color = lamps[3 * index + 1], cone = lamps[3 * index + 2];
    float range = max(distance(place.xyz, position), 1e-6);
    vec3 toLamp = (place.xyz - position) / range;
    float share = clamp(range * place.w, 0.0, 1.0);
    float window = 1.0 - share * share * share * share;
    float falloff = window * window / max(pow(range, color.w), 0.01);
    falloff *= smoothstep(0.0, 1.0, dot(toLamp, cone.xyz) + cone.w);
    light += color.rgb * falloff * ${facing};
  }
  return light;
}`;
}
