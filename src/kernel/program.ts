import type { Arena } from "./arena.js";
import { BYTES, Program as Fields } from "./generated/abi.js";
import { Triangles } from "./triangles.js";

/** A graph that is not yet in any memory. The kernel links it for whatever its emitters need. */
export interface Program {
  words: Int32Array;
  values: number;
  /** The number of columns in the table that it runs on. */
  slots: number;
  /** The needs that it asks about. */
  sensitivity: number;
  /** The words that are to hold addresses. A typed array or `Triangles` is copied into the kernel's memory for that. */
  addresses: { word: number; target: object }[];
}

/** Writes a program into the arena, and gives its address. `known` has those of the targets that are no tables. */
export function installProgram(program: Program, arena: Arena, known?: ReadonlyMap<object, number>): number {
  const { memory } = arena;
  const address = arena.allocate(BYTES.Program + 4 * program.words.length);
  const graph = address + BYTES.Program;
  memory.i32.set(program.words, graph >> 2);
  for (const { word, target } of program.addresses) {
    memory.setInt(
      graph + 4 * word,
      ArrayBuffer.isView(target) || target instanceof Triangles
        ? arena.store(target)
        : (known?.get(target) ?? 0),
    );
  }
  memory.setInt(address + Fields.graph, graph);
  memory.setInt(address + Fields.words, program.words.length);
  memory.setInt(address + Fields.values, program.values);
  memory.setInt(address + Fields.slots, program.slots);
  memory.setInt(address + Fields.sensitivity, program.sensitivity);
  arena.programs.push(address);
  return address;
}
