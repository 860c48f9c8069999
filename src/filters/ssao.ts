import type { Texture2D } from "regl";
import { NORMALIZE_OR } from "../shaders/glsl.js";
import { numberField } from "../stage/live.js";
import { defineFilter, type BuiltIn, type Options } from "./define.js";

interface Settings {
  /** How far a surface shades another, in world units. 1 by default. */
  radius: number;
  /** How dark it gets. 1.5 by default. */
  intensity: number;
  /** The sine of the angle above a surface under which nothing shades it. 0.1 by default. */
  bias: number;
}

export type Ssao = BuiltIn<Settings>;

const TAPS = 12;

const SURFACES = `
uniform sampler2D normals;
uniform highp sampler2D depth;
uniform mat4 projection;
uniform float radius;
${NORMALIZE_OR}

// In view space, under a perspective or an orthographic projection.
vec3 positionAt(vec2 at) {
  at = (floor(at / texel) + 0.5) * texel;
  vec3 clip = 2.0 * vec3(at, min(texture2D(depth, at).r, 0.99999)) - 1.0;
  float z = (projection[3][2] - clip.z * projection[3][3]) / (clip.z * projection[2][3] - projection[2][2]);
  float w = projection[2][3] * z + projection[3][3];
  return vec3(clip.xy * w / vec2(projection[0][0], projection[1][1]), z);
}

vec3 normalAt(vec2 at) {
  return normalizeOr(2.0 * texture2D(normals, at).xyz - 1.0, vec3(0.0, 0.0, 1.0));
}
`;

// Taps lie on a spiral, which each pixel of a 4×4 tile rotates differently. The blur then averages a whole tile.
const OCCLUDE = `${SURFACES}
uniform float bias;
void main() {
  if (texture2D(depth, uv).r == 1.0) {
    gl_FragColor = vec4(0.0);
    return;
  }
  vec3 position = positionAt(uv), normal = normalAt(uv);
  float w = projection[2][3] * position.z + projection[3][3];
  vec2 reach = 0.5 * radius * vec2(projection[0][0], projection[1][1]) / w;
  reach *= 0.25 / max(abs(reach.y), 0.25);
  vec2 cell = mod(floor(gl_FragCoord.xy), 4.0);
  float rotation = mod(5.0 * cell.x + 4.0 * cell.y, 16.0) / 16.0;
  float shade = 0.0;
  for (float tap = 0.0; tap < ${TAPS}.0; tap++) {
    float angle = 2.39996 * tap + 6.28319 * rotation;
    vec2 at = uv + reach * vec2(cos(angle), sin(angle)) * (tap + 0.1 + fract(7.0 * rotation)) / ${TAPS}.0;
    vec3 direction = positionAt(clamp(at, 0.5 * texel, 1.0 - 0.5 * texel)) - position;
    float span = length(direction) + 0.01 * radius;
    shade += max(dot(normal, direction) / span - bias, 0.0) * (1.0 - smoothstep(0.5 * radius, 1.5 * radius, span));
  }
  gl_FragColor = vec4(shade / ${TAPS}.0);
}`;

// A bilateral blur: only taps in the same plane are averaged, so occlusion does not cross an edge.
const BLURRED = `${SURFACES}
float blurred(sampler2D shades, vec2 direction) {
  vec3 position = positionAt(uv), normal = normalAt(uv);
  float sum = 0.0, total = 0.0;
  for (float away = -3.0; away <= 3.0; away++) {
    vec2 at = uv + away * direction * texel;
    float off = abs(dot(normal, positionAt(at) - position)) / radius;
    float weight = (4.0 - abs(away)) * max(1.0 - 8.0 * off, 0.0);
    sum += weight * texture2D(shades, at).r;
    total += weight;
  }
  return sum / max(total, 1e-6);
}
`;

const ACROSS = `${BLURRED}
void main() {
  gl_FragColor = vec4(texture2D(depth, uv).r < 1.0 ? blurred(source, vec2(1.0, 0.0)) : 0.0);
}`;

// Not darkened: a surface with no normals in front of the occluded one, a fully fogged pixel, and colour above 1.
const DARKEN = `${BLURRED}
uniform sampler2D shades;
uniform highp sampler2D sceneDepth;
uniform float intensity;
uniform vec2 fog;
void main() {
  vec4 color = texture2D(source, uv);
  float here = texture2D(depth, uv).r;
  if (here < 1.0 && texture2D(sceneDepth, uv).r > here - 1e-6) {
    float shade = blurred(shades, vec2(0.0, 1.0)) * (1.0 - clamp((-positionAt(uv).z - fog.x) * fog.y, 0.0, 1.0));
    shade *= 1.0 - smoothstep(1.0, 1.5, max(color.r, max(color.g, color.b)));
    color.rgb *= exp(-2.0 * intensity * shade);
  }
  gl_FragColor = color;
}`;

const FIELDS = { radius: numberField(1, 1e-6), intensity: numberField(1.5, 0), bias: numberField(0.1, 0, 1) };

/** Darkens creases and contact points: among objects that have the `normals` technique, and opaque layers. */
export function ssao(options: Options<Settings> = {}): Ssao {
  return defineFilter("ssao", options, FIELDS, (context, settings) => {
    const normals = context.createTarget({ depth: "own" });
    const rough = context.createTarget();
    const shades = context.createTarget();
    // The three passes share one object of uniforms.
    const uniforms = {
      normals,
      shades,
      depth: null as Texture2D | null,
      sceneDepth: null as Texture2D | null,
      projection: context.camera.projection,
      fog: new Float32Array(2),
      radius: 1,
      bias: 0,
      intensity: 0,
    };
    const [occlude, across, darken] = [OCCLUDE, ACROSS, DARKEN].map((glsl) =>
      context.createPass(glsl, uniforms),
    );

    return () => {
      const { depth, fog } = context;
      if (!depth) return;
      context.redraw("normals", normals);
      uniforms.depth = normals.depth;
      uniforms.sceneDepth = depth;
      uniforms.fog[0] = fog ? fog.near : 0;
      uniforms.fog[1] = fog ? 1 / Math.max(fog.far - fog.near, 1e-6) : 0;
      uniforms.radius = settings.radius;
      uniforms.bias = settings.bias;
      uniforms.intensity = settings.intensity;
      occlude.draw(normals, rough);
      across.draw(rough, shades);
      darken.draw();
    };
  });
}
