import {
  type BufferAttribute,
  BufferGeometry,
  InstancedBufferGeometry,
  InterleavedBufferAttribute,
} from "three";
import type { BatchInputs } from "../../drawing/inputs.js";
import { instanceVertexCount, instanceVertices } from "../../drawing/instance-vertices.js";
import { pixelInputsOf, pixelStride, streamCount, streamLength, streamOf } from "../../drawing/uploads.js";
import type { VertexLayout } from "../../shaders/geometry/geometry.js";
import { attributeName, pixelAttributes, type Input } from "../../shaders/variant.js";
import type { DrawBatch } from "../../world/draw/batch.js";
import { addSurface, attributeOf, stripIndex } from "../attributes.js";
import type { LayerGeometry } from "../slice-object.js";
import { Stream } from "./stream.js";

const FLOAT = Float32Array.BYTES_PER_ELEMENT;

/**
 * A geometry whose buffers are views of the kernel's memory. An input that is a number has no attribute in it, so three
 * disables its array.
 */
export class BatchGeometry implements LayerGeometry {
  readonly geometry: BufferGeometry;
  readonly #batch: DrawBatch;
  readonly #inputs: BatchInputs;
  readonly #columns: readonly Input[];
  readonly #streams: Stream[];
  readonly #pointers: InterleavedBufferAttribute[];
  readonly #pixelInputs: Stream | null;
  readonly #pixelPointers: InterleavedBufferAttribute[];
  /** The first of an instanced form's own attributes. */
  #corner: (BufferAttribute & { data?: number }) | undefined;
  /** For each instance. */
  #vertexCount = 0;

  constructor(
    batch: DrawBatch,
    inputs: BatchInputs,
    { instanced, primitive, stride, attributes }: VertexLayout,
  ) {
    const geometry = (this.geometry = instanced ? new InstancedBufferGeometry() : new BufferGeometry());
    const streamStride = batch.style.mode === "ribbon" ? stride / FLOAT : 1;
    this.#batch = batch;
    this.#inputs = inputs;
    this.#columns = inputs.columns;
    this.#streams = Array.from(
      { length: streamCount(batch, inputs) },
      (_, index) => new Stream(streamOf(batch, inputs, index), streamStride, instanced),
    );
    this.#pointers = inputs.columns.map((input, index) => {
      const pointer = new InterleavedBufferAttribute(this.#streams[index].buffer, 1, 0);
      geometry.setAttribute(attributeName(input), pointer);
      return pointer;
    });
    this.#pixelInputs = pixelStride(batch)
      ? new Stream(pixelInputsOf(batch), pixelStride(batch), instanced)
      : null;
    this.#pixelPointers = pixelAttributes(batch.style.pixelProgram?.code).map((name, index) => {
      const pointer = new InterleavedBufferAttribute((this.#pixelInputs as Stream).buffer, 4, 4 * index);
      geometry.setAttribute(name, pointer);
      return pointer;
    });
    if (primitive === "points") return;

    const vertices = instanced ? instanceVertices(batch.style) : streamOf(batch, inputs, 0);
    for (const { name, size, offset } of attributes) {
      const own = instanced ? attributeOf(vertices, stride / FLOAT, size, offset / FLOAT) : undefined;
      this.#corner ??= own;
      geometry.setAttribute(
        name,
        own ?? new InterleavedBufferAttribute(this.#streams[0].buffer, size, offset / FLOAT),
      );
    }
    if (batch.style.material !== undefined) addSurface(geometry, vertices);
    if (primitive === "triangle strip")
      geometry.setIndex(stripIndex(Math.floor((vertices.length * FLOAT) / stride)));
  }

  /** Has three upload the live part of each buffer. False if the batch has outgrown them, or has other columns. */
  refresh(): boolean {
    const batch = this.#batch;
    if (this.#inputs.columns !== this.#columns) return false;
    for (let index = 0; index < this.#streams.length; index++) {
      if (!this.#streams[index].update(streamOf(batch, this.#inputs, index), streamLength(batch)))
        return false;
    }
    if (this.#pixelInputs?.update(pixelInputsOf(batch), batch.count * pixelStride(batch)) === false)
      return false;
    this.#vertexCount = instanceVertexCount(batch);
    return true;
  }

  dispose(): void {
    this.geometry.dispose();
  }

  /** Has the next draw call take this range of the batch. */
  select(first: number, count: number): void {
    const { geometry } = this;
    if (this.#corner) {
      // WebGL has no first instance, so the columns are offset. three sets its pointers again only if an attribute or
      // its `data` has changed.
      for (let index = 0; index < this.#pointers.length; index++) this.#pointers[index].offset = first;
      for (let index = 0; index < this.#pixelPointers.length; index++)
        this.#pixelPointers[index].offset = 4 * (first * this.#pixelPointers.length + index);
      this.#corner.data = first + 1;
      (geometry as InstancedBufferGeometry).instanceCount = count;
      first = 0;
      count = this.#vertexCount;
    }
    if (geometry.index) geometry.setDrawRange(3 * first, 3 * (count - 2));
    else geometry.setDrawRange(first, count);
  }
}
