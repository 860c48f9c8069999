import { REPLAY_STEP } from "../kernel/generated/abi.js";
import type { BatchSource, DrawBatch, DrawLights, DrawSlice, DrawView } from "../world/draw/batch.js";
import type { Replay } from "../world/runtime/replay.js";
import type { Row } from "../world/runtime/row.js";
import type { Player } from "../world/runtime/runtime.js";
import type { Restraint } from "../world/runtime/settings.js";
import { timeLeftOf } from "../world/runtime/sleep.js";
import type { World } from "../world/world.js";
import { settle, settlingTimeOf, type Moment } from "./settle.js";

/** Longer than a light takes to fade in. */
const LIGHT_FADE_SECONDS = 1;

/** What an emitter's still was made from. */
interface Still {
  readonly settings: Replay;
  readonly surroundings: string;
  readonly bursts: number;
  readonly moment: Moment | undefined;
}

/** All that acts on an emitter from outside, as text to compare. */
function surroundingsOf({ runtime, viewport }: World): string {
  const behaviors = Array.from(runtime.environment.members, ({ split }) => [split.structure, split.numbers]);
  return [viewport.width, viewport.height, behaviors].join();
}

/**
 * A world under reduced motion. An emitter that goes on until it is stopped stands still in its steady state, which is
 * played again after any change. One that ends by itself plays on unseen, so that its events still come.
 */
export class StillWorld implements BatchSource {
  /** Set it after any call on the world. */
  isStale = true;
  readonly #world: World;
  readonly #stills = new WeakMap<Row, Still>();
  /** Emitters whose particles could live for ever, and were found to end all the same. */
  readonly #ending = new WeakSet<Row>();
  readonly #restrained = new Set<Player>();

  constructor(world: World) {
    this.#world = world;
    world.runtime.isStill = true;
  }

  get slices(): readonly DrawSlice[] {
    return this.#world.slices;
  }

  get lights(): DrawLights {
    return this.#world.lights;
  }

  batches(view?: DrawView): readonly DrawBatch[] {
    this.refresh();
    // No later frame would finish a fade.
    this.#world.runtime.time += LIGHT_FADE_SECONDS;
    return this.#world.batches(view);
  }

  /** Holds or hides each emitter, and makes the stills that are out of date. */
  refresh(): void {
    if (!this.isStale) return;
    this.isStale = false;
    const { runtime } = this.#world;
    const surroundings = surroundingsOf(this.#world);
    for (const player of this.#restrained) if (!player.row) this.#restrain(player, "none");
    for (const player of runtime.players) {
      // A paused emitter is a still already.
      if (player.settings.isFrozen) this.#restrain(player, "none");
      else this.#restrain(player, this.#stand(player, surroundings) ? "still" : "unseen");
      runtime.finishIfDone(player);
    }
  }

  /** Lets every emitter play on, and be seen. */
  release(): void {
    this.#world.runtime.isStill = false;
    for (const player of this.#restrained) this.#restrain(player, "none");
  }

  #restrain(player: Player, restraint: Restraint): void {
    if (restraint === "none") this.#restrained.delete(player);
    else this.#restrained.add(player);
    if (player.settings.restraint === restraint) return;
    player.settings.restraint = restraint;
    if (!player.row) return;
    player.row.retime();
    player.row.apply();
    this.#world.runtime.noteFrozen(player);
  }

  /** Brings an emitter's still up to date. Returns false if it has none, because it ends by itself. */
  #stand(player: Player, surroundings: string): boolean {
    const { runtime } = this.#world;
    runtime.refresh(player);
    const { row } = player;
    if (!row || timeLeftOf(row) !== Infinity || this.#ending.has(row)) return false;
    const old = this.#stills.get(row);
    const { lifetime, prewarm } = row.system.effect;
    const isRestarted = row.age < prewarm + REPLAY_STEP / 2;
    if (old?.surroundings === surroundings && row.isAsIn(old.settings))
      if (old.bursts === row.bursts && !isRestarted) return true;

    runtime.sleep.wake(player);
    let moment: Moment | undefined;
    // A replay would lose what `burst` has made.
    if (row.bursts > 0 && lifetime.hasImmortals) row.fastForward(settlingTimeOf(row));
    else if (old || row.bursts > 0 || row.age < prewarm + settlingTimeOf(row))
      moment = settle(row, old?.moment);
    if (moment && row.count === 0 && !row.isEmitting) {
      this.#ending.add(row);
      row.replay(0, 0);
      return false;
    }
    this.#stills.set(row, { settings: row.snapshot(), surroundings, bursts: row.bursts, moment });
    return true;
  }
}
