import { EffectError, pathTo } from "../../format/error.js";
import type { Effect } from "../../format/generated/public.js";
import { readEffect, type CheckedEffect } from "../../format/read.js";
import { Buffer, BYTES, COLLISION, DEATH, Emitter, Event, World } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import type { DrawBatch, DrawView } from "../draw/batch.js";
import { Viewing } from "../draw/viewing.js";
import { CompiledEffect, longestPrewarm } from "./compiled.js";
import { Environment } from "./environment.js";
import { Holds } from "./holds.js";
import { Library } from "./library.js";
import { Outbox, type Listeners } from "./listeners.js";
import { isTooMuchWork, TOO_MUCH_WORK } from "./replay-work.js";
import { Rest } from "./rest.js";
import { Row } from "./row.js";
import type { Scripts } from "./script-runner.js";
import type { Settings } from "./settings.js";
import { Sleep } from "./sleep.js";
import { Sources, type Lineage } from "./sources.js";
import { Surfaces } from "./surfaces.js";
import { EffectSystem } from "./system.js";

/** An emitter, as the runtime sees it. */
export interface Player {
  /** Of what was given to `play` and, for a loaded effect, of what was given to `load`. */
  readonly lineages: readonly Lineage<Player>[];
  /** Only its row leads to the kernel, so an emitter that is kept does not keep a disposed world's memory. */
  effect: CompiledEffect;
  readonly settings: Settings;
  readonly listeners: Listeners;
  /** Undefined once it has finished. */
  row: Row | undefined;
}

export function isUnloaded({ lineages }: Player): boolean {
  return lineages.some((lineage) => lineage.isUnloaded);
}

/**
 * Moves an emitter with what it follows, until it returns false. `isStarting` says that births are about to begin, and
 * `isUpdate` that the world is calling all its guides.
 */
export type Guide = (isStarting: boolean, isUpdate?: boolean) => boolean;

function runGuide(guide: Guide, _: Guide, guides: Set<Guide>): void {
  if (!guide(false, true)) guides.delete(guide);
}

/** So that an emitter which is moved in each frame of a long pause does not cost a prewarm in each. */
const MOST_EARLY_REPEATS = 4;

/** All that is playing in one world. */
export class Runtime {
  readonly kernel: Kernel;
  readonly viewing: Viewing;
  readonly sleep: Sleep<Player>;
  readonly rest: Rest;
  readonly scripts: Scripts;
  readonly environment: Environment;
  readonly library: Library;
  readonly holds: Holds;
  readonly surfaces: Surfaces<Player>;
  readonly sources = new Sources<Player>();
  readonly outbox = new Outbox();
  /** The sum of all shifts. */
  readonly origin = { x: 0, y: 0, z: 0 };
  /** They move and start emitters at the start of each update, in the order of their coming, until they return false. */
  readonly guides = new Set<Guide>();
  /** Under reduced motion, where no effect reacts to the pointer. */
  isStill = false;
  /** Calls of `update` so far. */
  updates = 0;
  /** Whether the guides are at work. What they change is drawn with the update that they serve. */
  isGuiding = false;
  /** The seconds that those were given, before `timeScale`. */
  time = 0;
  /** Those with emitters, in the order in which they began to play. */
  readonly #systems: EffectSystem[] = [];
  /** By the address of their rows. */
  readonly #players = new Map<number, Player>();
  /** Of those, the ones whose time stands still. */
  readonly #frozen = new Set<Player>();
  /** And the ones whose settings may have changed between their prewarm and their first update. */
  readonly #stale = new Set<Player>();
  /** And the ones that may still be as their prewarm left them, in surroundings that have not changed since. */
  readonly #prewarmed = new Set<Player>();

  readonly #isCalm = (): boolean => {
    if (this.#players.size === 0 || this.guides.size > 0 || !this.sleep.isEmpty) return false;
    for (const { row, settings } of this.#players.values())
      if (row && !settings.isFrozen && (row.isEmitting || row.isFading || row.isDraining)) return false;
    for (const { split } of this.environment.members) if (split.changesWithTime) return false;
    return true;
  };

  /** All the runtimes in its memory, if it shares that. */
  readonly #siblings: Set<Runtime> | undefined;

  constructor(kernel: Kernel, scripts: Scripts, siblings?: Set<Runtime>) {
    this.#siblings = siblings?.add(this);
    this.kernel = kernel;
    this.scripts = scripts;
    this.rest = new Rest(kernel);
    this.viewing = new Viewing(kernel);
    this.sleep = new Sleep(
      kernel.memory,
      (player) => this.kill(player),
      (player) => this.noteFrozen(player),
    );
    this.environment = new Environment(kernel);
    this.surfaces = new Surfaces(kernel, (player) => this.noteChange(player));
    this.library = new Library((effect) => {
      this.environment.cover(effect.checked.dimensions);
      return new EffectSystem(kernel, effect, scripts);
    });
    this.holds = new Holds(this.library);
  }

  /** Whether an update would change nothing and call nobody. */
  get isIdle(): boolean {
    return (this.#players.size === this.#frozen.size || this.rest.isReached) && this.outbox.isEmpty;
  }

  get readsPointer(): boolean {
    if (this.isStill) return false;
    for (const { effect } of this.#systems) if (effect.readsPointer) return true;
    for (const { split } of this.environment.members) if (split.readsPointer) return true;
    return false;
  }

  get players(): Iterable<Player> {
    return this.#players.values();
  }

  /** Checks an effect, and compiles it unless an equal one is installed. */
  load(source: Effect | string): { checked: CheckedEffect; compiled: CompiledEffect } {
    const checked = readEffect(
      source,
      this.scripts.defined.map(({ format }) => format),
    );
    if (this.isTooMuchWork(checked, 0)) {
      const longest = checked.layers.findIndex(({ prewarm }) => prewarm === longestPrewarm(checked));
      throw new EffectError(pathTo(checked.layerPaths[longest], "prewarm"), TOO_MUCH_WORK);
    }
    const system = this.library.systemOf(checked, () => this.#compile(checked));
    this.library.addSpelling(system, source);
    return { checked, compiled: system.effect };
  }

  /** Gives a player that has none a row. */
  admit(player: Player): Row {
    if (isUnloaded(player)) throw new Error("This effect was unloaded. Load it again, and play that.");
    const system = this.library.systemFor(player.effect);
    if (system.effect !== player.effect) {
      player.settings.reorderParams(player.effect.checked.params, system.effect.checked.params);
      player.effect = system.effect;
    }
    const row = (player.row = new Row(system, player.settings, this.origin));
    if (player.settings.velocityGivenAt === this.updates) row.applyVelocity();
    if (system.emitterCount++ === 0) {
      this.#systems.push(system);
      this.library.noteBusy(system);
      this.kernel.exports.linkPrograms(system.address);
    }
    this.#players.set(row.address, player);
    for (const { players } of player.lineages) players.add(player);
    this.sleep.note(player);
    this.noteFrozen(player);
    try {
      this.surfaces.revive(player);
    } catch (error) {
      this.finishIfDone(player);
      throw error;
    }
    return row;
  }

  noteFrozen(player: Player): void {
    const { isFrozen, restraint } = player.settings;
    if (player.row && (isFrozen || restraint === "still" || this.sleep.isDormant(player)))
      this.#frozen.add(player);
    else this.#frozen.delete(player);
  }

  /** Whether the effect's file shows that its prewarm and this many seconds more are too much. */
  isTooMuchWork(checked: CheckedEffect, seconds: number): boolean {
    const { memory, world } = this.kernel;
    return isTooMuchWork(
      checked.layers,
      longestPrewarm(checked) + seconds,
      memory.double(world + World.fixedStep),
      memory.int(world + World.budget),
    );
  }

  /** For a player with a row. One that turns out to be too much work is killed. */
  replay(player: Player, seconds: number, what: string, repeats = 0): void {
    if (!player.row?.replay(seconds, repeats)) {
      this.kill(player);
      throw new RangeError(`${what}: ${TOO_MUCH_WORK}`);
    }
    if (player.row.replayed) this.#prewarmed.add(player);
    this.finishIfDone(player);
  }

  /** After a change of a setting that a prewarm depends on. Any number of them cost one more prewarm, later. */
  noteChange(player: Player): void {
    if (player.row?.replayed && player.row.isFresh) this.#stale.add(player);
  }

  /** Likewise for all that it concerns, when a world behaviour comes or goes, or the viewport has another size. */
  noteSurroundings(change: "behaviors" | "view"): void {
    for (const player of this.#prewarmed) {
      const { row, settings, effect } = player;
      if (row?.replayed && row.isFresh) {
        if (!(change === "view" ? effect.readsView : settings.isExposed)) continue;
        row.replayed.hasOtherSurroundings = true;
        this.#stale.add(player);
      }
      this.#prewarmed.delete(player);
    }
  }

  /** Gives a player the particles that it would have if it had been played with its present settings. */
  refresh(player: Player): void {
    const { row } = player;
    if (!this.#stale.delete(player) || !row?.replayed || !row.isReplayStale) return;
    const { isEmitting, replayed } = row;
    this.replay(player, replayed.seconds, "prewarm", replayed.repeats + 1);
    if (!isEmitting) player.row?.stop();
  }

  /** Before the world is seen or changed or, with `isAdvancing`, before time passes in it. */
  refreshAll(isAdvancing = false): void {
    if (this.#stale.size === 0) return;
    for (const player of this.#stale) {
      const repeats = player.row?.replayed?.repeats ?? 0;
      if (repeats < MOST_EARLY_REPEATS || (isAdvancing && !player.settings.isFrozen)) this.refresh(player);
    }
  }

  kill(player: Player): void {
    player.row?.removeParticles();
    player.row?.stop();
    this.finishIfDone(player);
  }

  /** Kills what was played from a source, and frees the effects that this leaves without emitters. */
  unload(source: object | string, effect: CompiledEffect | undefined): void {
    this.holds.release(source);
    for (const player of this.sources.unload(source)) {
      this.kill(player);
      this.library.evictIfIdle(player.effect);
    }
    if (effect) this.library.evictIfIdle(effect);
  }

  shift(x: number, y: number, z: number): void {
    const { origin, kernel } = this;
    this.refreshAll();
    kernel.memory.f32.set(
      [(origin.x += x), (origin.y += y), (origin.z += z)],
      (kernel.world + World.origin) >> 2,
    );
    kernel.exports.shift(x, y, z);
    for (const member of this.environment.members) member.shift(x, y, z);
    this.outbox.shift(x, y, z);
  }

  runGuides(): void {
    if (this.guides.size === 0) return;
    this.isGuiding = true;
    try {
      this.guides.forEach(runGuide);
    } finally {
      this.isGuiding = false;
    }
  }

  /** Takes the steps for the time that the kernel's world holds as requested. */
  advance(): void {
    const { exports, memory, world } = this.kernel;
    this.runGuides();
    this.surfaces.poseAll();
    this.refreshAll(
      memory.f64[(world + World.requested) >> 3] * memory.f64[(world + World.timeScale) >> 3] > 0,
    );
    if (this.sleep.isEmpty) exports.update();
    else this.#updateWithSleepers();
    this.updates++;
    this.collectEvents();
    for (let row = memory.int(world + World.settled); row !== 0;) {
      const next = memory.int(row + Emitter.nextSettled);
      memory.setFlag(row + Emitter.isSettled, false);
      this.finishIfDone(this.#players.get(row) as Player);
      row = next;
    }
    memory.setInt(world + World.settled, 0);
    this.sleep.endOverdue();
    this.rest.review(this.#systems, this.#isCalm);
  }

  /** Must come before any emitter finishes, while the rows that events point to are still their emitters'. */
  collectEvents(): void {
    const { memory, world } = this.kernel;
    const queue = memory.int(world + World.queue);
    const count = memory.int(queue + Buffer.count);
    for (let index = 0; index < count; index++)
      this.#post(memory.int(queue + Buffer.data) + index * BYTES.Event);
    memory.setInt(queue + Buffer.count, 0);
  }

  /** Finishes an emitter that has no particles, no trails and no births to come. */
  finishIfDone(player: Player): void {
    const { row } = player;
    if (!row || row.count > 0 || row.isDraining || row.isEmitting) return;
    const { system } = row;
    this.#players.delete(row.address);
    this.surfaces.release(player);
    row.free();
    player.row = undefined;
    for (const { players } of player.lineages) players.delete(player);
    this.#stale.delete(player);
    this.#prewarmed.delete(player);
    this.sleep.note(player);
    this.noteFrozen(player);
    this.outbox.post(player.listeners, "complete");
    if (--system.emitterCount > 0) return;
    this.#systems.splice(this.#systems.indexOf(system), 1);
    this.library.noteIdle(system);
  }

  batches(view: DrawView | undefined): readonly DrawBatch[] {
    const { viewing, sleep } = this;
    this.refreshAll();
    viewing.begin(view);
    if (view) {
      view.arrange?.(viewing);
      sleep.look(view);
      sleep.hideFar(viewing.hide);
    }
    return viewing.batches(this.#systems, view, this);
  }

  dispose(): void {
    this.holds.release();
    if (this.#siblings?.delete(this)) this.#freeAll();
    for (const player of this.#players.values()) player.row = undefined;
    for (const member of this.environment.members) member.rows = [];
    this.outbox.clear();
    this.kernel.workers?.stop();
  }

  #compile(checked: CheckedEffect): CompiledEffect {
    for (const sibling of this.#siblings ?? []) {
      const known = sibling.library.find(checked.document);
      if (known) return known.effect;
    }
    return new CompiledEffect(checked, this.kernel.memory.double(this.kernel.world + World.fixedStep));
  }

  /** For a memory that outlives the world. */
  #freeAll(): void {
    for (const player of this.#players.values()) this.kill(player);
    this.library.clear();
    this.environment.clear();
    this.kernel.exports.freeWorld();
  }

  #updateWithSleepers(): void {
    const { exports, memory, world } = this.kernel;
    const before = memory.f64[(world + World.time) >> 3];
    this.sleep.lull();
    exports.update();
    this.sleep.pass(memory.f64[(world + World.time) >> 3] - before);
  }

  #post(event: number): void {
    const { f32, i32, u8 } = this.kernel.memory;
    const { effect, listeners } = this.#players.get(i32[(event + Event.emitter) >> 2]) as Player;
    const kind = u8[event + Event.kind];
    const index = u8[event + Event.layer];
    const position = (event + Event.position) >> 2;
    const velocity = (event + Event.arriving) >> 2;
    const normal = (event + Event.normal) >> 2;
    this.outbox.post(listeners, kind === DEATH ? "death" : kind === COLLISION ? "collision" : "collect", {
      x: f32[position],
      y: f32[position + 1],
      z: f32[position + 2],
      vx: f32[velocity],
      vy: f32[velocity + 1],
      vz: f32[velocity + 2],
      nx: f32[normal] + 0,
      ny: f32[normal + 1] + 0,
      nz: f32[normal + 2] + 0,
      layer: effect.checked.layers[index].name ?? index,
    });
  }
}
