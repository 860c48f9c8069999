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
  readonly growers = new Map<number, (needed: number) => void>();
  /** By the address of a pool. */
  readonly scripts = new Map<number, (hook: number, first: number, end: number) => void>();
  /** Holds the address of the workspace. */
  readonly #workspace: number;
  #workspaceBytes = 0;
  readonly #scratch: number[] = [];

  static async create(): Promise<Kernel> {
    const module = await compileKernel();
    const memory = new Memory();
    const grow = (address: number, needed = 0): void => kernel.growers.get(address)?.(needed);
    const exports = await instantiateKernel(module, memory, {
      growPool: grow,
      growEvents: grow,
      workspace: (bytes) => kernel.#reserve(bytes >>> 0),
      runScripts: (pool, hook, first, end) => kernel.scripts.get(pool)?.(hook, first, end),
    });
    const kernel: Kernel = new Kernel(exports, memory);
    return kernel;
  }

  private constructor(exports: Exports, memory: Memory) {
    this.exports = exports;
    this.memory = memory;
    this.heap = new Heap(memory, exports.heapBase());
    this.world = exports.worldAddress();
    this.#workspace = this.heap.allocate(4);
  }

  #reserve(bytes: number): number {
    if (bytes > this.#workspaceBytes) {
      const room = Math.ceil(bytes * 1.25);
      if (!this.heap.enlarge(this.#workspace, room)) return 0;
      this.#workspaceBytes = room;
    }
    return this.memory.int(this.#workspace);
  }

  /** A column one chunk long. All programs share these, so they stay in the cache. */
  scratch(index: number): number {
    return (this.#scratch[index] ??= this.heap.allocate(CHUNK * 4 + STAGGER));
  }
}
