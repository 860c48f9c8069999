// A particle's surface normal at a pixel, for lighting and for the normals and distortion techniques.
import { when } from "./glsl.js";
import { needsNormal, type ShaderVariant } from "./variant.js";

/** The GLSL of one feature. */
export interface ShaderPart {
  /** Declarations for both shaders. */
  readonly varyings: string;
  /** Vertex statements, run after the geometry's. */
  readonly vertex: string;
  /** Fragment statements, run after the geometry's. */
  readonly fragment: string;
}

const NOTHING: ShaderPart = { varyings: "", vertex: "", fragment: "" };

function hasSurfaceNormal({ form, isBlade = false }: ShaderVariant): boolean {
  return form === "mesh" || form === "flat" || form === "heading" || isBlade;
}

/** Gives the fragment its `position` and `normal` in the world. */
export function normalPart(variant: ShaderVariant): ShaderPart {
  if (!needsNormal(variant)) return NOTHING;
  const { form, blend } = variant;
  if (hasSurfaceNormal(variant)) {
    const isTwoSided = form !== "mesh" || blend !== "opaque" || variant.isOpen;
    return {
      varyings: "varying vec3 vPosition, vNormal;",
      vertex: `${when(form !== "mesh", "normal = cross(across, up);")}
  vNormal = ${when(isTwoSided, "dot(normal, toEye(position)) < 0.0 ? -normal : ")}normal;
  vPosition = position;`,
      fragment: "vec3 position = vPosition;\n  vec3 normal = normalizeOr(vNormal, vec3(0.0, 0.0, 1.0));",
    };
  }
  // A sprite is shaded as the sphere that fills it, and a ribbon as a cylinder.
  return {
    varyings: "varying vec3 vAcross, vUp;\nvarying vec4 vPosition;",
    vertex: "vPosition = vec4(position, extent.x);\n  vAcross = across;\n  vUp = up;",
    fragment: `vec2 radial = 2.0 * offset / width;
  vec3 outward = radial.x * vAcross + radial.y * vUp;
  vec3 position = vPosition.xyz${when(form === "billboard" || form === "point", " + 0.5 * vPosition.w * outward")};
  vec3 normal = normalizeOr(outward + cross(vAcross, vUp) * sqrt(max(1.0 - dot(radial, radial), 1e-4)), vec3(0.0, 0.0, 1.0));`,
  };
}

/** Gives the fragment its `shift` at full coverage, in the units of the distortion technique. */
export function shiftPart({ form, technique }: ShaderVariant): ShaderPart {
  if (technique !== "distortion") return NOTHING;
  const shiftAlong = (axis: string): string => `screenDelta(${axis} * extent.x, gl_Position)`;
  return {
    varyings: "varying vec4 vShift;",
    vertex: `vShift = vec4(${form === "mesh" ? `${shiftAlong("normal")}, 0.0, 0.0` : `${shiftAlong("across")}, ${shiftAlong("up")}`}) * distortion / viewport.y;`,
    // A unit vector away from the centre, which falls smoothly to 0 at the centre.
    fragment: `vec2 away = ${form === "mesh" ? "vec2(1.0, 0.0)" : "2.0 * offset / width"};
  away *= inversesqrt(dot(away, away) + 0.04);
  vec2 shift = (away.x * vShift.xy + away.y * vShift.zw) * gl_FragCoord.w * gl_FragCoord.w;`,
  };
}

export const MAX_LIGHTS = 8;

/** True of a blended sprite: the directional light is half-Lambert, and point lights ignore its normal. */
export function letsLightThrough(variant: ShaderVariant): boolean {
  return !hasSurfaceNormal(variant) && variant.blend !== "opaque";
}

/** Defines `lightAt`. */
export function lightGlsl(variant: ShaderVariant): string {
  const isTranslucent = letsLightThrough(variant);
  return `
uniform vec3 ambient, sun, toSun;
uniform float lightCount;
uniform vec4 lightPositions[${MAX_LIGHTS}];
uniform vec3 lightColors[${MAX_LIGHTS}];

vec3 lightAt(vec3 position, vec3 normal) {
  vec3 light = ambient + sun * ${isTranslucent ? "(0.5 + 0.5 * dot(normal, toSun))" : "max(dot(normal, toSun), 0.0)"};
  for (int index = 0; index < ${MAX_LIGHTS}; index++) {
    if (float(index) >= lightCount) break;
    vec3 toLight = lightPositions[index].xyz - position;
    float range = max(length(toLight), 1e-6);
    float falloff = max(1.0 - range / max(lightPositions[index].w, 1e-6), 0.0);
    light += lightColors[index] * falloff * falloff${when(!isTranslucent, " * max(dot(normal, toLight) / range, 0.0)")};
  }
  return light;
}`;
}
