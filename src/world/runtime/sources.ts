// Equal effects share a system, so `unload` goes by what each emitter was played from, and not by that.

/** An effect's object or JSON text, or the result of `load`. */
export type Source = object | string;

export interface Sourced {
  /** The one that was given to `play` and, for a loaded effect, the one that was given to `load`. */
  readonly sources: readonly Source[];
  /** `Sources.unloads` when it was played. */
  readonly playedAt: number;
}

export class Sources<Player extends Sourced> {
  /** The calls to `unload` so far. */
  unloads = 0;
  /** The players of each source that have not finished. */
  readonly #players = new Map<Source, Set<Player>>();
  readonly #unloadedAt = new WeakMap<object, number>();
  readonly #unloaded = new WeakSet<Player>();

  add(player: Player): void {
    for (const source of player.sources)
      this.#players.set(source, (this.#players.get(source) ?? new Set<Player>()).add(player));
  }

  delete(player: Player): void {
    for (const source of player.sources) {
      const players = this.#players.get(source);
      if (players?.delete(player) && players.size === 0) this.#players.delete(source);
    }
  }

  /** Gives the players to kill. */
  unload(source: Source): Player[] {
    const players = [...(this.#players.get(source) ?? [])];
    if (typeof source === "object") this.#unloadedAt.set(source, ++this.unloads);
    else for (const player of players) this.#unloaded.add(player);
    return players;
  }

  isUnloaded(player: Player): boolean {
    const { sources, playedAt } = player;
    return (
      this.#unloaded.has(player) ||
      sources.some((source) => (this.#unloadedAt.get(source as object) ?? 0) > playedAt)
    );
  }
}
