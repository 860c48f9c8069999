// The memory that each thread has for itself.
import { allocate, reserve } from "../heap";
import { Buffer, CHUNK, Inputs, MOST_WALLS, Outputs, RECORD_BYTES, Span, STRIDE, Thread } from "../layout";
import { setColumn, world } from "../state";
import { current } from "./operands";

/** The size of the working space for a program's ops. `Floors` needs the most. */
export const SPARE_BYTES: usize = 592;
/** Room after that for the nodes that a search of a mesh has yet to visit: three for each of at most 45 levels. */
const STACK_BYTES: usize = 560;
/** Enough for a world behaviour's program. */
const CELLS: i32 = (<i32>(offsetof<Outputs>() + offsetof<Inputs>() + MOST_WALLS * RECORD_BYTES)) >> 2;
/** Bytes that keep the same index of different scratch columns out of one set of the cache. */
const STAGGER: usize = 312;

/** Holds the address of the first `Thread`. Workers read it, so it cannot be a global. */
const threads = memory.data(4, 4);
/** Two `Buffer`s and two `Span`s follow each `Thread`, then its spare room, its cells, and their table. */
const SPARE: usize = 128;
const CELL_DATA: usize = SPARE + SPARE_BYTES + STACK_BYTES;
const CELL_TABLE: usize = CELL_DATA + CELLS * STRIDE * 4;
const THREAD_BYTES: usize = (CELL_TABLE + CELLS * 4 + 63) & ~63;

const scratchColumns = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

export function threadAt(index: i32): Thread {
  return changetype<Thread>(load<usize>(threads) + index * THREAD_BYTES);
}

/** The worlds of one memory share these. False if there is no memory for them. */
export function createThreads(count: i32): bool {
  world.threads = count;
  if (!load<usize>(threads) && !allocateThreads(count)) return false;
  current.thread = threadAt(0);
  return true;
}

function allocateThreads(count: i32): bool {
  if (offsetof<Thread>() + 2 * (offsetof<Buffer>() + offsetof<Span>()) > SPARE) ERROR("SPARE is too small.");
  const first = allocate(count * THREAD_BYTES);
  if (!first) return false;
  store<usize>(threads, first);
  for (let index = 0; index < count; index++) {
    const thread = threadAt(index);
    const base = changetype<usize>(thread);
    thread.index = index;
    thread.events = changetype<Buffer>(base + offsetof<Thread>());
    thread.near = changetype<Buffer>(base + offsetof<Thread>() + offsetof<Buffer>());
    thread.spare = base + SPARE;
    thread.cells = base + CELL_TABLE;
    for (let cell = 0; cell < CELLS; cell++)
      setColumn(thread.cells, cell, base + CELL_DATA + cell * STRIDE * 4);
  }
  return true;
}

/**
 * A scratch column, with a lane for each particle or each span of a chunk; 0 if memory has run out. All the programs
 * of a thread share these, so they stay in the cache. Nested programs have a bank of their own.
 */
export function scratchColumn(thread: i32, isNested: bool, isPerParticle: bool, index: i32): usize {
  const entry: usize =
    (((index << 2) | (i32(isNested) << 1) | i32(isPerParticle)) * world.threads + thread) << 2;
  if (!reserve(scratchColumns, entry + 4)) return 0;
  if (!load<usize>(scratchColumns.data + entry)) {
    const column = allocate(isPerParticle ? CHUNK * 4 + STAGGER : (CHUNK / STRIDE) * 4);
    store<usize>(scratchColumns.data + entry, column);
  }
  return load<usize>(scratchColumns.data + entry);
}
