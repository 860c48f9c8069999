// What of a batch goes to the GPU.
import type { Input } from "../shaders/variant.js";
import type { DrawBatch } from "../world/draw/batch.js";
import type { BatchInputs } from "./inputs.js";

/** The numbers in a ribbon's vertex, and the vertices that its view has at each end beyond the count. */
export const RIBBON = { numbers: 10, spare: 2 };

/** The numbers for each particle or ribbon vertex in `pixelInputs`, or 0 without a material. */
export function pixelStride({ style }: DrawBatch): number {
  return style.pixelProgram?.code.stride ?? 0;
}

/** A material's inputs, checked to hold the batch's count. */
export function pixelInputsOf(batch: DrawBatch): Float32Array {
  const { pixelInputs, count } = batch;
  if (pixelInputs && pixelInputs.length >= count * pixelStride(batch)) return pixelInputs;
  throw new RangeError(
    `draw: the batch's material needs ${count * pixelStride(batch)} pixelInputs, and has ${pixelInputs?.length ?? "none"}.`,
  );
}

/** A stream is an array that is uploaded each frame: a ribbon's vertices, or else each column. */
export function streamCount({ style }: DrawBatch, { columns }: BatchInputs): number {
  return style.mode === "ribbon" ? 1 : columns.length;
}

export function streamOf(batch: DrawBatch, { columns }: BatchInputs, index: number): Float32Array {
  return batch.style.mode === "ribbon" ? ribbonOf(batch) : columnOf(batch, columns[index]);
}

/** How many numbers of each stream are read. */
export function streamLength(batch: DrawBatch): number {
  return batch.style.mode === "ribbon" ? ribbonLength(batch) : batch.count;
}

/** A column, checked to hold the batch's particles. */
export function columnOf({ attributes, count }: DrawBatch, input: Input): Float32Array {
  const column = attributes[input];
  if (typeof column === "object" && column?.length >= count) return column;
  const found = (column as Float32Array | undefined)?.length ?? "no";
  throw new RangeError(`draw: a batch of ${count} particles has ${found} values for "${input}".`);
}

/** How many numbers of a ribbon's `vertices` are read. */
export function ribbonLength({ count }: DrawBatch): number {
  return (count + 2 * RIBBON.spare) * RIBBON.numbers;
}

/** A ribbon's vertices, checked to hold its count. */
export function ribbonOf(batch: DrawBatch): Float32Array {
  const { vertices, count } = batch;
  if (vertices && vertices.length >= ribbonLength(batch)) return vertices;
  throw new RangeError(
    `draw: a ribbon of ${count} vertices needs ${ribbonLength(batch)} numbers, and has ${vertices?.length ?? "none"}.`,
  );
}

/**
 * The live part of a column, for an API that uploads whole views. A view is an allocation, so it is cut a little
 * longer than needed, and kept for as long as the count stays near it.
 */
export class LiveRange {
  /** The numbers that the GPU's buffer should have room for. It changes seldom. */
  capacity = 0;
  #column: Float32Array | null = null;
  #range: Float32Array | null = null;

  cut(column: Float32Array, count: number): Float32Array {
    const slack = (count >> 5) + 16;
    let range = this.#range;
    if (!range || column !== this.#column || range.length < count || range.length > count + 2 * slack) {
      range = this.#range = column.subarray(0, count + slack);
      this.#column = column;
      if (range.length > this.capacity || range.length < this.capacity / 8) {
        this.capacity = Math.min(2 * range.length, column.length);
      }
    }
    return range;
  }
}
