import { emitterBytes } from "../../compiler/emitter-layout.js";
import { LISTENERS, MANY_EMITTERS, type SharedBehavior } from "../../compiler/variant.js";
import { BYTES, Emitter, Pool, System, Timer } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import type { LoadedEffect } from "../loaded.js";
import { LayerPool } from "./pool.js";

/** An effect while it has emitters: its pools, and the emitters' rows and timers. */
export class EffectSystem {
  readonly kernel: Kernel;
  readonly effect: LoadedEffect;
  readonly address: number;
  /** In the order of the effect's layers. */
  readonly pools: LayerPool[];
  /** Needs are never taken back, so that programs settle down. */
  #needs: number;
  #shared: readonly SharedBehavior[];

  constructor(kernel: Kernel, effect: LoadedEffect, needs: number, shared: readonly SharedBehavior[]) {
    const { checked, prewarm } = effect;
    this.kernel = kernel;
    this.effect = effect;
    this.#needs = needs;
    this.#shared = shared;
    this.address = kernel.heap.allocate(BYTES.System);
    this.pools = checked.layers.map(
      (_, index) => new LayerPool(kernel, checked, index, this.address, prewarm),
    );
    let tail = this.address + System.pools;
    for (const index of checked.stepOrder) {
      const pool = this.pools[index];
      pool.feedFrom(this.pools);
      kernel.memory.setInt(tail, pool.address);
      tail = pool.address + Pool.next;
    }
    this.#install(needs, shared);
  }

  get emitterCount(): number {
    return this.kernel.memory.int(this.address + System.emitterCount);
  }

  require(needs: number): void {
    if (needs & ~this.#needs) this.#install(this.#needs | needs, this.#shared);
  }

  share(shared: readonly SharedBehavior[]): void {
    this.#install(this.#needs, shared);
  }

  /** The address of a new emitter, all zeros, whose timer is due. */
  addRow(): number {
    const { heap, memory } = this.kernel;
    const index = this.emitterCount;
    if (index > 0) this.require(MANY_EMITTERS);
    const room = 2 ** (32 - Math.clz32(index));
    if (!heap.enlarge(this.address + System.timers, room * BYTES.Timer)) {
      throw new RangeError("Sparkdrift is out of memory: it has none for another emitter.");
    }
    const row = heap.allocate(emitterBytes(this.effect.checked));
    memory.setInt(this.address + System.emitterCount, index + 1);
    memory.setInt(this.address + System.sole, row);
    memory.setInt(this.#timer(index) + Timer.emitter, row);
    memory.setInt(row + Emitter.timer, index);
    this.wake(row);
    return row;
  }

  removeRow(row: number): void {
    const { heap, memory } = this.kernel;
    const index = memory.int(row + Emitter.timer);
    const last = this.emitterCount - 1;
    memory.copy(this.#timer(index), this.#timer(last), BYTES.Timer);
    memory.setInt(memory.int(this.#timer(index) + Timer.emitter) + Emitter.timer, index);
    memory.setInt(this.address + System.emitterCount, last);
    heap.free(row);
  }

  /** The next step will look at this emitter. */
  wake(row: number): void {
    const { memory } = this.kernel;
    memory.setDouble(this.#timer(memory.int(row + Emitter.timer)) + Timer.wake, 0);
    memory.setDouble(this.address + System.wake, 0);
  }

  suspend(row: number): void {
    const { memory } = this.kernel;
    memory.setDouble(this.#timer(memory.int(row + Emitter.timer)) + Timer.wake, Infinity);
  }

  free(): void {
    const { heap } = this.kernel;
    for (const pool of this.pools) pool.free();
    heap.free(this.#timer(0));
    heap.free(this.address);
  }

  #timer(index: number): number {
    return this.kernel.memory.int(this.address + System.timers) + index * BYTES.Timer;
  }

  #install(needs: number, shared: readonly SharedBehavior[]): void {
    const layers = this.effect.compiled(needs, shared);
    for (const pool of this.pools) pool.install(layers[pool.index], (needs & LISTENERS) !== 0);
    this.#needs = needs;
    this.#shared = shared;
  }
}
