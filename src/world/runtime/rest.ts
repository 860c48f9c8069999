// Tells when particles that live for ever have stopped, so that a loop may sleep although they are playing.
import { expressionsIn } from "../../format/expression/expression.js";
import type { CheckedEffect, CheckedLayer } from "../../format/read.js";
import { frameCount } from "../../format/rules.js";
import { readsAny } from "../../compiler/shifts.js";
import { Pool, World } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";

/** Whether the expressions in a part of an effect may give another value in the next step, all else being equal. */
export function changesWithTime(part: unknown): boolean {
  return expressionsIn(part).some(({ source }) => /\b(time|age|dt|random)\b/.test(source));
}

/** Whether a particle of this layer that has no velocity looks the same for ever. */
export function mayRest(layer: CheckedLayer): boolean {
  const { behaviors, onUpdate, onPixel, killWhen, offset, light, links, render, sprite } = layer;
  return (
    layer.life === "forever" &&
    layer.spin === 0 &&
    !layer.energy &&
    layer.scripts.length === 0 &&
    !layer.subEmitters.some(({ rate }) => rate) &&
    (frameCount(sprite) === 1 || !sprite.fps) &&
    !sprite.scroll &&
    !changesWithTime([behaviors, onUpdate, onPixel, killWhen, offset, light, links, render, sprite.tile]) &&
    !readsAny(
      onUpdate,
      onUpdate.map(({ target }) => target),
    )
  );
}

/** An effect that has emitters. */
interface Playing {
  readonly pools: readonly number[];
  readonly effect: { readonly checked: CheckedEffect; readonly mayRest: readonly boolean[] };
}

export class Rest {
  /** Whether the last update changed nothing that is drawn, and the next would not either. */
  isReached = false;
  readonly #kernel: Kernel;
  /** The world's time since which nothing has moved, or infinity. */
  #since = Infinity;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  disturb(): void {
    this.isReached = false;
    this.#since = Infinity;
  }

  /** After an update. `isCalm` says whether all but the living particles will stay as it is. */
  review(systems: readonly Playing[], isCalm: () => boolean): void {
    // Only a call can end it, so a world at rest is not searched again.
    if (this.isReached) return;
    const { memory, exports, world } = this.#kernel;
    // The seconds that trails need to catch up.
    let linger = 0;
    for (let index = 0; index < systems.length; index++) {
      const { pools, effect } = systems[index];
      for (let layer = 0; layer < pools.length; layer++) {
        if (memory.int(pools[layer] + Pool.count) === 0) continue;
        if (!effect.mayRest[layer] || !exports.isStill(pools[layer])) return this.disturb();
        linger = Math.max(linger, effect.checked.layers[layer].trail?.duration ?? 0);
      }
    }
    if (!isCalm()) return this.disturb();
    // One still moment may be the top of a throw, so rest takes two.
    const time = memory.double(world + World.time);
    this.#since = Math.min(this.#since, time);
    this.isReached = time > this.#since + linger;
  }
}
