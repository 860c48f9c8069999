// Equal effects share a system, so `unload` goes by what each emitter was played from, and not by that.

/** An effect's object or JSON text, or the result of `load`. */
export type Source = object | string;

/** All that is played from one source until it is unloaded. */
export interface Lineage<Player> {
  readonly source: Source;
  /** Those that have not finished. */
  readonly players: Set<Player>;
  isUnloaded: boolean;
}

/** Keeps a lineage for as long as one of its emitters is kept, finished or not. */
export class Sources<Player> {
  readonly #objects = new WeakMap<object, Lineage<Player>>();
  readonly #texts = new Map<string, WeakRef<Lineage<Player>>>();
  readonly #registry = new FinalizationRegistry<string>((text) => {
    if (!this.#find(text)) this.#texts.delete(text);
  });

  lineageOf(source: Source): Lineage<Player> {
    const known = this.#find(source);
    if (known && !known.isUnloaded) return known;
    const lineage = { source, players: new Set<Player>(), isUnloaded: false };
    if (typeof source === "object") this.#objects.set(source, lineage);
    else {
      this.#texts.set(source, new WeakRef(lineage));
      this.#registry.register(lineage, source);
    }
    return lineage;
  }

  /** Gives the players to kill. */
  unload(source: Source): Player[] {
    const lineage = this.#find(source);
    if (!lineage) return [];
    lineage.isUnloaded = true;
    return [...lineage.players];
  }

  #find(source: Source): Lineage<Player> | undefined {
    return typeof source === "object" ? this.#objects.get(source) : this.#texts.get(source)?.deref();
  }
}
