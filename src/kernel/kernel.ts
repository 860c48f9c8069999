import { World, type Exports, type Imports } from "./generated/abi.js";
import { BINARY } from "./generated/binary.js";
import { compileKernel, instantiateKernel } from "./load.js";
import { Memory } from "./memory.js";
import type { WorkerPool } from "./threads/worker-pool.js";

function canShareMemory(): boolean {
  return typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
}

/** One instance of the kernel, with its memory. */
export class Kernel {
  readonly exports: Exports;
  readonly memory: Memory;
  readonly workers: WorkerPool | undefined;
  /** The address of its `World`. */
  readonly world: number;
  /** By the address of a pool. */
  readonly scripts = new Map<number, Imports["runScripts"]>();
  #reportedAt = 0;

  /** Worlds on one thread may live in one `common` memory. */
  static async create(threads = 1, common?: () => Memory): Promise<Kernel> {
    const shared = threads > 1 && canShareMemory() ? Memory.share() : undefined;
    const sharing = shared && (await import("./threads/worker-pool.js"));
    const module = await compileKernel(sharing?.BINARY ?? BINARY);
    const memory = shared ?? common?.() ?? Memory.create();
    let world = 0;
    const workers =
      sharing && new sharing.WorkerPool(() => memory.setFlag(world + World.hasLostWorker, true));
    const exports: Exports = await instantiateKernel(module, memory, {
      growMemory: (bytes) => Number(memory.growTo(bytes)),
      runScripts: (pool, hook, columns, lanes, first, end) =>
        kernel.scripts.get(pool)?.(pool, hook, columns, lanes, first, end),
      hasGivenUp: (look) => Number(workers?.hasGivenUp(look)),
    });
    await workers?.start(module, memory.wasm, threads);
    world = exports.createWorld(workers?.threads ?? 1);
    const kernel: Kernel = new Kernel(exports, memory, workers, world);
    if (!world) {
      workers?.stop();
      kernel.refuse("a world");
    }
    return kernel;
  }

  private constructor(exports: Exports, memory: Memory, workers: WorkerPool | undefined, world: number) {
    this.workers = workers;
    this.exports = exports;
    this.memory = memory;
    this.world = world;
  }

  get threads(): number {
    return this.workers?.threads ?? 1;
  }

  /** For a call that has found no memory, and has changed nothing. */
  refuse(what: string): never {
    this.#reportedAt = this.memory.double(this.world + World.shortAt);
    throw new RangeError(`Sparkdrift is out of memory: it has none for ${what}.`);
  }

  /** What went wrong inside the kernel since the last call. Memory that stays short is reported once. */
  takeFailure(): Error | undefined {
    const shortAt = this.memory.f64[(this.world + World.shortAt) >> 3];
    if (shortAt === this.#reportedAt) return this.workers?.takeFailure();
    this.#reportedAt = shortAt;
    return new RangeError(
      `Sparkdrift is out of memory at ${shortAt} bytes. The world carries on, and drops the births that do not fit. Lower maxParticles.`,
    );
  }
}
