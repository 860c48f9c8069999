// The bits that a program is linked for. A graph is compiled for all of them, and the linker drops the ops of
// those that are not set. An emitter's particles get the same bytes whichever of its neighbours' bits are set.

// What some emitter of the effect uses.
export const ROTATED: i32 = 1 << 0;
export const SCALED: i32 = 1 << 1;
export const MIRRORED: i32 = 1 << 2;
/** Its scale differs between axes. */
export const STRETCHED: i32 = 1 << 3;
/** It travels or turns during a step. */
export const MOVING: i32 = 1 << 4;
export const TINTED: i32 = 1 << 5;
export const FADED: i32 = 1 << 6;
export const HEARS_DEATHS: i32 = 1 << 7;
/** It ignores the world's behaviours. */
export const EXEMPT: i32 = 1 << 8;
/** Its time runs fast, so it takes several steps in one of the world's. */
export const HASTENED: i32 = 1 << 9;

// The roles of the world's behaviours. A behaviour may have several.
/** A force that is the same for all particles. */
export const WORLD_UNIFORM: i32 = 1 << 10;
/** An acceleration, and a drag, that differ between particles. */
export const WORLD_FIELD: i32 = 1 << 11;
export const WORLD_DRAG: i32 = 1 << 12;
export const WORLD_LIMIT: i32 = 1 << 13;
export const WORLD_CROWD: i32 = 1 << 14;
export const WORLD_PLANE: i32 = 1 << 15;
/** A collider with bounds, which the broad phase indexes. */
export const WORLD_SOLID: i32 = 1 << 16;
/** Any other collider. Its program gives each particle's distance from it. */
export const WORLD_SURFACE: i32 = 1 << 17;
export const WORLD_STICKY: i32 = 1 << 18;
// The groups of `Inputs`, beside the position, that the world's programs read.
export const READS_MOTION: i32 = 1 << 19;
export const READS_KEY: i32 = 1 << 20;
export const READS_STATE: i32 = 1 << 21;

/** A collider whose `particleRadius` differs between particles. */
export const WORLD_MARGIN: i32 = 1 << 22;
/** Some emitter turns during a step. */
export const TURNING: i32 = 1 << 23;
/** Some emitter's mesh shapes follow a `Surface`. */
export const ON_SURFACE: i32 = 1 << 24;
/** Particles that would live for ever have deadlines, as their emitter was stopped. */
export const STOPPED: i32 = 1 << 25;

// The purpose of a run.
/** A step's program takes newborns through the rest of the step. */
export const NEWBORN: i32 = 1 << 26;
/** The lanes of one vector belong to different emitters. */
export const MIXED: i32 = 1 << 27;
export const DRAWING: i32 = 1 << 28;
export const READING: i32 = 1 << 29;
export const BOUNDING: i32 = 1 << 30;
// No program has both a view's purposes and a world behaviour's, so they share their bits.
/** A world behaviour's program adds to its `Outputs`. */
export const ACTING: i32 = 1 << 28;
/** It writes the fields of its colliders that all particles share, or those that differ. */
export const PLACING: i32 = 1 << 29;
export const TOUCHING: i32 = 1 << 30;
