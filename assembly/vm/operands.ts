// An op is an exported function whose parameters all have the types below, and which works on one vector of
// four particles. The build writes its loops over a chunk's spans: a general one and, where it pays, a fast one for
// when every `Lanes` is a column and every `Setting` is the same for a whole span. A returned vector is an output.
// A short op that runs on every particle is tagged `@unrolled`, and its loops take four vectors at a time. An op
// that takes no vector gets no loop: it is called once for a chunk, with the addresses of whole columns. An op is
// dropped where nothing reads its outputs, unless it has none or is tagged `@acts`.
import { Pool, Span, Thread } from "../layout";

/** An input that usually differs between particles. */
export type Lanes = v128;
/** An input that is usually the same for all the particles of an emitter. */
export type Setting = v128;
/** An input that is as often a constant as a column. */
export type Either = v128;
/** A condition that an op returns, which its loop stores as bits; see `ops/masks.ts`. */
export type LaneMask = v128;
/** Where an input's whole column is. */
export type Column = usize;
/** Where to store a result. It may be where an input is. */
export type Output = usize;
/** Where an input is, which the op may overwrite with a result. */
export type InOut = usize;
/** An integer that is part of the program. */
export type Immediate = i32;
/** The address of a list of operands, which an op reads for chosen particles; see `list.ts`. */
export type List = usize;
/** The vector's offset in its chunk, in bytes. An op that takes it acts on more than its outputs. */
export type Cursor = usize;

// The levels of a value. An operand in linked code is its register's offset | its level.
export const CONSTANT = 0;
export const PER_EMITTER = 1;
export const PER_PARTICLE = 2;

export const IN_NURSERY: usize = usize.MAX_VALUE;

/** The run in progress. These are globals, which threads do not share. */
export class current {
  static thread: Thread = changetype<Thread>(0);
  static pool: Pool = changetype<Pool>(0);
  static registers: usize = 0;
  /** The table of columns, and where the chunk is in each, in bytes. */
  static columns: usize = 0;
  static start: usize = 0;
  /** Where a step's chunk is in the pool's own columns, or `IN_NURSERY`. */
  static poolOffset: usize = 0;
  static spans: usize = 0;
  static spansEnd: usize = 0;
  /** From one span's entry of a `PER_EMITTER` register to the next span's: 4, or 0 where all spans share one. */
  static spanStride: usize = 4;
  /** For an op that takes a `Cursor`: the end of its span. */
  static end: usize = 0;
  /** The mask of the particles that have survived the chunk's step. */
  static survivors: usize = 0;
}

export function spanAt(address: usize): Span {
  return changetype<Span>(address);
}

/** The end of the chunk's last span. */
export function chunkEnd(): usize {
  return spanAt(current.spansEnd - offsetof<Span>()).end;
}

export function levelOf(operand: u32): i32 {
  return operand & 3;
}

export function addressOf(operand: u32): usize {
  return load<usize>(current.registers + (operand & ~3));
}

/** No bits for a constant and all for anything else, so that `offset & mask` steps through either. */
export function maskOf(operand: u32): usize {
  return 0 - usize(levelOf(operand) != CONSTANT);
}

/** A bit for each lane of `condition` that is set and holds a particle. */
export function liveLanes(condition: v128, at: usize): i32 {
  const left = max(<i32>current.end - <i32>at, 0);
  const lanes = i32x4.bitmask(condition);
  return left >= 16 ? lanes : lanes & ((1 << (left >> 2)) - 1);
}
