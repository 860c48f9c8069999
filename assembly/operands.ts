// An op is an exported function whose parameters all have the types below, and which works on one vector of
// four particles. The build writes its loop: a general one and, where it pays, a fast one for when every `Lanes` is a
// column and every `Setting` is shared. A returned vector is an output. A short op that runs on every
// particle is tagged `@unrolled`, and its loops take four vectors at a time. An op that takes no vector gets
// no loop: it is called once for a chunk, with the addresses of whole columns.
import { Pool, UNIFORM } from "./layout";

/** An input that usually differs between particles. */
export type Lanes = v128;
/** An input that is usually the same for all particles. */
export type Setting = v128;
/** An input that is as often the one as the other. */
export type Either = v128;
/** A condition that an op returns, which its loop stores as bits; see `ops/verdicts.ts`. */
export type Verdict = v128;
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

/** The run in progress. These are globals, which threads do not share. */
export class current {
  static pool: Pool = changetype<Pool>(0);
  static registers: usize = 0;
  /** `SPARE_BYTES` that an op may use as it likes. */
  static spare: usize = 0;
  /** Where the chunk is in a column, in bytes. */
  static start: usize = 0;
  /** The chunk's part of the pool's `marks`. */
  static marks: usize = 0;
  /** Bytes of the chunk that hold particles: the last vector may have spare lanes. */
  static live: usize = 0;
}

export function registerAt(register: u32): usize {
  return load<usize>(current.registers + (register << 2));
}

export function addressOf(operand: usize): usize {
  return operand & ~UNIFORM;
}

/** All bits for a column and none for a shared vector, so that `offset & mask` steps through either. */
export function maskOf(operand: usize): usize {
  return (operand & UNIFORM) - 1;
}

/** A bit for each lane of `condition` that is set and holds a particle. */
export function liveLanes(condition: v128, at: usize): i32 {
  const left = max(<i32>current.live - <i32>at, 0);
  const lanes = i32x4.bitmask(condition);
  return left >= 16 ? lanes : lanes & ((1 << (left >> 2)) - 1);
}
