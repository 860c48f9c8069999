import type { DrawBatch } from "../world/draw/batch.js";
import type { BatchInputs } from "./inputs.js";
import { streamCount, streamLength, streamOf } from "./uploads.js";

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
    this.uniforms = { columnStarts: new Float32Array(4 * (Math.ceil(inputs.attributes.length / 4) || 1)) };
  }

  /** Follows `inputs.read`. False if the streams are too long for the device. */
  plan(): boolean {
    const { attributes, columns } = this.#inputs;
    const count = streamCount(this.#batch, this.#inputs) || 1;
    const length = streamLength(this.#batch);
    const most = Math.floor(this.#maxLength / count / ALIGNMENT) * ALIGNMENT;
    if (length > most) return false;
    if (length >= this.#stride || 8 * (length + ALIGNMENT) < this.#stride) {
      this.#stride = (Math.floor((1.5 * length) / ALIGNMENT) + 1) * ALIGNMENT;
    }
    this.#stride = Math.min(this.#stride, most);
    this.byteLength = count * this.#stride * FLOAT;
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
  }
}
