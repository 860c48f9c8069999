import {
  BufferAttribute,
  BufferGeometry,
  InstancedBufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
} from "three";
import type { BatchInputs } from "../drawing/inputs.js";
import { instanceVertexCount, instanceVertices } from "../drawing/instance-vertices.js";
import { streamCount, streamLength, streamOf } from "../drawing/uploads.js";
import type { VertexLayout } from "../shaders/geometry/geometry.js";
import { attributeName, type Input } from "../shaders/variant.js";
import type { DrawBatch } from "../world/draw/batch.js";
import { Stream } from "./stream.js";

const FLOAT = Float32Array.BYTES_PER_ELEMENT;

/** three draws no strips, so one is given as a list of its triangles. */
function stripIndex(vertices: number): BufferAttribute {
  const index = new Uint32Array(3 * (vertices - 2));
  for (let at = 0; at < index.length; at++) index[at] = Math.floor(at / 3) + (at % 3);
  return new BufferAttribute(index, 1);
}

/**
 * A geometry whose buffers are views of the kernel's memory. An input that is a number has no attribute in it, so three
 * disables its array.
 */
export class BatchGeometry {
  readonly geometry: BufferGeometry;
  readonly #batch: DrawBatch;
  readonly #inputs: BatchInputs;
  readonly #columns: readonly Input[];
  readonly #streams: Stream[];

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
    inputs.columns.forEach((input, index) => {
      geometry.setAttribute(
        attributeName(input),
        new InterleavedBufferAttribute(this.#streams[index].buffer, 1, 0),
      );
    });
    // The world does the culling. three needs a sphere only to sort by.
    geometry.boundingSphere = new Sphere();
    if (primitive === "points") return;

    const vertices = instanced
      ? new InterleavedBuffer(instanceVertices(batch.style), stride / FLOAT)
      : this.#streams[0].buffer;
    for (const { name, size, offset } of attributes) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(vertices, size, offset / FLOAT));
    }
    if (primitive === "triangle strip") geometry.setIndex(stripIndex(vertices.count));
  }

  /** Has three upload the live part of each buffer. False if the batch has outgrown them, or has other columns. */
  refresh(): boolean {
    const { geometry } = this;
    const batch = this.#batch;
    if (this.#inputs.columns !== this.#columns) return false;
    for (let index = 0; index < this.#streams.length; index++) {
      if (!this.#streams[index].update(streamOf(batch, this.#inputs, index), streamLength(batch)))
        return false;
    }
    let vertices = batch.count;
    if (geometry instanceof InstancedBufferGeometry) {
      geometry.instanceCount = batch.count;
      vertices = instanceVertexCount(batch);
    }
    geometry.drawRange.count = geometry.index ? 3 * (vertices - 2) : vertices;
    return true;
  }
}
