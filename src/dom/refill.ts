import type { Effect, Layer } from "../format/generated/public.js";
import type { View } from "./view.js";

/** A side must change by this factor. A phone's address bar changes the height by less. */
const LEAST_CHANGE = 1.2;
/** Milliseconds without a resize, so that a drag of the window costs one prewarm. */
const PAUSE = 150;

/** Whether it opens in a steady state that depends on the size of its box. */
export function fillsView(effect: Effect): boolean {
  const layers = ("layers" in effect ? effect.layers : [effect]) as Layer[];
  return layers.some(
    (layer) => layer.prewarm && layer.emit?.rate && /\bview(Width|Height)\b/.test(JSON.stringify(layer)),
  );
}

/** Calls `restart` when a box has another size, which slow particles would take many seconds to fill. */
export class Refill {
  readonly #view: View;
  readonly #restart: () => void;
  #filled: number[] | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(view: View, restart: () => void) {
    this.#view = view;
    this.#restart = restart;
  }

  /** Call it at the start, and after each resize. */
  check(): void {
    const { size, scheduler } = this.#view;
    this.cancel();
    if (!size.visible) return;
    const sides = [size.width, size.height];
    const filled = (this.#filled ??= sides);
    if (sides.every((side, axis) => Math.max(side / filled[axis], filled[axis] / side) < LEAST_CHANGE))
      return;
    this.#timer = setTimeout(() => {
      this.#filled = sides;
      // A still follows its box by itself.
      if (!scheduler.isFrozen) this.#restart();
    }, PAUSE);
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }
}
