import { CHUNK, type Exports } from "./generated/abi.js";
import { Heap } from "./heap.js";
import { compileKernel, instantiateKernel } from "./load.js";
import { Memory } from "./memory.js";

/** Bytes that keep the same index of different scratch columns out of one set of the cache. */
const STAGGER = 320;

/** One instance of the kernel, with its memory. */
export class Kernel {
  readonly exports: Exports;
  readonly memory: Memory;
  readonly heap: Heap;
  /** The address of its `World`. */
  readonly world: number;
  /** By the address of a pool or a list of events: what to do when the kernel finds it full. */
  readonly growers: Map<number, (needed: number) => void>;
  readonly #scratch: number[] = [];

  static async create(): Promise<Kernel> {
    const module = await compileKernel();
    const memory = new Memory();
    const growers = new Map<number, (needed: number) => void>();
    const grow = (address: number, needed = 0): void => growers.get(address)?.(needed);
    return new Kernel(
      await instantiateKernel(module, memory, { growPool: grow, growEvents: grow }),
      memory,
      growers,
    );
  }

  private constructor(exports: Exports, memory: Memory, growers: Kernel["growers"]) {
    this.exports = exports;
    this.memory = memory;
    this.growers = growers;
    this.heap = new Heap(memory, exports.heapBase());
    this.world = exports.worldAddress();
  }

  /** A column one chunk long. All programs share these, so they stay in the cache. */
  scratch(index: number): number {
    return (this.#scratch[index] ??= this.heap.allocate(CHUNK * 4 + STAGGER));
  }
}
