import { compileEffect, type CompiledLayer } from "../compiler/layer.js";
import type { SharedBehavior } from "../compiler/variant.js";
import type { CheckedEffect } from "../format/read.js";

/** An effect that a world has checked and compiled. */
export class LoadedEffect {
  readonly name: string | undefined;
  /** The file's `meta`, as it was given. */
  readonly meta: unknown;
  /** @internal */
  readonly checked: CheckedEffect;
  /** @internal The longest of its layers'. */
  readonly prewarm: number;
  readonly #fixedStep: number;
  readonly #variants = new Map<number, CompiledLayer[]>();
  #shared: readonly SharedBehavior[] = [];

  /** @internal */
  constructor(checked: CheckedEffect, fixedStep: number) {
    this.name = checked.name;
    this.meta = checked.meta;
    this.checked = checked;
    this.prewarm = Math.max(...checked.layers.map(({ prewarm }) => prewarm));
    this.#fixedStep = fixedStep;
  }

  /** @internal */
  compiled(needs: number, shared: readonly SharedBehavior[]): CompiledLayer[] {
    if (shared !== this.#shared) this.#variants.clear();
    this.#shared = shared;
    const layers =
      this.#variants.get(needs) ?? compileEffect(this.checked, { needs, shared, fixedStep: this.#fixedStep });
    this.#variants.set(needs, layers);
    return layers;
  }
}
