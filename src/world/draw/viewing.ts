import { MOST_LIGHTS, Viewer } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import { refuse } from "../arguments.js";
import type { DrawBatch, DrawLights, DrawView, Writable } from "./batch.js";
import { isSolid } from "./style.js";
import type { LayerBatches } from "./layer-batches.js";

/** What is blended writes no depth, so a solid mesh that came after it would cover it even from behind. */
function comesBefore(a: DrawBatch, b: DrawBatch): boolean {
  return a.style.order === b.style.order ? isSolid(a) && !isSolid(b) : a.style.order < b.style.order;
}

/** Stable, in place, and one pass over a list that is already in order. */
function sortByOrder(batches: DrawBatch[]): void {
  for (let next = 1; next < batches.length; next++) {
    const batch = batches[next];
    let index = next;
    for (; index > 0 && comesBefore(batch, batches[index - 1]); index--) batches[index] = batches[index - 1];
    batches[index] = batch;
  }
}

/** What a renderer sees of a world: its batches and its lights. */
export class Viewing {
  readonly #kernel: Kernel;
  readonly #viewer: number;
  /** Their positions, then their colours. */
  readonly #lightsAt: number;
  readonly #batches: DrawBatch[] = [];
  readonly #lights: Writable<DrawLights> = {
    count: 0,
    places: new Float32Array(MOST_LIGHTS * 4),
    colors: new Float32Array(MOST_LIGHTS * 3),
  };

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    this.#viewer = kernel.exports.viewerAddress();
    this.#lightsAt = kernel.exports.allocate(MOST_LIGHTS * 28) || kernel.refuse("a world");
    kernel.memory.setInt(this.#viewer + Viewer.lightPositions, this.#lightsAt);
    kernel.memory.setInt(this.#viewer + Viewer.lightColors, this.#lightsAt + MOST_LIGHTS * 16);
  }

  get lights(): DrawLights {
    return this.#lights;
  }

  batches(
    systems: readonly { drawn: readonly LayerBatches[] }[],
    view: DrawView | undefined,
  ): readonly DrawBatch[] {
    const { memory } = this.#kernel;
    if (view !== undefined) {
      this.#setMatrix("view", view?.view, Viewer.view0);
      this.#setMatrix("projection", view.projection, Viewer.projection0);
    }
    memory.setFlag(this.#viewer + Viewer.isLooking, view !== undefined);
    this.#kernel.exports.present();
    let count = 0;
    for (let index = 0; index < systems.length; index++) {
      const { drawn } = systems[index];
      for (let layer = 0; layer < drawn.length; layer++) count = drawn[layer].list(this.#batches, count);
    }
    this.#batches.length = count;
    sortByOrder(this.#batches);
    this.#copyLights();
    return this.#batches;
  }

  #setMatrix(name: string, matrix: ArrayLike<number>, field: number): void {
    if (matrix?.length !== 16) refuse(name, "a matrix of 16 numbers", matrix);
    this.#kernel.memory.f32.set(matrix, (this.#viewer + field) >> 2);
  }

  /** A copy, because a renderer may keep the arrays while the memory grows. */
  #copyLights(): void {
    const { f32 } = this.#kernel.memory;
    const { places, colors } = this.#lights;
    const count = this.#kernel.memory.int(this.#viewer + Viewer.lightCount);
    if (count === 0 && this.#lights.count === 0) return;
    const first = this.#lightsAt >> 2;
    for (let at = 0; at < places.length; at++) places[at] = at < count * 4 ? f32[first + at] : 0;
    for (let at = 0; at < colors.length; at++)
      colors[at] = at < count * 3 ? f32[first + places.length + at] : 0;
    this.#lights.count = count;
  }
}
