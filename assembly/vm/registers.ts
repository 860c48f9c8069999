// The linker's register allocator. A register is an entry of a thread's frame, which holds an address.
import { CONSTANT, PER_EMITTER, PER_PARTICLE } from "./operands";
import { OWNERS_REGISTER } from "./run";
import { NONE, Value } from "./values";

/** A fourth kind of register, beside a constant and a scratch column of either level. */
export const TABLE_COLUMN = 3;

@unmanaged
export class Register {
  kind: i32;
  /** A constant's bits, a scratch column's number or a column's slot. */
  source: i32;
  /** While it is a scratch column that holds nothing: the next such register of its level. */
  nextSpare: i32;
}

export class registers {
  static records: usize = 0;
  /** The size of a frame's addresses. */
  static bytes: i32 = 0;
  static constants: i32 = 0;
  static columns: i32 = 0;
}

/** For each level: the scratch columns that are in use or spare, and the first spare one. */
const scratchCounts = memory.data(3 * 4, 4);
const spares = memory.data(3 * 4, 4);

export function resetRegisters(records: usize): void {
  registers.records = records;
  registers.bytes = <i32>OWNERS_REGISTER + 4;
  registers.constants = registers.columns = 0;
  for (let level = PER_EMITTER; level <= PER_PARTICLE; level++) {
    store<i32>(scratchCounts + (level << 2), 0);
    store<i32>(spares + (level << 2), NONE);
  }
}

export function registerAt(register: i32): Register {
  return changetype<Register>(registers.records + (register >> 2) * offsetof<Register>());
}

function addRegister(kind: i32, source: i32): i32 {
  const register = registers.bytes;
  registers.bytes += 4;
  registerAt(register).kind = kind;
  registerAt(register).source = source;
  return register;
}

export function columnRegister(slot: i32): i32 {
  registers.columns++;
  return addRegister(TABLE_COLUMN, slot);
}

export function takeScratch(level: i32): i32 {
  const spare = load<i32>(spares + (level << 2));
  if (spare != NONE) {
    store<i32>(spares + (level << 2), registerAt(spare).nextSpare);
    return spare;
  }
  const count = load<i32>(scratchCounts + (level << 2));
  store<i32>(scratchCounts + (level << 2), count + 1);
  return addRegister(level, count);
}

export function returnScratch(register: i32): void {
  const list = spares + (registerAt(register).kind << 2);
  registerAt(register).nextSpare = load<i32>(list);
  store<i32>(list, register);
}

/** Constants and the table's columns get theirs when they are first read. */
export function registerOf(value: Value): i32 {
  if (value.register != NONE) return value.register;
  if (value.level != CONSTANT) return (value.register = columnRegister(value.slot));
  registers.constants++;
  return (value.register = addRegister(CONSTANT, value.bits));
}
