import { BYTES, Program, SPARE_BYTES, STRIDE, UNIFORM } from "./generated/abi.js";
import type { Arena } from "./heap.js";
import type { Kernel } from "./kernel.js";

/** What a register holds at first, when all particles share it. */
export type Uniform = { bits: number } | { table: Float32Array } | { symbol: "world" | "system" };

/** A program that is not yet in any memory. Its registers are its columns, then `registers`. */
export interface Code {
  prologue: Int32Array;
  body: Int32Array;
  columns: string[];
  registers: (Uniform | { scratch: number })[];
}

/** Writes a program into the arena, for a table of columns with these names, and gives its address. */
export function link(
  code: Code,
  kernel: Kernel,
  arena: Arena,
  system: number,
  columns: readonly string[],
  thread = 0,
): number {
  const { memory } = kernel;
  let nextVector = arena.allocate(code.registers.length * STRIDE * 4);
  const bitsOf = (uniform: Uniform): number => {
    if ("bits" in uniform) return uniform.bits;
    if ("table" in uniform) return arena.store(uniform.table);
    return uniform.symbol === "world" ? kernel.world : system;
  };
  const addresses = code.registers.map((register) => {
    if ("scratch" in register) return kernel.scratch(register.scratch, thread);
    const bits = bitsOf(register);
    const vector = nextVector;
    nextVector += STRIDE * 4;
    memory.i32.fill(bits, vector >> 2, nextVector >> 2);
    return vector + UNIFORM;
  });
  const program = arena.allocate(BYTES.Program);
  memory.setInt(program + Program.prologue, arena.store(code.prologue));
  // Ops that take a list work inside their code, so each program has its own.
  memory.setInt(program + Program.body, arena.store(code.body.slice()));
  memory.setInt(program + Program.spare, arena.allocate(SPARE_BYTES));
  memory.setInt(
    program + Program.registers,
    arena.store(Int32Array.from([...code.columns.map(() => 0), ...addresses])),
  );
  memory.setInt(
    program + Program.slots,
    arena.store(Int32Array.from(code.columns, (name) => columns.indexOf(name))),
  );
  memory.setInt(program + Program.slotCount, code.columns.length);
  return program;
}
