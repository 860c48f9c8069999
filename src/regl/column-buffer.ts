import type { Buffer, Regl } from "regl";
import { LiveRange } from "../drawing/uploads.js";

/** A GL buffer that mirrors the live range of one array. */
export class ColumnBuffer {
  readonly buffer: Buffer;
  readonly #range = new LiveRange();

  constructor(regl: Regl) {
    this.buffer = regl.buffer({ type: "float32", usage: "stream", length: 0 });
  }

  upload(column: Float32Array, count: number): void {
    const before = this.#range.capacity;
    const view = this.#range.cut(column, count);
    const { capacity } = this.#range;
    if (capacity !== before) {
      this.buffer({ type: "float32", usage: "stream", length: capacity * column.BYTES_PER_ELEMENT });
    }
    this.buffer.subdata(view);
  }

  destroy(): void {
    this.buffer.destroy();
  }
}
