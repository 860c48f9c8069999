import type { Buffer, Regl } from "regl";
import { LiveRange } from "../drawing/uploads.js";

/** A GL buffer that mirrors the live range of one array. */
export class ColumnBuffer {
  readonly buffer: Buffer;
  readonly #gl: WebGLRenderingContext;
  readonly #range = new LiveRange();

  constructor(regl: Regl) {
    this.#gl = regl._gl;
    this.buffer = regl.buffer({ type: "float32", usage: "stream", length: 0 });
  }

  upload(column: Float32Array, count: number): void {
    const before = this.#range.capacity;
    const view = this.#range.cut(column, count);
    const { capacity } = this.#range;
    if (capacity !== before) {
      this.buffer({ type: "float32", usage: "stream", length: capacity * column.BYTES_PER_ELEMENT });
    }
    // regl's `subdata` builds the text of an error at every call, which would be half of a frame's garbage.
    (this.buffer as Buffer & { _buffer: { bind(): void } })._buffer.bind();
    this.#gl.bufferSubData(this.#gl.ARRAY_BUFFER, 0, view);
  }

  destroy(): void {
    this.buffer.destroy();
  }
}
