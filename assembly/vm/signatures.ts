// What the linker knows of each op. The build writes the table.
import { LOOPS, OPERAND_KINDS, SIGNATURES } from "../generated/ops";

// Kinds of operand, in the order of `OPERAND_TYPES` in the build. A `Cursor` is no operand.
export const LANES = 0;
export const SETTING = 1;
export const EITHER = 2;
export const COLUMN = 3;
export const OUTPUT = 4;
export const IN_OUT = 5;
export const IMMEDIATE = 6;
export const LIST = 7;

@unmanaged
export class Signature {
  firstKind: u16;
  operands: u8;
  outputs: u8;
  /** It acts on the particles themselves, so it can be in no prologue. */
  isPerChunk: bool;
  /** It has no loop, and so may read an input after it has written an output. */
  isWhole: bool;
  hasFastLoop: bool;
  /** It runs even if nothing reads its outputs. */
  acts: bool;
}

export function signatureOf(op: i32): Signature {
  return changetype<Signature>(SIGNATURES + op * offsetof<Signature>());
}

export function kindOf(signature: Signature, operand: i32): i32 {
  return load<u8>(OPERAND_KINDS + signature.firstKind + operand);
}

/** Its index in the module's table of functions. */
export function loopOf(op: i32, isFast: bool): i32 {
  return LOOPS[2 * op + i32(isFast)].index;
}
