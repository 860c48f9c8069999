import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
} from "three";
import type { Appearance } from "../drawing/appearance.js";
import { streamCount, streamLength, streamOf } from "../drawing/uploads.js";
import { CORNERS, type VertexLayout } from "../shaders/geometry/geometry.js";
import { inputName } from "../shaders/variant.js";
import type { DrawBatch } from "../world/draw/batch.js";

const FLOAT = Float32Array.BYTES_PER_ELEMENT;

function keepRanges(): void {}

/** three draws no strips, so one is given as a list of its triangles. */
function stripIndex(vertices: number): BufferAttribute {
  const index = new Uint32Array(3 * (vertices - 2));
  for (let at = 0; at < index.length; at++) index[at] = Math.floor(at / 3) + (at % 3);
  return new BufferAttribute(index, 1);
}

/** A geometry whose buffers are views of the kernel's memory. three cannot resize a buffer, so it lasts until they grow. */
export class BatchGeometry {
  readonly geometry: BufferGeometry;
  readonly #batch: DrawBatch;
  readonly #appearance: Appearance;
  readonly #streams: InterleavedBuffer[];
  /** A view's own length falls to 0 when the memory grows. */
  readonly #lengths: number[];
  readonly #live = { start: 0, count: 0 };

  constructor(
    batch: DrawBatch,
    appearance: Appearance,
    { instanced, primitive, stride, attributes }: VertexLayout,
  ) {
    const { mode, mesh } = batch.style;
    const geometry = (this.geometry = instanced ? new InstancedBufferGeometry() : new BufferGeometry());
    this.#batch = batch;
    this.#appearance = appearance;
    this.#streams = Array.from({ length: streamCount(batch, appearance) }, (_, index) => {
      const Stream = instanced ? InstancedInterleavedBuffer : InterleavedBuffer;
      const stream = new Stream(streamOf(batch, appearance, index), mode === "ribbon" ? stride / FLOAT : 1);
      // One range, kept for good, and with no need of sorting: three allocates for both at each upload.
      stream.updateRanges = Object.assign([this.#live], { sort: keepRanges });
      stream.clearUpdateRanges = keepRanges;
      return stream.setUsage(DynamicDrawUsage);
    });
    this.#lengths = this.#streams.map(({ array }) => array.length);
    appearance.columns.forEach((input, index) => {
      geometry.setAttribute(inputName(input), new InterleavedBufferAttribute(this.#streams[index], 1, 0));
    });
    // The world does the culling. three needs a sphere only to sort by.
    geometry.boundingSphere = new Sphere();
    if (primitive === "points") return;

    const vertices = instanced
      ? new InterleavedBuffer(mesh?.vertices ?? Float32Array.from(CORNERS), stride / FLOAT)
      : this.#streams[0];
    for (const { name, size, offset } of attributes) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(vertices, size, offset / FLOAT));
    }
    if (primitive === "triangle strip") geometry.setIndex(stripIndex(vertices.count));
    else geometry.setDrawRange(0, vertices.count);
  }

  /** Has three upload the live part of each buffer. False if the batch has outgrown them. */
  refresh(): boolean {
    const batch = this.#batch;
    for (let index = 0; index < this.#streams.length; index++) {
      const array = streamOf(batch, this.#appearance, index);
      if (array.length !== this.#lengths[index]) return false;
      this.#streams[index].array = array;
      this.#streams[index].needsUpdate = true;
    }
    this.#live.count = streamLength(batch);
    if (this.geometry instanceof InstancedBufferGeometry) this.geometry.instanceCount = batch.count;
    else this.geometry.drawRange.count = this.geometry.index ? 3 * (batch.count - 2) : batch.count;
    return true;
  }
}
