import { OPS } from "./generated/ops";
import { CHUNK, Pool, Program, STRIDE } from "./layout";
import { current } from "./operands";
import { columnAt } from "./state";

function execute(code: usize, bytes: usize): void {
  for (let op = load<i32>(code); op >= 0; op = load<i32>(code)) code = OPS[op](code + 4, bytes);
}

/** Runs a program on the particles from `first` up to `end` of a table of columns, and marks them from `marks` on. */
export function runMarking(
  program: Program,
  pool: Pool,
  columns: usize,
  first: i32,
  end: i32,
  marks: usize,
): void {
  if (first >= end) return;
  current.pool = pool;
  current.registers = program.registers;
  current.spare = program.spare;
  execute(program.prologue, STRIDE << 2);
  for (let start = first; start < end; start += CHUNK) {
    for (let register = 0; register < program.slotCount; register++) {
      const column = columnAt(columns, load<i32>(program.slots + (register << 2)));
      store<usize>(program.registers + (register << 2), column + (start << 2));
    }
    current.start = start << 2;
    current.marks = marks + ((start - first) >> 2);
    current.live = min(end - start, CHUNK) << 2;
    execute(program.body, current.live);
  }
}

export function run(program: Program, pool: Pool, columns: usize, first: i32, end: i32): void {
  runMarking(program, pool, columns, first, end, pool.marks);
}
