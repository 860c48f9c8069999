import type { BatchSource, DrawBatch, DrawSlice, Writable } from "../world/draw/batch.js";

const wholes = /* @__PURE__ */ new WeakMap<BatchSource, Writable<DrawSlice>[]>();

/** The draw calls for the batches that a source has just given. One that has no slices gets each batch whole. */
export function slicesOf(source: BatchSource, batches: readonly DrawBatch[]): readonly DrawSlice[] {
  if (source.slices) return source.slices;
  const slices = wholes.get(source) ?? [];
  wholes.set(source, slices);
  for (let index = 0; index < batches.length; index++) {
    const batch = batches[index];
    const slice = (slices[index] ??= { batch, first: 0, count: 0, x: 0, y: 0, z: 0, group: 0 });
    slice.batch = batch;
    slice.count = batch.count;
  }
  slices.length = batches.length;
  return slices;
}
