import type { Memory } from "./memory.js";

/** A first-fit allocator of zeroed, 16-byte aligned blocks. Its records live outside the memory. */
export class Heap {
  readonly memory: Memory;
  /** The size of the memory when `enlarge` last found no more. */
  shortAt = 0;
  readonly #sizes = new Map<number, number>();
  /** In order of address. The last has no end. */
  readonly #gaps: { start: number; end: number }[];

  constructor(memory: Memory, base: number) {
    this.memory = memory;
    this.#gaps = [{ start: Math.ceil(base / 16) * 16, end: Infinity }];
  }

  allocate(bytes: number): number {
    const address = this.#take(bytes);
    if (!address) throw new RangeError(`Sparkdrift is out of memory: it could not get ${bytes} more bytes.`);
    this.memory.u8.fill(0, address, address + bytes);
    return address;
  }

  /** Address 0 is no block. */
  free(address: number): void {
    const size = this.#sizes.get(address);
    if (size === undefined) return;
    this.#sizes.delete(address);
    const gaps = this.#gaps;
    let low = 0;
    for (let high = gaps.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (gaps[middle].start < address) low = middle + 1;
      else high = middle;
    }
    const joinsBefore = low > 0 && gaps[low - 1].end === address;
    const joinsAfter = gaps[low].start === address + size;
    const start = joinsBefore ? gaps[low - 1].start : address;
    const end = joinsAfter ? gaps[low].end : address + size;
    gaps.splice(low - Number(joinsBefore), Number(joinsBefore) + Number(joinsAfter), { start, end });
  }

  /**
   * Grows the block whose address is kept at `pointer`, perhaps over its old place, so that a pool never
   * needs room for two copies. False, with the contents kept, when memory has run out.
   */
  enlarge(pointer: number, bytes: number): boolean {
    const old = this.memory.int(pointer);
    const oldBytes = this.#sizes.get(old) ?? 0;
    if (bytes <= oldBytes) return true;
    this.free(old);
    const larger = this.#take(bytes);
    const address = larger || (old && this.#take(oldBytes));
    this.memory.copy(address, old, oldBytes);
    this.memory.setInt(pointer, address);
    if (larger) this.memory.u8.fill(0, address + oldBytes, address + (this.#sizes.get(address) ?? 0));
    if (!larger) this.shortAt = this.memory.bytes;
    return larger !== 0;
  }

  #take(bytes: number): number {
    const size = Math.max(Math.ceil(bytes / 16), 1) * 16;
    const index = this.#gaps.findIndex(({ start, end }) => end - start >= size);
    const gap = this.#gaps[index];
    const address = gap.start;
    if (address + size > this.memory.bytes && !this.memory.growTo(address + size)) return 0;
    gap.start += size;
    if (gap.start === gap.end) this.#gaps.splice(index, 1);
    this.#sizes.set(address, size);
    return address;
  }
}

/** Blocks that are freed together. */
export class Arena {
  readonly memory: Memory;
  readonly #heap: Heap;
  readonly #blocks: number[] = [];
  readonly #stored = new Map<ArrayBufferView, number>();

  constructor(heap: Heap) {
    this.#heap = heap;
    this.memory = heap.memory;
  }

  allocate(bytes: number): number {
    const address = this.#heap.allocate(bytes);
    this.#blocks.push(address);
    return address;
  }

  /** The address of a copy. An array that is stored twice is copied once. */
  store(data: ArrayBufferView): number {
    let address = this.#stored.get(data);
    if (address === undefined) {
      address = this.allocate(data.byteLength);
      this.memory.u8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
      this.#stored.set(data, address);
    }
    return address;
  }

  free(): void {
    for (const address of this.#blocks.splice(0)) this.#heap.free(address);
    this.#stored.clear();
  }
}
