// Emitters beyond their `cullDistance` stand still, and catch up when a view comes near again.
import { Emitter, LONGEST_FADE } from "../../kernel/generated/abi.js";
import type { Memory } from "../../kernel/memory.js";
import type { DrawView } from "../draw/batch.js";
import { ViewDistance } from "../draw/view-distance.js";
import type { Replay } from "./replay.js";
import type { Row } from "./row.js";
import type { Settings } from "./settings.js";

/** One that is awake stays so up to this many times its distance, so that it does not flicker at the limit. */
const HYSTERESIS = 1.05;
/** The most seconds that an endless emitter plays when it wakes. */
export const LONGEST_SETTLING = 10;

/** What sleep needs of an emitter. */
export interface Sleeper {
  row: Row | undefined;
  readonly settings: Settings;
}

class Watch<Player> {
  readonly player: Player;
  /** Whether a view has been near it since the last update. */
  isNear = true;
  /** The seconds of its own that it has slept, and after how many it would have ended. */
  owed = 0;
  end = 0;
  /** Its settings when it fell asleep, if it was in its steady state. */
  steady: Replay | undefined;

  constructor(player: Player) {
    this.player = player;
  }
}

/** Infinity if it goes on until it is stopped, and NaN if it ends at a time that only playing would tell. */
export function timeLeftOf(row: Row): number {
  const { births, particles, hasImmortals } = row.system.effect.lifetime;
  if (row.isEmitting ? births === Infinity || hasImmortals : hasImmortals && !row.isFading) return Infinity;
  return (row.isEmitting ? births : 0) + particles + (hasImmortals ? LONGEST_FADE : 0);
}

/** The seconds that an endless emitter of this age needs to reach its steady state. */
export function settlingOf(row: Row, age: number): number {
  const { opening, particles, hasImmortals } = row.system.effect.lifetime;
  const lives = particles < LONGEST_SETTLING && !hasImmortals ? particles : LONGEST_SETTLING;
  return Math.max(opening - age, 0) + lives;
}

export class Sleep<Player extends Sleeper> {
  readonly #memory: Memory;
  readonly #end: (player: Player) => void;
  readonly #onChange: (player: Player) => void;
  readonly #watches: Watch<Player>[] = [];
  readonly #indices = new Map<Player, number>();
  readonly #distance = new ViewDistance();
  #hasLooked = false;

  /** `end` kills an emitter, and `onChange` is told when one falls asleep or wakes. */
  constructor(memory: Memory, end: (player: Player) => void, onChange: (player: Player) => void) {
    this.#onChange = onChange;
    this.#memory = memory;
    this.#end = end;
  }

  /** After it has got or lost its row. */
  note(player: Player): void {
    const index = this.#indices.get(player);
    if (player.row && player.settings.cullDistance < Infinity) {
      if (index === undefined) this.#indices.set(player, this.#watches.push(new Watch(player)) - 1);
    } else if (index !== undefined) {
      const last = this.#watches.pop() as Watch<Player>;
      if (last.player !== player) this.#indices.set((this.#watches[index] = last).player, index);
      this.#indices.delete(player);
      player.settings.isAsleep = false;
    }
  }

  /** Wakes those that are near a view. */
  look(view: DrawView): void {
    if (this.#watches.length === 0) return;
    this.#hasLooked = true;
    this.#distance.set(view);
    for (let index = 0; index < this.#watches.length; index++) {
      const watch = this.#watches[index];
      if (this.#isFar(watch)) continue;
      watch.isNear = true;
      this.wake(watch.player);
    }
  }

  /** Has the view that was last looked with leave the others out. */
  hideFar(hide: (row: Row) => void): void {
    for (let index = 0; index < this.#watches.length; index++)
      if (this.#isFar(this.#watches[index])) hide(this.#watches[index].player.row as Row);
  }

  /** Before an update. Those that no view since the last one was near fall asleep. */
  lull(): void {
    for (let index = 0; this.#hasLooked && index < this.#watches.length; index++) {
      const watch = this.#watches[index];
      if (!watch.isNear && !watch.player.settings.isAsleep) this.#putToSleep(watch);
      watch.isNear = false;
    }
    this.#hasLooked = false;
  }

  /** After an update that took these seconds of the world's time. */
  pass(seconds: number): void {
    for (let index = 0; index < this.#watches.length; index++) {
      const watch = this.#watches[index];
      const { isAsleep, isFrozen, timeScale } = watch.player.settings;
      if (isAsleep && !isFrozen) watch.owed += seconds * timeScale;
    }
  }

  /** Whether it sleeps, and no time that passes would end it. */
  isDormant(player: Player): boolean {
    return player.settings.isAsleep && this.#watches[this.#indices.get(player) as number].end === Infinity;
  }

  /** No update will count the time of a loop's rest, so the dormant are owed all that they can use. */
  noteRest(): void {
    for (const watch of this.#watches)
      if (this.isDormant(watch.player) && !watch.player.settings.isFrozen) watch.owed = Number.MAX_VALUE;
  }

  /** Ends those that would have finished by now. */
  endOverdue(): void {
    for (let index = this.#watches.length - 1; index >= 0; index--) {
      const watch = this.#watches[index];
      if (watch.player.settings.isAsleep && watch.owed >= watch.end) this.#end(watch.player);
    }
  }

  get isEmpty(): boolean {
    return this.#watches.length === 0;
  }

  /** If that uses up its last particle, it finishes with the next update. */
  wake(player: Player): void {
    const { row, settings } = player;
    if (!row || !settings.isAsleep) return;
    const { owed, end, steady } = this.#watches[this.#indices.get(player) as number];
    const settling = steady && row.isAsIn(steady) ? 0 : Math.min(settlingOf(row, row.age), LONGEST_SETTLING);
    const seconds = end < Infinity ? owed : Math.min(owed, settling);
    settings.isAsleep = false;
    row.retime();
    this.#onChange(player);
    if (seconds > 0) row.fastForward(seconds);
  }

  #isFar({ player: { row, settings } }: Watch<Player>): boolean {
    const limit = settings.cullDistance * (settings.isAsleep ? 1 : HYSTERESIS);
    const at = ((row as Row).address + Emitter.targetPosition) >> 2;
    return this.#distance.squaredTo(this.#memory.f32, at) > limit * limit;
  }

  #putToSleep(watch: Watch<Player>): void {
    const row = watch.player.row as Row;
    watch.end = timeLeftOf(row);
    if (Number.isNaN(watch.end) || watch.player.settings.restraint === "still") return;
    watch.owed = 0;
    watch.steady = row.age >= settlingOf(row, 0) ? row.snapshot() : undefined;
    watch.player.settings.isAsleep = true;
    row.retime();
    this.#onChange(watch.player);
  }
}
