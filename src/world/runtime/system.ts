import { emitterBytes, paramsOffset, travellingParams } from "../../compiler/emitter-layout.js";
import { Arena } from "../../kernel/arena.js";
import { Batch, BYTES, Pool, System } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import { LayerBatches } from "../draw/layer-batches.js";
import { amountWriter } from "./amounts.js";
import type { CompiledEffect } from "./compiled.js";
import { writePool } from "./pool.js";
import { ScriptRunner, type Scripts } from "./script-runner.js";

/** An effect in the kernel's memory. Its columns and its emitters' rows are the kernel's own. */
export class EffectSystem {
  readonly kernel: Kernel;
  readonly effect: CompiledEffect;
  /** The addresses of its pools, in the order of the effect's layers. */
  readonly pools: number[] = [];
  /** Of the layers of which something is seen. */
  readonly drawn: LayerBatches[] = [];
  address = 0;
  emitterCount = 0;
  readonly #arena: Arena;

  constructor(kernel: Kernel, effect: CompiledEffect, scripts: Scripts) {
    this.kernel = kernel;
    this.effect = effect;
    this.#arena = new Arena(kernel);
    this.#arena.fill(() => this.#write());
    effect.checked.layers.forEach((layer, index) => {
      if (layer.scripts.length === 0) return;
      const runner = new ScriptRunner(scripts, layer, kernel.memory, effect.layers[index].scriptSlots);
      kernel.scripts.set(this.pools[index], runner.run);
    });
  }

  /** Of its programs and tables. */
  get bytes(): number {
    return this.#arena.bytes;
  }

  /** Copies one of its programs' tables again, after a change. */
  rewrite(table: Float32Array): void {
    const address = this.#arena.store(table);
    this.kernel.memory.f32.set(table, address >> 2);
  }

  /** For a system without emitters. */
  free(): void {
    for (const pool of this.pools) this.kernel.scripts.delete(pool);
    this.#arena.free();
  }

  #write(): void {
    const { effect, pools } = this;
    const { layers, stepOrder, dimensions } = effect.checked;
    const arena = this.#arena;
    const { memory } = arena;
    const system = (this.address = arena.allocate(BYTES.System));
    memory.setInt(system + System.timers, arena.allocate(BYTES.Buffer));
    memory.setInt(system + System.emitterBytes, emitterBytes(effect.checked));
    memory.setInt(system + System.paramsOffset, paramsOffset(effect.checked));
    const copies = travellingParams(effect.checked);
    if (copies) memory.setInt(system + System.travellingBytes, copies.end - copies.start);
    while (pools.length < layers.length) pools.push(arena.allocate(BYTES.Pool));
    stepOrder.forEach((index, order) =>
      memory.setInt(order ? pools[stepOrder[order - 1]] + Pool.next : system + System.pools, pools[index]),
    );
    const environment = this.kernel.exports.environmentOf(Number(dimensions === 2));
    layers.forEach((layer, index) => {
      writePool({ arena, effect, system, environment, pools }, index);
      if (layer.render.mode === "none" && !layer.trail && !layer.light && !layer.links) return;
      const batches = new LayerBatches(
        arena,
        pools[index],
        effect.checked,
        index,
        effect.layers[index],
        effect.styles[index],
        amountWriter(arena, { programs: effect.amounts, prefix: `${index} `, effect: effect.checked }),
      );
      memory.setInt(pools[index] + Pool.drawable, batches.address);
      this.drawn.push(batches);
    });
    this.drawn
      .flatMap(({ entries }) => entries)
      .forEach((entry, index, all) =>
        memory.setInt(index ? all[index - 1] + Batch.next : system + System.batches, entry),
      );
  }
}
