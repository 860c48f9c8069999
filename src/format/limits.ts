// The limits of effects and worlds. docs/limits.md states them.

/** Numbers become f32 in the kernel, where products of larger ones would overflow. */
export const LARGEST_NUMBER = 1e12;
/** Characters of an effect's JSON text. */
export const LONGEST_FILE = 2 ** 26;
export const MOST_LAYERS = 256;
/** Of each of a layer's lists: behaviours, bursts and sub-emitters. */
export const MOST_ITEMS = 256;
export const MOST_CURVE_KEYS = 256;
export const LONGEST_EXPRESSION = 2000;
export const DEEPEST_EXPRESSION = 64;
/** Of a layer's material. Its inputs are the values that it reads of a particle, beside the colour. */
export const MOST_PIXEL_TEXTURES = 4;
export const MOST_PIXEL_INPUTS = 12;
export const MOST_PIXEL_STEPS = 768;
export const MOST_PIXEL_NUMBERS = 256;
export const MOST_PIXEL_SAMPLES = 16;
export const MOST_GRADIENT_STOPS = 16;
/** Of a capacity or a budget, of a burst, and of births in a second or a unit. */
export const MOST_PARTICLES = 2 ** 30;
/** Repeats and loops are no shorter, which bounds the work of a step. */
export const SHORTEST_PERIOD = 0.001;
export const LONGEST_PREWARM = 3600;
/** Seconds of one seek or one update: a day. */
export const LONGEST_SPAN = 86400;
/** Particles × steps of one prewarm or seek, with each layer's step counted as `STEP_WORK` particles. */
export const MOST_REPLAY_WORK = 2e9;
export const SHORTEST_FIXED_STEP = 1e-4;
export const FASTEST_TIME = 1000;
export const MOST_THREADS = 256;
export const LARGEST_RATE_SCALE = 1e6;

/** Characters in the shape `text`. */
export const LONGEST_TEXT = 1000;
