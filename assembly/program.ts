import { OPS } from "./generated/ops";
import { CHUNK, Pool, Program, STRIDE } from "./layout";
import { current } from "./operands";
import { columnAt } from "./state";

function execute(code: usize, bytes: usize): void {
  for (let op = load<i32>(code); op >= 0; op = load<i32>(code)) code = OPS[op](code + 4, bytes);
}

/** Comes before the program's chunks. */
export function begin(program: Program, pool: Pool): void {
  current.pool = pool;
  current.registers = program.registers;
  current.spare = program.spare;
  execute(program.prologue, STRIDE << 2);
}

/** Runs on the particles of a table of columns from `start` up to `end`, or on the first chunk of them. */
export function runChunk(program: Program, columns: usize, start: i32, end: i32, marks: usize): void {
  for (let register = 0; register < program.slotCount; register++) {
    const column = columnAt(columns, load<i32>(program.slots + (register << 2)));
    store<usize>(program.registers + (register << 2), column + (start << 2));
  }
  current.start = start << 2;
  current.marks = marks;
  current.live = min(end - start, CHUNK) << 2;
  execute(program.body, current.live);
}

/** For a program that marks no deaths. */
export function run(program: Program, pool: Pool, columns: usize, first: i32, end: i32): void {
  if (first >= end) return;
  begin(program, pool);
  for (let start = first; start < end; start += CHUNK) runChunk(program, columns, start, end, 0);
}
