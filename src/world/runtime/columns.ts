import { Pool, STRIDE } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";

/** Small, because growing moves a column within its own space and so is cheap. */
const GROWTH = 1.125;

/** The memory of a pool's particles. */
export class Columns {
  names: readonly string[] = [];
  /** Changes whenever a column moves. */
  version = 0;
  readonly #kernel: Kernel;
  readonly #pool: number;

  constructor(kernel: Kernel, pool: number) {
    this.#kernel = kernel;
    this.#pool = pool;
    kernel.growers.set(pool, (needed) => this.#grow(needed));
  }

  get capacity(): number {
    return this.#kernel.memory.int(this.#pool + Pool.capacity);
  }

  addressOf(name: string): number {
    return this.#kernel.memory.int(this.#cell(this.names.indexOf(name)));
  }

  /** Keeps the columns that it already has, and fills each new one with a constant. */
  rearrange(names: readonly string[], constants: Readonly<Record<string, number>>): void {
    const { heap, memory } = this.#kernel;
    const lanes = this.capacity + STRIDE;
    const addresses = names.map((name) => {
      if (this.names.includes(name)) return this.addressOf(name);
      const address = heap.allocate(lanes * 4);
      memory.floats(address, lanes).fill(constants[name] ?? 0);
      return address;
    });
    const table = heap.allocate(names.length * 4);
    memory.i32.set(addresses, table >> 2);
    for (const name of this.names) if (!names.includes(name)) heap.free(this.addressOf(name));
    heap.free(this.#cell(0));
    memory.setInt(this.#pool + Pool.columns, table);
    this.names = names;
    this.version++;
  }

  free(): void {
    const { heap, memory, growers } = this.#kernel;
    for (const name of this.names) heap.free(this.addressOf(name));
    heap.free(this.#cell(0));
    heap.free(memory.int(this.#pool + Pool.marks));
    growers.delete(this.#pool);
  }

  #cell(slot: number): number {
    return this.#kernel.memory.int(this.#pool + Pool.columns) + slot * 4;
  }

  #grow(needed: number): void {
    const { heap, memory } = this.#kernel;
    // An odd number of cache lines, so that the same index of different columns falls in different sets.
    const lanes = Math.ceil(Math.max(needed, this.capacity * GROWTH) / 32) * 32 + 16;
    // Marks are written 16 bytes at a time.
    const fits =
      heap.enlarge(this.#pool + Pool.marks, lanes / 4 + 16) &&
      this.names.every((_, slot) => heap.enlarge(this.#cell(slot), lanes * 4));
    if (fits) memory.setInt(this.#pool + Pool.capacity, lanes - STRIDE);
    this.version++;
  }
}
