import type { DrawBatch } from "../draw/batch.js";
import type { Library } from "./library.js";
import type { Source } from "./sources.js";
import type { EffectSystem } from "./system.js";

/** Keeps an effect installed, so that its batches stay the same objects whether or not it plays. */
export interface Hold {
  readonly batches: readonly DrawBatch[];
  /** Called once, however it ends. */
  onRelease?: () => void;
  release(): void;
}

export class Holds {
  readonly #library: Library;
  readonly #sources = new Map<Hold, readonly Source[]>();

  constructor(library: Library) {
    this.#library = library;
  }

  add(system: EffectSystem, sources: readonly Source[]): Hold {
    const batches: DrawBatch[] = [];
    for (const layer of system.drawn) layer.list(batches, batches.length);
    const hold: Hold = {
      batches,
      release: () => {
        if (!this.#sources.delete(hold)) return;
        this.#library.pin(system, -1);
        hold.onRelease?.();
      },
    };
    this.#library.pin(system, 1);
    this.#sources.set(hold, sources);
    return hold;
  }

  /** Those that came from a source, or all. */
  release(source?: Source): void {
    for (const [hold, sources] of this.#sources)
      if (source === undefined || sources.includes(source)) hold.release();
  }
}
