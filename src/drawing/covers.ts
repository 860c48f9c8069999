// The glow blend, d · Π(1 − brightness) + Σ light, is two draw calls: a cover that dims what is behind, and then added
// light. No single blend equation both hides the background and lets a pile of particles grow brighter than one.
import type { DrawSlice, Writable } from "../world/draw/batch.js";

export interface DrawCall extends DrawSlice {
  /** Whether to draw it with its pipeline's `cover`. */
  readonly isCover?: boolean;
}

function glows({ batch: { style } }: DrawSlice): boolean {
  return style.blend === "glow" && style.distortion === 0;
}

function joinsRun(first: DrawSlice, slice: DrawSlice): boolean {
  if (slice.followsObstacle || slice.group !== first.group) return false;
  const { order, distortion } = slice.batch.style;
  return order === first.batch.style.order && (glows(slice) || distortion > 0);
}

/** Makes a renderer's draw calls of slices. */
export class Covers {
  readonly #calls: DrawCall[] = [];
  readonly #spare: Writable<DrawCall>[] = [];

  /** Each run of glows gets all its covers first, so that none dims another's light. The list is reused. */
  addTo(slices: readonly DrawSlice[]): readonly DrawCall[] {
    if (!slices.some(glows)) return slices;
    const calls = this.#calls;
    let count = 0;
    let covers = 0;
    for (let index = 0, runEnd = 0; index < slices.length; index++) {
      const first = slices[index];
      if (index >= runEnd && glows(first)) {
        runEnd = index;
        do {
          if (glows(slices[runEnd])) calls[count++] = this.#coverOf(covers++, slices[runEnd], first);
        } while (++runEnd < slices.length && joinsRun(first, slices[runEnd]));
      }
      calls[count++] = first;
    }
    calls.length = count;
    return calls;
  }

  /** It sorts among a host's objects with the first slice of its run. */
  #coverOf(index: number, slice: DrawSlice, first: DrawSlice): DrawCall {
    const { batch } = slice;
    // NaN makes these fields hold doubles from the start, so that setting them allocates nothing.
    const cover = (this.#spare[index] ??= {
      batch,
      first: 0,
      count: 0,
      x: NaN,
      y: NaN,
      z: NaN,
      group: 0,
      isCover: true,
    });
    cover.batch = batch;
    cover.first = slice.first;
    cover.count = slice.count;
    cover.group = slice.group;
    cover.x = first.x;
    cover.y = first.y;
    cover.z = first.z;
    return cover;
  }
}
