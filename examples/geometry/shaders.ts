export const LIGHTS = 8;

export const VERTEX = `
attribute vec3 normal, corner;
uniform mat4 view, projection;
uniform vec3 centre, inner;
uniform float rounding, turn;
varying vec3 place, facing, viewFacing;
varying vec2 disc;
varying float depth, pixel;
uniform float viewportHeight;

void main() {
  mat3 turned = mat3(cos(turn), 0.0, -sin(turn), 0.0, 1.0, 0.0, sin(turn), 0.0, cos(turn));
  place = centre + turned * (corner * inner + normal * rounding);
  facing = turned * normal;
  viewFacing = (view * vec4(facing, 0.0)).xyz;
  disc = corner.xz;
  vec4 seen = view * vec4(place, 1.0);
  depth = -seen.z;
  gl_Position = projection * seen;
  pixel = 2.0 * gl_Position.w / (projection[1][1] * viewportHeight);
}`;

export const FRAGMENT = `
precision highp float;
uniform vec3 color, eye, ambient, sun, toSun, fogColor;
uniform vec2 fogRange;
uniform vec4 lightPlaces[${LIGHTS}];
uniform vec3 lightColors[${LIGHTS}];
uniform float tile, gloss;
uniform bool isGround, showsNormals;
varying vec3 place, facing, viewFacing;
varying vec2 disc;
varying float depth, pixel;

// normalize() is undefined for a vector of no length.
vec3 unit(vec3 vector) {
  return vector / max(length(vector), 1e-6);
}

// Paving, whose joints and shades blur away where a pixel covers much of a tile.
float paving(vec3 toEye) {
  vec2 at = place.xz / tile;
  vec2 footprint = pixel / tile * (1.0 + abs(toEye.xz) / max(abs(toEye.y), 0.02));
  vec2 joints = clamp((0.012 - abs(fract(at + 0.5) - 0.5)) / footprint + 0.5, 0.0, 1.0) * min(0.024 / footprint, 1.0);
  float shade = fract(437.585 * sin(dot(floor(at), vec2(12.9898, 78.233)))) - 0.5;
  float detail = 1.0 - smoothstep(0.05, 0.4, max(footprint.x, footprint.y));
  return 1.0 + detail * (0.12 * shade - 0.45 * max(joints.x, joints.y));
}

vec3 shine(vec3 surface, vec3 normal, vec3 toLight, vec3 toEye) {
  float facingLight = max(dot(normal, toLight), 0.0);
  float highlight = pow(max(dot(normal, unit(toLight + toEye)), 0.0), 48.0);
  return surface * facingLight + gloss * highlight * min(4.0 * facingLight, 1.0);
}

// Above a half, light nears 0.95 and never gets there, so that a wall by a fire does not outshine the fire.
vec3 rollOff(vec3 light) {
  vec3 excess = max(light - 0.5, 0.0);
  return min(light, 0.5) + 0.45 * excess / (0.45 + excess);
}

void main() {
  float alpha = isGround ? 1.0 - smoothstep(0.35, 1.0, length(disc)) : 1.0;
  if (alpha == 0.0) discard;
  if (showsNormals) {
    gl_FragColor = vec4(normalize(viewFacing) * 0.5 + 0.5, 1.0);
    return;
  }
  vec3 normal = normalize(facing), toEye = unit(eye - place);
  vec3 surface = tile > 0.0 ? color * paving(toEye) : color;
  // The sky is brighter than the earth.
  vec3 lit = surface * ambient * (0.8 + 0.2 * normal.y) + sun * shine(surface, normal, toSun, toEye);
  for (int index = 0; index < ${LIGHTS}; index++) {
    vec4 light = lightPlaces[index];
    if (light.w <= 0.0) continue;
    vec3 way = light.xyz - place;
    float reach = max(1.0 - length(way) / light.w, 0.0);
    // A flame is no point: it also lights what it is level with.
    vec3 toLight = unit(way + 0.1 * light.w * normal);
    lit += lightColors[index] * reach * reach * shine(surface, normal, toLight, toEye);
  }
  // Half way between keeping the hue and burning each channel on its own, which turns orange to yellow.
  float peak = max(max(lit.r, 0.001), max(lit.g, lit.b));
  lit = mix(lit * rollOff(vec3(peak)) / peak, rollOff(lit), 0.5);
  lit = mix(lit, fogColor, clamp((depth - fogRange.x) * fogRange.y, 0.0, 1.0));
  float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) - 0.5;
  gl_FragColor = vec4(clamp(lit + noise / 255.0, 0.0, 1.0), 1.0) * alpha;
}`;
