import { DynamicDrawUsage, InstancedInterleavedBuffer, InterleavedBuffer } from "three";

/** A buffer this many times as long as the view that fills it is given up. */
const MAX_SLACK = 8;

function doNothing(): void {}

/** A buffer of three's that is refilled in each frame from a view of the kernel's memory. three cannot resize it. */
export class Stream {
  readonly buffer: InterleavedBuffer;
  /** Kept apart, because a view's own length falls to 0 when the memory grows. */
  readonly #length: number;
  readonly #range = { start: 0, count: 0 };
  #view: Float32Array;

  /** `stride` is in floats. */
  constructor(view: Float32Array, stride: number, isInstanced: boolean) {
    this.buffer = new (isInstanced ? InstancedInterleavedBuffer : InterleavedBuffer)(view, stride);
    this.buffer.setUsage(DynamicDrawUsage);
    // One permanent range that needs no sorting: three would allocate for both at each upload.
    this.buffer.updateRanges = Object.assign([this.#range], { sort: doNothing });
    this.buffer.clearUpdateRanges = doNothing;
    this.#view = view;
    this.#length = view.length;
  }

  /** Has three upload the first `count` floats of a view. False if that needs a new buffer. */
  update(view: Float32Array, count: number): boolean {
    if (count > this.#length || (view !== this.#view && !this.#adopt(view))) return false;
    this.#range.count = count;
    this.buffer.needsUpdate = true;
    return true;
  }

  /** three insists on an array of the first one's length, so a view of another length is cut again from its memory. */
  #adopt(view: Float32Array): boolean {
    const length = this.#length;
    const { buffer, byteOffset, BYTES_PER_ELEMENT } = view;
    if (view.length * MAX_SLACK < length || byteOffset + length * BYTES_PER_ELEMENT > buffer.byteLength)
      return false;
    this.#view = view;
    this.buffer.array = view.length === length ? view : new Float32Array(buffer, byteOffset, length);
    return true;
  }
}
