// An allocator with boundary tags and a free list for each power of two. Blocks begin on cache lines. Unlike
// AssemblyScript's own, it gives address 0 rather than trapping when memory runs out. Only thread 0 may call it.
import { growMemory } from "./host";
import { Buffer } from "./layout";
import { world } from "./state";

const LINE: usize = 64;
/** Before each block: the size of the block before it, then its own size, with bit 0 set while it is free. */
const HEADER: usize = 8;
/** Addresses must stay positive as i32. */
const MOST_BYTES: u64 = 0x7fff0000;
/** Blocks of a request's own list may be too small. After this many, a larger list is taken. */
const MOST_TRIES = 8;

const freeLists = memory.data(32 * 4, 4);
/** Holds the size of all the blocks. */
const heapBytes = memory.data(4, 4);

function bottom(): usize {
  return (__heap_base + HEADER + LINE - 1) & ~(LINE - 1);
}

/** Where the next block would begin, after all the others. */
function top(): usize {
  return bottom() + load<usize>(heapBytes);
}

function setTop(address: usize): void {
  store<usize>(heapBytes, address - bottom());
}

function sizeOf(block: usize): usize {
  return load<usize>(block - 4) & ~1;
}

function isFree(block: usize): bool {
  return block != top() && (load<usize>(block - 4) & 1) != 0;
}

/** The size of the free block just before this one, or 0. */
function freeBefore(block: usize): usize {
  const size = load<usize>(block - 8);
  return size != 0 && isFree(block - size) ? size : 0;
}

function setSize(block: usize, size: usize, free: bool): void {
  store<usize>(block - 4, size | usize(free));
  store<usize>(block + size - 8, size);
}

function listOf(size: usize): usize {
  return freeLists + ((31 - clz(size)) << 2);
}

/** A free block holds the next in its list, and then the address that points to itself. */
function enlist(block: usize, size: usize): void {
  const list = listOf(size);
  const next = load<usize>(list);
  setSize(block, size, true);
  store<usize>(block, next);
  store<usize>(block, list, 4);
  if (next) store<usize>(next, block, 4);
  store<usize>(list, block);
}

function delist(block: usize): void {
  const next = load<usize>(block);
  const pointer = load<usize>(block, 4);
  store<usize>(pointer, next);
  if (next) store<usize>(next, pointer, 4);
}

/** Takes `size` of the `room` at a block that is in no list, and frees the rest. */
function carve(block: usize, room: usize, size: usize): void {
  setSize(block, size, false);
  if (room > size) enlist(block + size, room - size);
}

function canReach(end: u64): bool {
  const bytes = (<u64>memory.size()) << 16;
  if (end <= bytes || (end <= MOST_BYTES && growMemory(<f64>end))) return true;
  if (world) world.shortAt = <f64>bytes;
  return false;
}

function findFree(size: usize): usize {
  let list = listOf(size);
  let block = load<usize>(list);
  for (let tries = 0; block && tries < MOST_TRIES; tries++, block = load<usize>(block)) {
    if (sizeOf(block) >= size) return block;
  }
  for (list += 4; list < freeLists + 32 * 4; list += 4) if (load<usize>(list)) return load<usize>(list);
  return 0;
}

function blockSize(bytes: u64): usize {
  return (<usize>min(bytes, MOST_BYTES) + HEADER + LINE - 1) & ~(LINE - 1);
}

function take(size: usize): usize {
  const found = findFree(size);
  if (found) {
    delist(found);
    carve(found, sizeOf(found), size);
    return found;
  }
  const block = top();
  if (!canReach(<u64>block + size)) return 0;
  setTop(block + size);
  setSize(block, size, false);
  return block;
}

/** Zeroed, or address 0 if memory has run out. */
export function allocate(bytes: usize): usize {
  const block = take(blockSize(bytes));
  if (block) memory.fill(block, 0, sizeOf(block) - HEADER);
  return block;
}

/** Address 0 is no block. */
export function free(block: usize): void {
  if (!block) return;
  let end = block + sizeOf(block);
  const start = block - freeBefore(block);
  if (start != block) delist(start);
  if (end == top()) {
    setTop(start);
    return;
  }
  if (isFree(end)) {
    delist(end);
    end += sizeOf(end);
  }
  enlist(start, end - start);
}

/** Grows a block over its free neighbours, so that a large one never needs room for two copies. 0 if it cannot. */
function extend(block: usize, size: usize): usize {
  const old = sizeOf(block);
  const start = block - freeBefore(block);
  const next = block + old;
  const isLast = next == top();
  const room = isLast ? size : next - start + (isFree(next) ? sizeOf(next) : 0);
  if (room < size || (isLast && !canReach(<u64>start + size))) return 0;
  if (isFree(next)) delist(next);
  if (start != block) {
    delist(start);
    memory.copy(start, block, old - HEADER);
  }
  if (isLast) setTop(start + size);
  carve(start, room, size);
  return start;
}

/** The block with the same contents and then zeros, perhaps elsewhere. 0, with the block kept, if memory has run out. */
export function enlarge(block: usize, bytes: u64): usize {
  const size = blockSize(bytes);
  if (!block) return allocate(size - HEADER);
  const old = sizeOf(block);
  if (size <= old) return block;
  let larger = extend(block, size);
  if (!larger) {
    larger = take(size);
    if (!larger) return 0;
    memory.copy(larger, block, old - HEADER);
    free(block);
  }
  memory.fill(larger + old - HEADER, 0, size - old);
  return larger;
}

function grow(buffer: Buffer, bytes: u64): bool {
  const capacity = bytes + (bytes >> 2) + LINE;
  const data = enlarge(buffer.data, capacity);
  if (!data) return false;
  buffer.data = data;
  buffer.capacity = <usize>capacity;
  return true;
}

/** Makes room for this many bytes, and keeps the contents. False if memory has run out. */
export function reserve(buffer: Buffer, bytes: u64): bool {
  return bytes <= <u64>buffer.capacity || grow(buffer, bytes);
}

/**
 * Like `reserve`, for a buffer that is written afresh in each frame: its contents are neither kept nor cleared. The
 * system gives pages only as they are first written, so room to spare costs little.
 */
export function reserveAfresh(buffer: Buffer, bytes: u64): bool {
  if (bytes <= <u64>buffer.capacity) return true;
  release(buffer);
  const capacity = bytes + (bytes >> 1);
  buffer.data = take(blockSize(capacity));
  buffer.capacity = buffer.data ? <usize>capacity : 0;
  return reserve(buffer, bytes);
}

/** The address of one more item, or 0 if memory has run out. */
export function push(buffer: Buffer, itemBytes: usize): usize {
  const used = <usize>buffer.count * itemBytes;
  if (!reserve(buffer, used + itemBytes)) return 0;
  buffer.count++;
  return buffer.data + used;
}

export function release(buffer: Buffer): void {
  free(buffer.data);
  buffer.data = buffer.capacity = buffer.count = 0;
}
