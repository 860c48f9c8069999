import { CHUNK, Team, type Exports } from "./generated/abi.js";
import { BINARY } from "./generated/binary.js";
import { Heap } from "./heap.js";
import { compileKernel, instantiateKernel } from "./load.js";
import { Memory } from "./memory.js";
import type { Crew } from "./threads/crew.js";

/** Bytes that keep the same index of different scratch columns out of one set of the cache. */
const STAGGER = 320;

function canShareMemory(): boolean {
  return typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
}

/** One instance of the kernel, with its memory. */
export class Kernel {
  readonly exports: Exports;
  readonly memory: Memory;
  readonly heap: Heap;
  readonly crew: Crew | undefined;
  /** The address of its `World`. */
  readonly world: number;
  /** By the address of a pool or a list of events: what to do when the kernel finds it full. */
  readonly growers = new Map<number, (needed: number) => void>();
  /** By the address of a pool. */
  readonly scripts = new Map<number, (hook: number, first: number, end: number) => void>();
  /** Holds the address of the workspace. */
  readonly #workspace: number;
  #workspaceBytes = 0;
  #reportedAt = 0;
  readonly #scratch: number[][] = [];

  static async create(threads = 1): Promise<Kernel> {
    const sharing = threads > 1 && canShareMemory() ? await import("./threads/crew.js") : undefined;
    const module = await compileKernel(sharing?.BINARY ?? BINARY);
    const memory = new Memory(sharing !== undefined);
    const crew =
      sharing && new sharing.Crew(() => memory.setFlag(exports.teamAddress() + Team.isBroken, true));
    const grow = (address: number, needed = 0): void => kernel.growers.get(address)?.(needed);
    const exports: Exports = await instantiateKernel(module, memory, {
      growPool: grow,
      growEvents: grow,
      workspace: (bytes) => kernel.#reserve(bytes >>> 0),
      runScripts: (pool, hook, first, end) => kernel.scripts.get(pool)?.(hook, first, end),
      hasGivenUp: (look) => Number(crew?.hasGivenUp(look)),
    });
    await crew?.start(module, memory.wasm, threads);
    const kernel: Kernel = new Kernel(exports, memory, crew);
    return kernel;
  }

  private constructor(exports: Exports, memory: Memory, crew: Crew | undefined) {
    this.crew = crew;
    this.exports = exports;
    this.memory = memory;
    this.heap = new Heap(memory, exports.heapBase());
    this.world = exports.worldAddress();
    this.#workspace = this.heap.allocate(4);
  }

  get threads(): number {
    return this.crew?.threads ?? 1;
  }

  /** What went wrong inside the kernel since the last call. Memory that stays short is reported once. */
  takeFailure(): Error | undefined {
    if (this.heap.shortAt === this.#reportedAt) return this.crew?.takeFailure();
    this.#reportedAt = this.heap.shortAt;
    return new RangeError(
      `Sparkdrift is out of memory at ${this.#reportedAt} bytes. The world carries on, and drops the births that do not fit. Lower maxParticles.`,
    );
  }

  #reserve(bytes: number): number {
    if (bytes > this.#workspaceBytes) {
      const room = Math.ceil(bytes * 1.25);
      if (!this.heap.enlarge(this.#workspace, room)) return 0;
      this.#workspaceBytes = room;
    }
    return this.memory.int(this.#workspace);
  }

  /** A column one chunk long. All the programs of a thread share these, so they stay in the cache. */
  scratch(index: number, thread: number): number {
    return ((this.#scratch[thread] ??= [])[index] ??= this.heap.allocate(CHUNK * 4 + STAGGER));
  }
}
