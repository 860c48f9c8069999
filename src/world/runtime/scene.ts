import type { SharedBehavior } from "../../compiler/variant.js";
import { MOST_QUEUED_EVENTS } from "../../format/limits.js";
import { BYTES, Emitter, Event, Events, World } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import type { DrawBatch, DrawView } from "../draw/batch.js";
import { EVENT_KINDS, EventList } from "./event-list.js";
import { Inspector } from "./inspector.js";
import { Outbox, PARTICLE_EVENTS, type Listeners } from "./listeners.js";
import type { LoadedEffect } from "../loaded.js";
import { isTooMuchWork, TOO_MUCH_WORK } from "./replay-work.js";
import { Row, type Settings } from "./row.js";
import type { Scripts } from "./script-runner.js";
import { EffectSystem } from "./system.js";
import { Viewing } from "../draw/viewing.js";

/** An emitter, as the scene sees it. */
export interface Player {
  readonly effect: LoadedEffect;
  readonly settings: Settings;
  readonly listeners: Listeners;
  /** Undefined once it has finished. */
  row: Row | undefined;
}

/** All that is playing in one world. */
export class Scene {
  readonly kernel: Kernel;
  readonly inspector: Inspector;
  readonly viewing: Viewing;
  readonly scripts: Scripts;
  readonly outbox = new Outbox();
  /** The effects that may be played. */
  readonly loaded = new WeakSet<LoadedEffect>();
  /** They move emitters at the start of each update, until they return false. */
  readonly guides: (() => boolean)[] = [];
  readonly #queue: EventList;
  /** In the order in which their effects began to play. */
  readonly #systems: EffectSystem[] = [];
  /** By the address of their rows. */
  readonly #players = new Map<number, Player>();
  /** Of those, the ones that are paused. */
  readonly #paused = new Set<Player>();
  #shared: readonly SharedBehavior[] = [];

  constructor(kernel: Kernel, scripts: Scripts) {
    this.scripts = scripts;
    this.kernel = kernel;
    this.inspector = new Inspector(kernel);
    this.viewing = new Viewing(kernel);
    this.#queue = new EventList(kernel, MOST_QUEUED_EVENTS);
    kernel.memory.setInt(kernel.world + World.queue, this.#queue.address);
  }

  /** Whether an update would change nothing and call nobody. */
  get isIdle(): boolean {
    return this.#players.size === this.#paused.size && this.outbox.isEmpty;
  }

  get shared(): readonly SharedBehavior[] {
    return this.#shared;
  }

  set shared(shared: readonly SharedBehavior[]) {
    this.#shared = shared;
    for (const system of this.#systems) system.share(shared);
  }

  /** Gives a player that has none a row. */
  admit(player: Player): Row {
    const { effect, settings } = player;
    if (!this.loaded.has(effect))
      throw new Error("This effect was unloaded, or was loaded by another world. Load it in this one.");
    let system = this.#systems.find((candidate) => candidate.effect === effect);
    if (!system) {
      system = new EffectSystem(this.kernel, effect, settings.needs, this.#shared);
      for (const pool of system.pools) pool.attachScripts(this.scripts);
      this.#systems.push(system);
    }
    try {
      player.row = new Row(system, settings);
    } finally {
      this.#freeIfUnused(system);
    }
    this.#players.set(player.row.address, player);
    this.notePause(player);
    return player.row;
  }

  notePause(player: Player): void {
    if (player.row && player.settings.isPaused) this.#paused.add(player);
    else this.#paused.delete(player);
  }

  /** Finishes the emitters that have no particles and no births to come: those that the kernel lists, and this one. */
  settle(player?: Player): void {
    const { memory, world } = this.kernel;
    for (let row = memory.int(world + World.settled); row !== 0;) {
      const next = memory.int(row + Emitter.nextSettled);
      memory.setFlag(row + Emitter.isSettled, false);
      this.#finishIfDone(this.#players.get(row));
      row = next;
    }
    memory.setInt(world + World.settled, 0);
    this.#finishIfDone(player);
  }

  /** Whether the effect's file shows that its prewarm and this many seconds more are too much. */
  isTooMuchWork({ checked, prewarm }: LoadedEffect, seconds: number): boolean {
    const { memory, world } = this.kernel;
    return isTooMuchWork(
      checked.layers,
      prewarm + seconds,
      memory.double(world + World.fixedStep),
      memory.int(world + World.budget),
    );
  }

  /** For a player with a row. One that turns out to be too much work is killed. */
  replay(player: Player, seconds: number, what: string): void {
    if (player.row?.replay(seconds)) return this.settle(player);
    this.kill(player);
    throw new RangeError(`${what}: ${TOO_MUCH_WORK}`);
  }

  kill(player: Player): void {
    player.row?.stop();
    player.row?.removeParticles();
    this.settle(player);
  }

  unload(effect: LoadedEffect): void {
    this.loaded.delete(effect);
    // The last first: its particles tend to be at the end of the pool, where removal moves nothing.
    for (const player of [...this.#players.values()].reverse())
      if (player.effect === effect) this.kill(player);
  }

  /** Takes the steps for the time that the kernel's world holds as requested. */
  advance(): void {
    const { exports } = this.kernel;
    const systems = this.#systems;
    for (let index = this.guides.length - 1; index >= 0; index--) {
      if (!this.guides[index]()) this.guides.splice(index, 1);
    }
    exports.planSteps();
    while (exports.nextStep()) {
      for (let index = 0; index < systems.length; index++) exports.step(systems[index].address);
    }
    this.collectEvents();
    this.settle();
  }

  /** Must come before `settle`, while the rows that events point to are still their emitters'. */
  collectEvents(): void {
    const { memory } = this.kernel;
    const queue = this.#queue.address;
    const count = memory.int(queue + Events.count);
    for (let index = 0; index < count; index++)
      this.#post(memory.int(queue + Events.records) + index * BYTES.Event);
    memory.setInt(queue + Events.count, 0);
  }

  batches(view: DrawView | undefined): readonly DrawBatch[] {
    return this.viewing.batches(this.#systems, view);
  }

  /** Lets go of the kernel, so that emitters which the user still holds do not keep its memory alive. */
  dispose(): void {
    for (const player of this.#players.values()) player.row = undefined;
    this.outbox.clear();
    this.kernel.crew?.stop();
  }

  #post(event: number): void {
    const { memory } = this.kernel;
    const { effect, listeners } = this.#players.get(memory.int(event + Event.emitter)) as Player;
    const kind = memory.u16[(event + Event.kind) >> 1];
    const index = memory.u16[(event + Event.layer) >> 1];
    const [x, y, z] = memory.floats(event + Event.position, 3);
    const [vx, vy, vz] = memory.floats(event + Event.velocity, 3);
    const name = PARTICLE_EVENTS.find((candidate) => EVENT_KINDS[candidate] === kind) ?? "death";
    this.outbox.post(listeners, name, {
      x,
      y,
      z,
      vx,
      vy,
      vz,
      layer: effect.checked.layers[index].name ?? index,
    });
  }

  #finishIfDone(player: Player | undefined): void {
    const row = player?.row;
    if (!player || !row || row.count > 0 || row.isEmitting) return;
    this.#players.delete(row.address);
    row.free();
    player.row = undefined;
    this.notePause(player);
    this.outbox.post(player.listeners, "complete");
    this.#freeIfUnused(row.system);
  }

  #freeIfUnused(system: EffectSystem): void {
    if (system.emitterCount > 0) return;
    system.free();
    this.#systems.splice(this.#systems.indexOf(system), 1);
  }
}

/** How a world and its emitters reach its scene, until the world is disposed of. */
export class SceneHandle {
  scene: Scene | undefined;
  onWake: (() => void) | undefined;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  /** For a call that may change the picture. */
  change(): Scene {
    const scene = this.open();
    this.onWake?.();
    return scene;
  }

  open(): Scene {
    if (!this.scene) throw new Error("This world was disposed of. Create another with createWorld().");
    if (this.scene.scripts.isRunning)
      throw new Error(
        "A script behaviour's hook runs inside a step, so it cannot use the world or its emitters.",
      );
    return this.scene;
  }
}
