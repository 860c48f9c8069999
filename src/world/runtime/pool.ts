import { streamOffset } from "../../compiler/emitter-layout.js";
import type { CompiledLayer } from "../../compiler/layer.js";
import type { CheckedEffect } from "../../format/read.js";
import { BYTES, Feed, Pool } from "../../kernel/generated/abi.js";
import { Arena } from "../../kernel/heap.js";
import type { Kernel } from "../../kernel/kernel.js";
import { link, type Code } from "../../kernel/link.js";
import { amountWriter } from "./amounts.js";
import { Columns } from "./columns.js";
import { writeCrowds } from "./crowds.js";
import { EVENT_KINDS, EventList } from "./event-list.js";
import { LayerPicture } from "../draw/layer-batches.js";
import { ScriptRunner, type Scripts } from "./script-runner.js";
import { writeTimeline } from "./timeline.js";

const NO_LIMIT = 2 ** 31 - 1;

/** The particles of one layer, for all the emitters of its effect. */
export class LayerPool {
  readonly address: number;
  readonly index: number;
  /** Undefined for a layer of which nothing is seen. */
  readonly picture: LayerPicture | undefined;
  readonly #kernel: Kernel;
  readonly #effect: CheckedEffect;
  readonly #system: number;
  readonly #columns: Columns;
  readonly #events: EventList;
  readonly #fixed: Arena;
  /** For the sub-emitters that start this layer. */
  #feeds: number[] = [];
  #compiled!: CompiledLayer;
  #programs: Arena;
  readonly #linked = new Map<Code, number>();

  constructor(kernel: Kernel, effect: CheckedEffect, index: number, system: number, prewarm: number) {
    const { memory } = kernel;
    const layer = effect.layers[index];
    this.index = index;
    this.#kernel = kernel;
    this.#effect = effect;
    this.#system = system;
    this.#fixed = new Arena(kernel.heap);
    this.#programs = new Arena(kernel.heap);
    const pool = (this.address = this.#fixed.allocate(BYTES.Pool));
    this.#columns = new Columns(kernel, pool);
    if (layer.render.mode !== "none" || layer.trail || layer.light) {
      this.picture = new LayerPicture(kernel, this.#fixed, pool, this.#columns, layer, effect.dimensions);
    }
    this.#events = new EventList(kernel, NO_LIMIT);
    const feeding = effect.links.reduce(
      (kinds, { parent, on }) => (parent === index ? kinds | EVENT_KINDS[on] : kinds),
      0,
    );
    memory.setInt(
      pool + Pool.timeline,
      writeTimeline(this.#fixed, amountWriter(kernel, this.#fixed, effect), layer, index, prewarm),
    );
    memory.setInt(pool + Pool.layer, index);
    memory.setInt(pool + Pool.stream, streamOffset(index));
    memory.setInt(pool + Pool.limit, Math.min(layer.capacity ?? NO_LIMIT, NO_LIMIT));
    memory.setInt(pool + Pool.events, this.#events.address);
    memory.setInt(pool + Pool.feeding, feeding);
    memory.setFlag(pool + Pool.isFlat, effect.dimensions === 2);
    memory.setFlag(pool + Pool.isLocal, layer.space === "local");
  }

  get compiled(): CompiledLayer {
    return this.#compiled;
  }

  /** Subscribes to the events of the pools whose sub-emitters start this one. */
  feedFrom(pools: readonly LayerPool[]): void {
    const { memory } = this.#kernel;
    let tail = this.address + Pool.feeds;
    const links = this.#effect.links.filter(({ child }) => child === this.index);
    this.#feeds = links.map(({ parent, on, count, index }) => {
      const feed = this.#fixed.allocate(BYTES.Feed);
      memory.setInt(feed + Feed.source, pools[parent].address);
      memory.setInt(feed + Feed.kind, EVENT_KINDS[on]);
      memory.setInt(
        feed + Feed.count,
        amountWriter(this.#kernel, this.#fixed, this.#effect)(count, `subEmitters[${index}].count`, true),
      );
      memory.setInt(tail, feed);
      tail = feed + Feed.next;
      return feed;
    });
  }

  /** Switches to other programs for the same layer. The living particles carry on under them. */
  install(compiled: CompiledLayer, hasListeners: boolean): void {
    const { memory, heap } = this.#kernel;
    const { layout, drawing } = compiled;
    const previous = (this.#compiled as CompiledLayer | undefined) ?? compiled;
    const names = [...layout.columns, ...(this.picture?.columnsFor(drawing) ?? [])];
    const programs = new Arena(heap);
    const linked = (code: Code, thread = 0): number =>
      link(code, this.#kernel, programs, this.#system, names, thread);
    // Events must be listed in the particles' order, so a pool that raises any stays on one thread.
    const raisesEvents = hasListeners || memory.int(this.address + Pool.feeding) !== 0;
    const isShared = this.#kernel.threads > 1 && !raisesEvents;
    const copies = Int32Array.from({ length: isShared ? this.#kernel.threads : 1 }, (_, thread) =>
      linked(compiled.advance, thread),
    );
    const pointers = [
      [this.address + Pool.copies, isShared ? programs.store(copies) : 0],
      [this.address + Pool.birth, linked(compiled.birth)],
      [this.address + Pool.firstStep, linked(compiled.firstStep)],
      [this.address + Pool.advance, copies[0]],
      ...this.#feeds.map((feed, index) => [feed + Feed.birth, linked(compiled.childBirths[index])]),
    ];
    const crowds = writeCrowds(this.#kernel, programs, this.#effect, this.index, compiled);
    const showPicture = this.picture?.prepare(
      programs,
      drawing,
      names,
      drawing.present ? linked(drawing.present.code) : 0,
    );
    // Up to here, running out of memory leaves the pool as it was.
    this.#columns.rearrange(names, previous.layout.constants);
    for (const [pointer, program] of pointers) memory.setInt(pointer, program);
    memory.setInt(this.address + Pool.stateColumns, layout.columns.length);
    memory.setInt(this.address + Pool.crowds, crowds.first);
    memory.setDouble(this.address + Pool.longestStep, crowds.longestStep);
    // Neighbours are summed and events raised in the pool's order, which must not depend on other emitters' particles.
    const keepsOrder = crowds.first !== 0 || raisesEvents || (this.picture?.needsOrder ?? false);
    memory.setFlag(this.address + Pool.keepsOrder, keepsOrder);
    showPicture?.();
    this.#programs.free();
    this.#programs = programs;
    this.#linked.clear();
    this.#compiled = compiled;
  }

  /** Comes after the first `install`. */
  attachScripts(scripts: Scripts): void {
    const layer = this.#effect.layers[this.index];
    if (layer.scripts.length === 0) return;
    const { memory } = this.#kernel;
    const runner = new ScriptRunner(scripts, layer, memory, this.#columns, this.#compiled.scriptColumns);
    this.#kernel.scripts.set(this.address, (hook, first, end) => runner.run(hook, first, end));
    memory.setFlag(this.address + Pool.isScripted, true);
  }

  /** The address of a program that shows particles, for a table of columns with these names. */
  program(code: Code, names: readonly string[]): number {
    let address = this.#linked.get(code);
    if (address === undefined) {
      address = link(code, this.#kernel, this.#programs, this.#system, names);
      this.#linked.set(code, address);
    }
    return address;
  }

  free(): void {
    this.#kernel.scripts.delete(this.address);
    this.picture?.free();
    this.#columns.free();
    this.#events.free();
    this.#programs.free();
    this.#fixed.free();
  }
}
