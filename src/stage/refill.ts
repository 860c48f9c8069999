import { isObject } from "../format/check.js";
import { VIEW_SIZE } from "../format/expression/vocabulary.js";
import type { CheckedEffect } from "../format/read.js";
import type { World } from "../world/world.js";
import type { CanvasSize } from "./canvas-size.js";
import type { FrameScheduler } from "./scheduler.js";

/** A side must change by this factor. A phone's address bar changes the height by less. */
const LEAST_CHANGE = 1.2;
/** Milliseconds without a resize, so that a drag of the window costs one prewarm. */
const PAUSE = 150;

/** Whether it opens in a steady state that depends on the size of its box. An imported config has its own rule for that. */
function fillsView({ layers, meta }: CheckedEffect): boolean {
  return (
    !(isObject(meta) && meta.page) &&
    layers.some(
      ({ prewarm, emit, names }) => prewarm && emit.rate && VIEW_SIZE.some((name) => names.has(name)),
    )
  );
}

/** Prewarms effects again when their box has another size, which slow particles would take many seconds to fill. */
export class Refill {
  readonly #world: World;
  readonly #size: CanvasSize;
  readonly #scheduler: FrameScheduler;
  #filled: number[] | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(world: World, size: CanvasSize, scheduler: FrameScheduler) {
    this.#world = world;
    this.#size = size;
    this.#scheduler = scheduler;
    this.check();
  }

  /** Call it after each resize. */
  check(): void {
    const { visible, width, height } = this.#size;
    this.cancel();
    if (!visible) return;
    const sides = [width, height];
    const filled = (this.#filled ??= sides);
    if (sides.every((side, axis) => Math.max(side / filled[axis], filled[axis] / side) < LEAST_CHANGE))
      return;
    this.#timer = setTimeout(() => {
      this.#filled = sides;
      this.#refill();
    }, PAUSE);
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }

  #refill(): void {
    // A still follows its box by itself, and a program that runs its own loop has its own timeline.
    if (this.#scheduler.isFrozen || !this.#scheduler.isStarted) return;
    const { runtime } = this.#world;
    for (const player of runtime.players) {
      if (!player.row?.isEmitting || !fillsView(player.effect.checked)) continue;
      runtime.sleep.wake(player);
      runtime.replay(player, 0, "prewarm");
      this.#scheduler.wake();
    }
  }
}
