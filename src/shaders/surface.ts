// Which way a particle faces at a pixel, for light, normals and distortion.
import { needsNormal, when, type Variant } from "./variant.js";

/** The GLSL of one feature. */
export interface Part {
  /** Declarations for both shaders. */
  readonly varyings: string;
  /** Statements that follow the geometry's. */
  readonly vertex: string;
  /** Likewise. */
  readonly fragment: string;
}

const NOTHING: Part = { varyings: "", vertex: "", fragment: "" };

function isSolid({ form }: Variant): boolean {
  return form === "mesh" || form === "flat" || form === "heading";
}

/** Gives the fragment its `place` and `normal` in the world. */
export function normalPart(variant: Variant): Part {
  if (!needsNormal(variant)) return NOTHING;
  const { form, blend } = variant;
  if (isSolid(variant)) {
    const isTwoSided = form !== "mesh" || blend !== "opaque";
    return {
      varyings: "varying vec3 vPlace, vNormal;",
      vertex: `${when(form !== "mesh", "normal = cross(across, up);")}
  vNormal = ${when(isTwoSided, "dot(normal, toEye(place)) < 0.0 ? -normal : ")}normal;
  vPlace = place;`,
      fragment: "vec3 place = vPlace;\n  vec3 normal = normalize(vNormal);",
    };
  }
  // A sprite is shaded as the ball that fills it, and a ribbon as a tube.
  return {
    varyings: "varying vec3 vAcross, vUp;\nvarying vec4 vPlace;",
    vertex: "vPlace = vec4(place, extent.x);\n  vAcross = across;\n  vUp = up;",
    fragment: `vec2 radial = 2.0 * offset / width;
  vec3 outward = radial.x * vAcross + radial.y * vUp;
  vec3 place = vPlace.xyz${when(form === "billboard" || form === "point", " + 0.5 * vPlace.w * outward")};
  vec3 normal = normalize(outward + cross(vAcross, vUp) * sqrt(max(1.0 - dot(radial, radial), 1e-4)));`,
  };
}

/** Gives the fragment its `shift` at full coverage, in the units of the distortion technique. */
export function shiftPart({ form, technique }: Variant): Part {
  if (technique !== "distortion") return NOTHING;
  const push = (axis: string): string => `onScreen(${axis} * extent.x, gl_Position)`;
  return {
    varyings: "varying vec4 vPush;",
    vertex: `vPush = vec4(${form === "mesh" ? `${push("normal")}, 0.0, 0.0` : `${push("across")}, ${push("up")}`}) * distortion / viewport.y;`,
    // Outward at full strength, but for the middle, where it passes smoothly through 0.
    fragment: `vec2 away = ${form === "mesh" ? "vec2(1.0, 0.0)" : "2.0 * offset / width"};
  away *= inversesqrt(dot(away, away) + 0.04);
  vec2 shift = (away.x * vPush.xy + away.y * vPush.zw) * gl_FragCoord.w * gl_FragCoord.w;`,
  };
}

export const MAX_LIGHTS = 8;

/** Defines `lightAt`. Light passes through a blended sprite, so the sun wraps round it and lamps light it from any side. */
export function lightGlsl(variant: Variant): string {
  const isHazy = !isSolid(variant) && variant.blend !== "opaque";
  return `
uniform vec3 ambient, sun, toSun;
uniform float lightCount;
uniform vec4 lightPlaces[${MAX_LIGHTS}];
uniform vec3 lightColors[${MAX_LIGHTS}];

vec3 lightAt(vec3 place, vec3 normal) {
  vec3 light = ambient + sun * ${isHazy ? "(0.5 + 0.5 * dot(normal, toSun))" : "max(dot(normal, toSun), 0.0)"};
  for (int index = 0; index < ${MAX_LIGHTS}; index++) {
    if (float(index) >= lightCount) break;
    vec3 toLamp = lightPlaces[index].xyz - place;
    float range = max(length(toLamp), 1e-6);
    float rest = max(1.0 - range / lightPlaces[index].w, 0.0);
    light += lightColors[index] * rest * rest${when(!isHazy, " * max(dot(normal, toLamp) / range, 0.0)")};
  }
  return light;
}`;
}
