import { Buffer } from "./containers";

/** The most lanes that pass through all of a program's ops before the next ones start. */
export const CHUNK: i32 = 4096;
/** Loops take up to this many lanes at a time, so a range of particles begins and ends on a multiple of it. */
export const STRIDE: i32 = 16;

/** Adding this to a velocity and subtracting it again rounds off what would become subnormal, and slow. */
export const FLUSH: f32 = 1.0 / 1073741824;

// A graph is a list of nodes, inputs first. A node is its op | its length in words << 8, the number of its first
// output, and then its inputs: a value's number, an immediate, or for a list a count and that many numbers.
// Beside the ops there are these nodes, each shown with the words after its first.
/** Output, bits. */
export const CONSTANT_NODE: i32 = 240;
/** Output, slot. */
export const COLUMN_NODE: i32 = 241;
/** Output: the address of the particle's emitter, or of the world behaviour whose program this is. */
export const OWNER_NODE: i32 = 242;
/** Output: the address of the `World`. */
export const WORLD_NODE: i32 = 243;
/** Needs, words: skips that many words unless one of the needs is set. */
export const REGION_NODE: i32 = 244;
/** Output, needs, the value if one of them is set, the value otherwise. */
export const IF_NEEDED_NODE: i32 = 245;
/** Output, a value to test, the value if an emitter's particles all share that one, the value otherwise. */
export const IF_UNIFORM_NODE: i32 = 246;
/** Output, value: the same value, in a column even if it is uniform. */
export const AS_COLUMN_NODE: i32 = 247;
/** Slot, value, needs: leaves the value in the column, if one of the needs is set or there are none. */
export const STORE_NODE: i32 = 248;

@unmanaged
export class Program {
  graph: usize;
  words: i32;
  values: i32;
  /** The number of columns in the table that it runs on. */
  slots: i32;
  /** The needs that its graph asks about. */
  sensitivity: i32;
  /** One for each purpose that it has been run for. */
  codes: Code;
}

/** A program, linked for some needs. */
@unmanaged
export class Code {
  next: Code;
  needs: i32;
  /** Ops that run with a lane for each span of a chunk. Each is its loop and its operands; 0 ends the list. */
  prologue: usize;
  /** Ops that run on the particles of the spans. */
  body: usize;
  /** For each thread, `frameBytes` apart: an address for each register, with the room of the lists before them. */
  frames: usize;
  frameBytes: usize;
  /** Pairs of a register's offset and the slot of its column. */
  bindings: usize;
  bindingsEnd: usize;
  /** With `DRAWING`, a pair for each slot: the slot that holds its value or -1, and its bits if it is constant. */
  results: usize;
}

/** The lanes of a chunk that hold one emitter's particles, in bytes from the chunk's start. */
@unmanaged
export class Span {
  start: usize;
  end: usize;
}

/** What a thread does not share. */
@unmanaged
export class Thread {
  index: i32;
  /** `SPARE_BYTES` that an op may use as it likes. */
  spare: usize;
  /** A table of short columns, for runs on one lane. */
  cells: usize;
  /** The events that it has raised, until they are published. */
  events: Buffer;
  /** The colliders near the particle that it sweeps. */
  near: Buffer;
  /** Set by a worker while it waits for thread 0 to grow its `events`. */
  isStarved: i32;
  /** Particle steps of a replay that contacts have cost it. */
  work: f64;
}
