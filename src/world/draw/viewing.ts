import { Batch, BYTES, Emitter, HIDDEN, Slice, Viewer } from "../../kernel/generated/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import { refuse } from "../arguments.js";
import type { DrawBatch, DrawLights, DrawSlice, DrawView, Placeable, SceneOrder } from "./batch.js";
import type { LayerBatches } from "./layer-batches.js";
import { comesBefore } from "./style.js";
import { ViewLights } from "./view-lights.js";

/** Stable, in place, and one pass over a list that is already in order. */
function sortByOrder(batches: DrawBatch[]): void {
  for (let next = 1; next < batches.length; next++) {
    const batch = batches[next];
    let index = next;
    for (; index > 0 && comesBefore(batch, batches[index - 1]); index--) batches[index] = batches[index - 1];
    batches[index] = batch;
  }
}

class ReusedSlice implements DrawSlice {
  batch: DrawBatch;
  first = 0;
  count = 0;
  group = 0;
  followsObstacle = false;
  x = 0.5;
  y = 0.5;
  z = 0.5;

  constructor(batch: DrawBatch) {
    this.batch = batch;
  }
}

/** What a renderer sees of a world: its batches, their slices and its lights. */
export class Viewing implements SceneOrder {
  readonly slices: ReusedSlice[] = [];
  readonly #kernel: Kernel;
  readonly #viewer: number;
  readonly #batches: DrawBatch[] = [];
  /** Every slice that has been made, as the list shrinks and grows. */
  readonly #spare: ReusedSlice[] = [];
  readonly #lights: ViewLights;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    this.#viewer = kernel.exports.viewerAddress();
    this.#lights = new ViewLights(kernel.memory, this.#viewer);
  }

  get lights(): DrawLights {
    return this.#lights.lights;
  }

  /** Takes the view of the next `batches`, and forgets the last one's placements. */
  begin(view: DrawView | undefined): void {
    const { memory } = this.#kernel;
    const viewer = this.#viewer;
    if (view !== undefined) {
      this.#setMatrix("view", view?.view, Viewer.view0);
      this.#setMatrix("projection", view.projection, Viewer.projection0);
    }
    memory.setFlag(viewer + Viewer.isLooking, view !== undefined);
    memory.setFlag(viewer + Viewer.hasPlacements, false);
    // It stays a small integer, and never comes back to the 0 of a new emitter.
    memory.setInt(viewer + Viewer.stamp, (memory.int(viewer + Viewer.stamp) % 0x3fffffff) + 1);
    this.placeOthers(0, 0);
  }

  place({ address }: Placeable, band: number, group: number): void {
    if (!address) return;
    const { i32, u8 } = this.#kernel.memory;
    i32[(address + Emitter.placedAt) >> 2] = i32[(this.#viewer + Viewer.stamp) >> 2];
    i32[(address + Emitter.band) >> 2] = band;
    i32[(address + Emitter.group) >> 2] = group;
    if (group !== HIDDEN) u8[this.#viewer + Viewer.hasPlacements] = 1;
  }

  readonly hide = (emitter: Placeable): void => this.place(emitter, 0, HIDDEN);

  placeOthers(band: number, group: number): void {
    this.#kernel.memory.setInt(this.#viewer + Viewer.band, band);
    this.#kernel.memory.setInt(this.#viewer + Viewer.group, group);
  }

  addObstacle(sphere: Float32Array, band: number): void {
    this.#kernel.exports.addObstacle(sphere[0], sphere[1], sphere[2], sphere[3], band);
  }

  batches(
    systems: readonly { drawn: readonly LayerBatches[] }[],
    view: DrawView | undefined,
    clock: { time: number },
  ): readonly DrawBatch[] {
    this.#kernel.exports.present();
    let count = 0;
    for (let index = 0; index < systems.length; index++) {
      const { drawn } = systems[index];
      for (let layer = 0; layer < drawn.length; layer++) count = drawn[layer].list(this.#batches, count);
    }
    this.#batches.length = count;
    this.#listSlices();
    sortByOrder(this.#batches);
    this.#lights.update(view, clock);
    return this.#batches;
  }

  #setMatrix(name: string, matrix: ArrayLike<number>, field: number): void {
    if (matrix?.length !== 16) refuse(name, "a matrix of 16 numbers", matrix);
    this.#kernel.memory.f32.set(matrix, (this.#viewer + field) >> 2);
  }

  /** While the batches are in the kernel's order. */
  #listSlices(): void {
    const { f32, i32 } = this.#kernel.memory;
    const { slices } = this;
    const first = i32[(this.#viewer + Viewer.slices) >> 2];
    const end = first + i32[(this.#viewer + Viewer.sliceCount) >> 2] * BYTES.Slice;
    let count = 0;
    let followsObstacle = false;
    for (let at = first; at < end; at += BYTES.Slice) {
      followsObstacle ||= i32[(at + Slice.batch) >> 2] === 0;
      if (i32[(at + Slice.count) >> 2] === 0) continue;
      const batch = this.#batches[i32[(i32[(at + Slice.batch) >> 2] + Batch.index) >> 2]];
      const slice = (this.#spare[count] ??= new ReusedSlice(batch));
      slice.batch = batch;
      slice.first = i32[(at + Slice.first) >> 2];
      slice.count = i32[(at + Slice.count) >> 2];
      slice.group = i32[(at + Slice.group) >> 2];
      slice.x = f32[(at + Slice.position) >> 2];
      slice.y = f32[((at + Slice.position) >> 2) + 1];
      slice.z = f32[((at + Slice.position) >> 2) + 2];
      slice.followsObstacle = followsObstacle;
      followsObstacle = false;
      slices[count++] = slice;
    }
    slices.length = count;
  }
}
