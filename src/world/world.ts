import type { Behavior, Effect } from "../format/generated/public.js";
import {
  FASTEST_TIME,
  LONGEST_SPAN,
  MOST_PARTICLES,
  MOST_THREADS,
  SHORTEST_FIXED_STEP,
} from "../format/limits.js";
import { World as Fields } from "../kernel/generated/abi.js";
import { Kernel } from "../kernel/kernel.js";
import { Memory } from "../kernel/memory.js";
import {
  checkKeys,
  checkNumber,
  checkVector,
  checkWhole,
  refuse,
  scramble,
  seedFrom,
  type VectorLike,
} from "./arguments.js";
import type { BatchSource, DrawBatch, DrawLights, DrawSlice, DrawView } from "./draw/batch.js";
import { Emitter } from "./emitter.js";
import type { PlayOptions } from "./play-options.js";
import { LoadedEffect } from "./loaded.js";
import type { CompiledEffect } from "./runtime/compiled.js";
import { followFonts } from "./runtime/fonts.js";
import { RuntimeHandle } from "./runtime/handle.js";
import type { Hold } from "./runtime/holds.js";
import { Runtime } from "./runtime/runtime.js";
import { Scripts } from "./runtime/script-runner.js";
import type { Source } from "./runtime/sources.js";
import { ScriptBehavior } from "./script-behavior.js";
import { assignViewport, createViewport, type Viewport } from "./viewport.js";
import { WorldBehavior } from "./world-behavior.js";

export interface WorldOptions {
  /** The same seed and calls give the same particles, to the byte. Random by default. */
  seed?: number;
  /** The most seconds by which one update advances, before `timeScale`. 0.1 by default. */
  maxDelta?: number;
  /** Simulates in steps of exactly this many seconds, and draws between them. */
  fixedStep?: number;
  /** The budget of live particles; births beyond it are dropped. 4,194,304 by default. */
  maxParticles?: number;
  /** From `defineBehavior`. Effects use them by their `type`. */
  behaviors?: readonly ScriptBehavior[];
  /** How many threads share large pools, the caller's included. A page must be cross-origin isolated. 1 by default. */
  threads?: number;
}

export interface WorldStats {
  born: number;
  /** Killed and collected particles too, so that `born - died` is the world's `count`. */
  died: number;
  /** Births that a capacity or the budget refused. */
  dropped: number;
  /** Events that no listener got, because one update had too many. */
  droppedEvents: number;
  /** The size of the kernel's memory. */
  memoryBytes: number;
  /** Those in use: 1 where memory cannot be shared, whatever was asked for. */
  threads: number;
}

const DEFAULT_BUDGET = 2 ** 22;

/** A scene's particles: it plays effects, and advances them all together. */
export class World implements BatchSource {
  readonly #handle: RuntimeHandle;
  readonly #loaded = new WeakMap<LoadedEffect, { compiled: CompiledEffect; sources: readonly Source[] }>();
  readonly #seed: number;
  readonly #viewport: Viewport;
  #unseededPlays = 0;
  #behaviorsAdded = 0;
  readonly #nextSeed = (): number => scramble(this.#seed + scramble(++this.#unseededPlays));

  /** @internal */
  constructor(
    kernel: Kernel,
    { seed, maxDelta, fixedStep, maxParticles, behaviors }: Required<Omit<WorldOptions, "threads">>,
    siblings?: Set<Runtime>,
  ) {
    const { memory, world } = kernel;
    this.#handle = new RuntimeHandle(new Runtime(kernel, new Scripts(behaviors), siblings));
    this.#seed = seed;
    this.#viewport = createViewport(this.#handle);
    memory.setDouble(world + Fields.maxDelta, maxDelta);
    memory.setDouble(world + Fields.fixedStep, fixedStep);
    memory.setInt(world + Fields.budget, maxParticles);
    this.timeScale = 1;
  }

  /** Live particles. */
  get count(): number {
    const { memory, world } = this.#refreshed().kernel;
    return memory.int(world + Fields.count);
  }

  get stats(): WorldStats {
    const { memory, world, threads } = this.#refreshed().kernel;
    return {
      born: memory.double(world + Fields.born),
      died: memory.double(world + Fields.died),
      dropped: memory.double(world + Fields.dropped),
      droppedEvents: memory.double(world + Fields.droppedEvents),
      memoryBytes: memory.bytes,
      threads,
    };
  }

  /** Multiplies the time of every update. */
  get timeScale(): number {
    const { memory, world } = this.#handle.open().kernel;
    return memory.double(world + Fields.timeScale);
  }

  set timeScale(timeScale: number) {
    const runtime = this.#handle.change();
    const { memory, world } = runtime.kernel;
    checkNumber("timeScale", timeScale, 0, FASTEST_TIME);
    // What emitters follow may have moved while time stood still.
    if (timeScale > 0 && this.timeScale === 0) runtime.runGuides();
    memory.setDouble(world + Fields.timeScale, timeScale);
  }

  /**
   * For the shape `view`, the behaviours `edges` and `pointer`, and expressions. 800 × 600 with no pointer until it is
   * set. Set its properties, or assign an object with some of them.
   */
  get viewport(): Viewport {
    return this.#viewport;
  }

  set viewport(viewport: Partial<Viewport>) {
    assignViewport(this.#viewport, viewport);
  }

  /** @internal Whether something that is playing depends on the viewport's pointer. */
  get readsPointer(): boolean {
    return this.#handle.open().readsPointer;
  }

  /** Checks and compiles an effect or its JSON text, as it is now. Throws an `EffectError` for a bad one. */
  load(effect: Effect | string): LoadedEffect {
    const { checked, compiled } = this.#handle.open().load(effect);
    const loaded = new LoadedEffect(checked);
    this.#loaded.set(loaded, { compiled, sources: [loaded, effect] });
    return loaded;
  }

  /** Kills, for good, the emitters that were played from this effect, or from what `load` made of it. */
  unload(effect: LoadedEffect | Effect | string): void {
    const runtime = this.#handle.cleanUp();
    if (!runtime) return;
    if ((typeof effect !== "object" && typeof effect !== "string") || effect === null)
      refuse("unload", "an effect", effect);
    const compiled =
      effect instanceof LoadedEffect
        ? this.#loaded.get(effect)?.compiled
        : runtime.library.find(effect)?.effect;
    if (effect instanceof LoadedEffect) this.#loaded.delete(effect);
    runtime.unload(effect, compiled);
  }

  /** Starts an emitter of what the effect says now. Equal effects share their programs, pools and draw calls. */
  play(effect: LoadedEffect | Effect | string, options: PlayOptions = {}): Emitter {
    const emitter = this.createEmitter(effect, options);
    emitter.start();
    return emitter;
  }

  /** @internal One that has yet to be started. */
  createEmitter(effect: LoadedEffect | Effect | string, options: PlayOptions): Emitter {
    const { compiled, sources } = this.#resolve(effect);
    followFonts(this.#handle, compiled);
    return new Emitter(this.#handle, compiled, sources, options, this.#nextSeed);
  }

  /** @internal Loads an effect and gives its batches, until it is unloaded. */
  hold(effect: LoadedEffect | Effect | string): Hold {
    const { compiled, sources } = this.#resolve(effect);
    const { holds, library } = this.#handle.open();
    return holds.add(library.systemFor(compiled), sources);
  }

  /** @internal Likewise, with the effect and the properties of another. */
  copyEmitter(emitter: Emitter, seed: number | undefined): Emitter {
    return emitter.twin(seed, this.#nextSeed);
  }

  /** Adds a force, collider or collector, in world coordinates, to every layer. */
  addBehavior(behavior: Behavior): WorldBehavior {
    const added = new WorldBehavior(this.#handle, behavior, scramble(this.#behaviorsAdded + 1));
    this.#behaviorsAdded++;
    return added;
  }

  /** Adds an offset to everything in world space, for a floating origin. */
  shift(offset: VectorLike): void {
    const runtime = this.#handle.change();
    checkVector("offset", offset);
    runtime.shift(offset.x ?? 0, offset.y ?? 0, offset.z ?? 0);
  }

  /** Advances by `min(dt, maxDelta)` seconds, then calls the listeners. */
  update(dt: number): void {
    const runtime = this.#handle.open();
    if (typeof dt !== "number" || !(dt >= 0 && dt < Infinity))
      refuse("update", "a finite number of seconds ≥ 0", dt);
    const { memory, world } = runtime.kernel;
    if (dt > LONGEST_SPAN / FASTEST_TIME) {
      const span = Math.min(dt, memory.double(world + Fields.maxDelta)) * this.timeScale;
      if (span > LONGEST_SPAN)
        refuse("update", `at most ${LONGEST_SPAN} seconds, after maxDelta and timeScale`, span);
    }
    memory.f64[(world + Fields.requested) >> 3] = dt;
    runtime.time += dt;
    runtime.advance();
    const failure = runtime.kernel.takeFailure();
    if (failure) runtime.scripts.errors.push(failure);
    runtime.outbox.deliver(runtime.scripts.errors);
  }

  /**
   * For renderers: the layers now playing. With a view, each has only the emitters that are in it, and those
   * that ask are sorted by depth. The list is reused by the next call.
   */
  batches(view?: DrawView): readonly DrawBatch[] {
    const runtime = this.#handle.open();
    const wasIdle = runtime.isIdle;
    const batches = runtime.batches(view);
    // The view has woken a sleeping emitter.
    if (wasIdle && !runtime.isIdle) this.#handle.onWake?.();
    return batches;
  }

  /** For renderers: the draw calls for the last `batches`, with the emitters from far to near. */
  get slices(): readonly DrawSlice[] {
    return this.#handle.open().viewing.slices;
  }

  /** For renderers: the lights that particles cast, as of the last `batches`. */
  get lights(): DrawLights {
    return this.#handle.open().viewing.lights;
  }

  /** @internal The seconds given to `update`, before `timeScale`, so that an afterimage fades in a frozen world. */
  get time(): number {
    return this.#handle.runtime?.time ?? 0;
  }

  /** @internal Whether an update would change nothing, so that a loop may sleep. */
  get isIdle(): boolean {
    const runtime = this.#handle.open();
    return runtime.isIdle || (this.timeScale === 0 && runtime.outbox.isEmpty);
  }

  /** @internal For a loop that stops its updates because the world is idle. */
  noteRest(): void {
    if (this.timeScale > 0) this.#handle.open().sleep.noteRest();
  }

  /** @internal */
  get runtime(): Runtime {
    return this.#handle.open();
  }

  /** @internal Called at the start of any call, but for `update`, that may change what is drawn. */
  set onWake(listener: (() => void) | undefined) {
    this.#handle.onWake = listener;
  }

  /** Frees the world's memory. Later calls that end something do nothing, and any other throws. */
  dispose(): void {
    if (this.#handle.runtime) this.#handle.open().dispose();
    this.#handle.runtime = undefined;
  }

  #resolve(effect: LoadedEffect | Effect | string): { compiled: CompiledEffect; sources: readonly Source[] } {
    const runtime = this.#handle.open();
    if (!(effect instanceof LoadedEffect))
      return {
        compiled: runtime.library.find(effect)?.effect ?? runtime.load(effect).compiled,
        sources: [effect],
      };
    const loaded = this.#loaded.get(effect);
    if (!loaded)
      throw new Error("This effect was unloaded, or was loaded by another world. Load it in this one.");
    loaded.compiled = runtime.library.systemFor(loaded.compiled).effect;
    return loaded;
  }

  #refreshed(): Runtime {
    const runtime = this.#handle.open();
    runtime.refreshAll();
    return runtime;
  }
}

function checkScripts(behaviors: readonly ScriptBehavior[]): void {
  if (!Array.isArray(behaviors)) refuse("behaviors", "a list", behaviors);
  behaviors.forEach((script: unknown, index) => {
    if (!(script instanceof ScriptBehavior))
      refuse(`behaviors[${index}]`, "a result of defineBehavior()", script);
    if (behaviors.findIndex(({ type }) => type === script.type) < index) {
      throw new TypeError(`behaviors[${index}]: there is another of type "${script.type}"`);
    }
  });
}

function readOptions(options: WorldOptions): Required<WorldOptions> {
  checkKeys("createWorld options", options, [
    "seed",
    "maxDelta",
    "fixedStep",
    "maxParticles",
    "behaviors",
    "threads",
  ]);
  const {
    seed = Math.random(),
    maxDelta = 0.1,
    fixedStep,
    maxParticles = DEFAULT_BUDGET,
    behaviors = [],
    threads = 1,
  } = options;
  if (typeof maxDelta !== "number" || !(maxDelta > 0))
    refuse("maxDelta", "a number of seconds > 0", maxDelta);
  if (fixedStep !== undefined) checkNumber("fixedStep", fixedStep, SHORTEST_FIXED_STEP);
  const budget = maxParticles === Infinity ? MOST_PARTICLES : maxParticles;
  checkWhole("maxParticles", budget, MOST_PARTICLES);
  checkScripts(behaviors);
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS)
    refuse("threads", `a whole number from 1 to ${MOST_THREADS}`, threads);
  return {
    seed: seedFrom("seed", seed),
    maxDelta,
    fixedStep: fixedStep ?? 0,
    maxParticles: budget,
    behaviors: [...behaviors],
    threads,
  };
}

export async function createWorld(options: WorldOptions = {}): Promise<World> {
  const settings = readOptions(options);
  return new World(await Kernel.create(settings.threads), settings);
}

/**
 * @internal Makes sibling worlds. They share one WebAssembly memory, of which a page gets only about 120, its working
 * space and their compiled effects; nothing else.
 */
export class WorldFamily {
  readonly #siblings = new Set<Runtime>();
  #memory: Memory | undefined;

  async createWorld(options: Pick<WorldOptions, "seed" | "maxDelta" | "maxParticles"> = {}): Promise<World> {
    const settings = readOptions(options);
    const kernel = await Kernel.create(1, () => (this.#memory ??= Memory.create()));
    return new World(kernel, settings, this.#siblings);
  }
}
