// The built-in names of expressions.

/** The fewest and the most arguments. */
// prettier-ignore
export const FUNCTIONS = {
  random: [0, 0], noise: [1, 3], length: [1, 3], atan: [1, 2],
  radians: [1, 1], degrees: [1, 1], sin: [1, 1], cos: [1, 1], tan: [1, 1], asin: [1, 1], acos: [1, 1], tanh: [1, 1],
  exp: [1, 1], log: [1, 1], exp2: [1, 1], log2: [1, 1], sqrt: [1, 1], inversesqrt: [1, 1], pow: [2, 2],
  abs: [1, 1], sign: [1, 1], floor: [1, 1], ceil: [1, 1], round: [1, 1], trunc: [1, 1], fract: [1, 1], mod: [2, 2],
  min: [2, 2], max: [2, 2], clamp: [3, 3], mix: [3, 3], step: [2, 2], smoothstep: [3, 3],
} as const;

export const ASSIGNABLE = [
  "x",
  "y",
  "z",
  "vx",
  "vy",
  "vz",
  "size",
  "r",
  "g",
  "b",
  "a",
  "rotation",
  "frame",
  "energy",
];
export const BIRTH_PLACE = ["birthX", "birthY", "birthZ"] as const;
/** `world.viewport`. Each is a field of the kernel's `World`. */
export const VIEW_SIZE = ["viewWidth", "viewHeight"] as const;
export const POINTER_NAMES = ["pointerX", "pointerY", "hasPointer"] as const;
export const VIEWPORT_NAMES: readonly string[] = [...VIEW_SIZE, ...POINTER_NAMES];
export const EMITTER_NAMES = ["pi", "time", "dt", ...VIEWPORT_NAMES];
export const PARTICLE_NAMES = [...ASSIGNABLE, "speed", "age", "life", "t", "id"];
export const PIXEL_ASSIGNABLE = ["u", "v", "r", "g", "b", "a"];
export const PIXEL_NAMES = [...PIXEL_ASSIGNABLE, "facing"];

/** The parser names the call `sample(…).g` "sample.g". Gives the index of its channel, or -1 for any other call. */
export function sampledChannel(name: string): number {
  return ["sample.r", "sample.g", "sample.b", "sample.a"].indexOf(name);
}
