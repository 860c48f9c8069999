import type { CheckedEffect } from "../format/read.js";

/** An effect that a world has checked and compiled. Later edits to its object do not change it. */
export class LoadedEffect {
  readonly name: string | undefined;
  /** The file's `meta`, as it was given. */
  readonly meta: unknown;

  /** @internal */
  constructor({ name, meta }: CheckedEffect) {
    this.name = name;
    this.meta = meta;
  }
}
