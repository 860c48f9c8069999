// The kernel's `noise`. GLSL ES 1.00 has no integer hash, so the slopes at the lattice's corners are a texture.

/** The lattice repeats after this many cells along each axis. It has the kernel's slopes around the origin. */
export const LATTICE_CELLS = 64;
/** Its planes of equal z lie in a square grid of this side. */
export const LATTICE_GRID = 8;

const CELLS = LATTICE_CELLS.toFixed(1);
const GRID = LATTICE_GRID.toFixed(1);

/** A texel's r, g and b are the high eight bits of each slope, and its alpha has the low two of all three. */
export const NOISE_GLSL = `
uniform sampler2D noiseLattice;

float latticeCorner(vec3 cell, vec3 within, vec3 corner) {
  vec3 place = mod(cell + corner, ${CELLS});
  vec2 plane = vec2(mod(place.z, ${GRID}), floor(place.z / ${GRID}));
  vec4 bytes = floor(texture2D(noiseLattice, (plane * ${CELLS} + place.xy + 0.5) / (${GRID} * ${CELLS})) * 255.0 + 0.5);
  return dot(4.0 * bytes.rgb + mod(floor(bytes.a * vec3(1.0, 0.25, 0.0625)), 4.0) - 512.0, within - corner);
}

float latticeEdge(vec3 cell, vec3 within, vec3 far, float y, float z) {
  return mix(latticeCorner(cell, within, vec3(0.0, y, z)), latticeCorner(cell, within, vec3(1.0, y, z)), far.x);
}

float latticeNoise(vec3 point) {
  vec3 shifted = point + vec3(0.37, 0.61, 0.23);
  vec3 cell = floor(shifted);
  vec3 within = shifted - cell;
  vec3 far = within * within * within * (within * (6.0 * within - 15.0) + 10.0);
  float front = mix(latticeEdge(cell, within, far, 0.0, 0.0), latticeEdge(cell, within, far, 1.0, 0.0), far.y);
  float back = mix(latticeEdge(cell, within, far, 0.0, 1.0), latticeEdge(cell, within, far, 1.0, 1.0), far.y);
  return clamp(mix(front, back, far.z) * 1.5 / 512.0, -1.0, 1.0);
}`;
