// Specialises a program's graph for some needs, in three linear passes, and keeps the result for each purpose.
import { allocate, free } from "../heap";
import { ACTING, Code, DRAWING, MIXED, NEWBORN, PLACING, Program, STRIDE, TOUCHING } from "../layout";
import { world } from "../state";
import { assembleCalls, assembleStores, locateStores, written } from "./assemble";
import { CONSTANT, PER_PARTICLE } from "./operands";
import { Register, registerAt, registers, resetRegisters, TABLE_COLUMN } from "./registers";
import { markLive, simplify } from "./simplify";
import { scratchColumn } from "./threads";
import { graph, openGraph } from "./values";

const NO_CODE = changetype<Code>(0);
const NESTED = ACTING | PLACING | TOUCHING;
/** All the bits from this one up. */
const PURPOSES = -NEWBORN;
const CONSTANT_BYTES: usize = STRIDE * 4;

function roundUp(bytes: usize): usize {
  return (bytes + 63) & ~63;
}

/** Writes the constants, the bindings and each thread's frame. False if there is no memory for a scratch column. */
function fillRegisters(code: Code, constants: usize): bool {
  for (let register = 4; register < registers.bytes; register += 4) {
    const record = registerAt(register);
    if (record.kind == TABLE_COLUMN) {
      store<i32>(code.bindingsEnd, register);
      store<i32>(code.bindingsEnd, record.source, 4);
      code.bindingsEnd += 8;
      continue;
    }
    for (let thread = 0; thread < world.threads; thread++) {
      const address =
        record.kind == CONSTANT
          ? constants
          : scratchColumn(thread, (code.needs & NESTED) != 0, record.kind == PER_PARTICLE, record.source);
      if (!address) return false;
      store<usize>(code.frames + thread * code.frameBytes + register, address);
    }
    if (record.kind != CONSTANT) continue;
    for (const end = constants + CONSTANT_BYTES; constants < end; constants += 16) {
      v128.store(constants, i32x4.splat(record.source));
    }
  }
  return true;
}

/** Moves what the passes have written into one block of the heap. */
function publish(needs: i32, prologue: usize, body: usize, results: usize, resultBytes: usize): Code {
  const prologueBytes = written.prologue - prologue;
  const bodyBytes = written.body - body;
  const listRoom = roundUp(written.listRoom);
  const frameBytes = listRoom + roundUp(registers.bytes);
  const frames = roundUp(offsetof<Code>()) + registers.constants * CONSTANT_BYTES;
  const ops = frames + world.threads * frameBytes;
  const bindings = ops + prologueBytes + bodyBytes + 8;
  const block = allocate(bindings + (registers.columns << 3) + resultBytes);
  if (!block) return NO_CODE;
  const code = changetype<Code>(block);
  code.needs = needs;
  code.frames = block + frames + listRoom;
  code.frameBytes = frameBytes;
  code.prologue = block + ops;
  code.body = code.prologue + prologueBytes + 4;
  code.bindings = code.bindingsEnd = block + bindings;
  code.results = code.bindings + (registers.columns << 3);
  memory.copy(code.prologue, prologue, prologueBytes);
  memory.copy(code.body, body, bodyBytes);
  memory.copy(code.results, results, resultBytes);
  if (fillRegisters(code, block + roundUp(offsetof<Code>()))) return code;
  free(block);
  return NO_CODE;
}

function link(program: Program, needs: i32): Code {
  // A word of the graph becomes an operand, and perhaps a copy of three words. A value becomes one operand more.
  const opBytes: usize = (4 * program.words + program.values) << 2;
  const recordBytes: usize = (program.words + program.values + 1) * offsetof<Register>();
  const resultBytes: usize = needs & DRAWING ? program.slots << 3 : 0;
  if (!openGraph(program, 2 * opBytes + recordBytes + resultBytes)) return NO_CODE;
  const prologue = (written.prologue = graph.output);
  const body = (written.body = prologue + opBytes);
  const results = body + opBytes;
  written.listRoom = 0;
  resetRegisters(results + resultBytes);
  simplify(program, needs);
  markLive();
  assembleCalls();
  if (needs & DRAWING) {
    for (let result = results; result < results + resultBytes; result += 8) store<u64>(result, 0xffffffff);
    locateStores(results);
  } else assembleStores();
  return publish(needs, prologue, body, results, resultBytes);
}

/** The code for the same purpose and other needs goes first, so that the new one can have its memory. */
function relink(program: Program, needs: i32, entry: usize): Code {
  const stale = load<Code>(entry);
  if (stale) {
    store<Code>(entry, stale.next);
    free(changetype<usize>(stale));
  }
  const code = link(program, needs);
  if (!code) return NO_CODE;
  code.next = program.codes;
  return (program.codes = code);
}

/** The program's code for these needs; address 0 if memory has run out. Only thread 0 may ask. */
export function codeOf(program: Program, needs: i32): Code {
  const relevant = needs & (program.sensitivity | MIXED | DRAWING | NESTED);
  let entry = changetype<usize>(program) + offsetof<Program>("codes");
  let code = program.codes;
  for (; code && (code.needs ^ relevant) & PURPOSES; code = code.next)
    entry = changetype<usize>(code) + offsetof<Code>("next");
  return code && code.needs == relevant ? code : relink(program, relevant, entry);
}

export function freeCodes(program: Program): void {
  while (program.codes) {
    const code = program.codes;
    program.codes = code.next;
    free(changetype<usize>(code));
  }
}
