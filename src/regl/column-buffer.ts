import type { Buffer, Regl } from "regl";

/** A GL buffer that mirrors the live range of one column. It has the shape of a regl attribute. */
export class ColumnBuffer {
  readonly buffer: Buffer;
  divisor = 0;
  #capacity = 0;
  #column: Float32Array | null = null;
  #range: Float32Array | null = null;

  constructor(regl: Regl) {
    this.buffer = regl.buffer({ type: "float32", usage: "stream", length: 0 });
  }

  /**
   * WebGL 1 uploads whole views, and a view is an allocation. So the view is cut about 3% longer than the
   * count, and kept for as long as the count stays near it.
   */
  upload(column: Float32Array, count: number): void {
    const slack = (count >> 5) + 16;
    let range = this.#range;
    if (!range || column !== this.#column || range.length < count || range.length > count + 2 * slack) {
      range = this.#range = column.subarray(0, count + slack);
      this.#column = column;
      if (range.length > this.#capacity || range.length < this.#capacity / 8) {
        this.#capacity = Math.min(2 * range.length, column.length);
        this.buffer({ type: "float32", usage: "stream", length: this.#capacity * column.BYTES_PER_ELEMENT });
      }
    }
    this.buffer.subdata(range);
  }

  destroy(): void {
    this.buffer.destroy();
  }
}
