// An op is an exported function whose parameters all have the types below, and which works on one vector of
// four particles. The build writes its loop: a fast one for when every `Lanes` is a column and every
// `Setting` is shared, and a general one. A returned vector is an output.
import { Pool, UNIFORM } from "./layout";
import { vector } from "./vector";

/** An input that usually differs between particles. */
export type Lanes = v128;
/** An input that is usually the same for all particles. */
export type Setting = v128;
/** Where to store a result. */
export type Output = usize;
/** Where an input is, which the op may overwrite with a result. */
export type InOut = usize;
/** An integer that is part of the program. */
export type Immediate = i32;
/** The address of a list of operands, which an op reads a lane at a time. */
export type List = usize;
/** The vector's offset in its chunk, in bytes. An op that takes it acts on more than its outputs. */
export type Cursor = usize;

/** The run in progress. These are globals, which threads do not share. */
export class current {
  static pool: Pool = changetype<Pool>(0);
  static registers: usize = 0;
  /** The chunk's marks of death. */
  static marks: usize = 0;
  /** Bytes of the chunk that hold particles: the last vector may have spare lanes. */
  static live: usize = 0;
  /** The offset of the particle that `lane` reads. */
  static particle: usize = 0;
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
  const left = current.live - at;
  const lanes = i32x4.bitmask(condition);
  return left >= 16 ? lanes : lanes & ((1 << i32(left >> 2)) - 1);
}

export function laneBits(register: u32): u32 {
  const operand = registerAt(register);
  return load<u32>(addressOf(operand) + (current.particle & maskOf(operand)));
}

export function lane(register: u32): f32 {
  const operand = registerAt(register);
  return load<f32>(addressOf(operand) + (current.particle & maskOf(operand)));
}

export function laneVector(x: u32, y: u32, z: u32): v128 {
  return vector(lane(x), lane(y), lane(z));
}
