import type { DrawBatch } from "../world/draw/batch.js";
import type { BatchInputs } from "./inputs.js";
import { pixelInputsOf, pixelStride, RIBBON, streamCount, streamLength, streamOf } from "./uploads.js";

const FLOAT = Float32Array.BYTES_PER_ELEMENT;

/** Floats. A multiple of this is exact in a `float` uniform, up to 4 GiB. */
const ALIGNMENT = 64;

/** What is needed of a `GPUQueue`. */
export interface BufferQueue<Buffer> {
  writeBuffer(buffer: Buffer, offset: number, data: Float32Array, start: number, length: number): void;
}

/**
 * Lays a batch's streams end to end in one storage buffer, since WebGPU promises only 8 vertex buffers. A particle's value
 * for the nth of `inputs.attributes` is at `columnStarts[n]` plus its index. A ribbon's vertices begin at 0.
 * A material's inputs come last, and so does their start.
 */
export class StreamBuffer {
  /** An input that is a number reads the first column, and the shader ignores the value. */
  readonly uniforms: { columnStarts: Float32Array };
  /** The bytes that the GPU's buffer must have, as of the last `plan`. It changes seldom. */
  byteLength = 0;
  readonly #batch: DrawBatch;
  readonly #inputs: BatchInputs;
  readonly #maxLength: number;
  /** The floats that each stream has room for. */
  #stride = 0;

  /** `maxBytes` is the device's `maxStorageBufferBindingSize`. */
  constructor(batch: DrawBatch, inputs: BatchInputs, maxBytes: number) {
    this.#batch = batch;
    this.#inputs = inputs;
    this.#maxLength = maxBytes / FLOAT;
    this.uniforms = { columnStarts: new Float32Array(4 * Math.ceil((inputs.attributes.length + 1) / 4)) };
  }

  /** Follows `inputs.read`. False if the streams are too long for the device. */
  plan(): boolean {
    const { attributes, columns } = this.#inputs;
    const count = streamCount(this.#batch, this.#inputs) || 1;
    const length = streamLength(this.#batch);
    // The buffer's floats for each float of one stream.
    const share =
      count + pixelStride(this.#batch) / (this.#batch.style.mode === "ribbon" ? RIBBON.numbers : 1);
    const most = Math.floor(this.#maxLength / share / ALIGNMENT) * ALIGNMENT;
    if (length > most) return false;
    if (length >= this.#stride || 8 * (length + ALIGNMENT) < this.#stride) {
      this.#stride = (Math.floor((1.5 * length) / ALIGNMENT) + 1) * ALIGNMENT;
    }
    this.#stride = Math.min(this.#stride, most);
    this.byteLength = Math.ceil(share * this.#stride) * FLOAT;
    this.uniforms.columnStarts[attributes.length] = count * this.#stride;
    for (let index = 0; index < attributes.length; index++) {
      this.uniforms.columnStarts[index] = Math.max(columns.indexOf(attributes[index]), 0) * this.#stride;
    }
    return true;
  }

  /** One copy for each stream, straight from the kernel's memory. */
  write<Buffer>(queue: BufferQueue<Buffer>, buffer: Buffer): void {
    const batch = this.#batch;
    for (let index = 0; index < streamCount(batch, this.#inputs); index++) {
      const stream = streamOf(batch, this.#inputs, index);
      queue.writeBuffer(buffer, index * this.#stride * FLOAT, stream, 0, streamLength(batch));
    }
    if (pixelStride(batch) === 0) return;
    const start = this.uniforms.columnStarts[this.#inputs.attributes.length];
    queue.writeBuffer(buffer, start * FLOAT, pixelInputsOf(batch), 0, batch.count * pixelStride(batch));
  }
}
