import {
  Buffer,
  BufferUsage,
  Geometry,
  type GlProgram,
  type VertexFormat,
  type WebGLRenderer,
} from "pixi.js";
import type { BatchInputs } from "../../drawing/inputs.js";
import { instanceVertexCount, instanceVertices } from "../../drawing/instance-vertices.js";
import { pixelInputsOf, pixelStride, streamCount, streamLength, streamOf } from "../../drawing/uploads.js";
import type { VertexLayout } from "../../shaders/geometry/geometry.js";
import { attributeName, pixelAttributes, type Input } from "../../shaders/variant.js";
import type { DrawBatch } from "../../world/draw/batch.js";

const FLOAT = Float32Array.BYTES_PER_ELEMENT;

const TOPOLOGIES = {
  points: "point-list",
  "triangle strip": "triangle-strip",
  triangles: "triangle-list",
} as const;

function createBuffer(contents: { data: Float32Array } | { size: number }, usage = 0): Buffer {
  return new Buffer({
    ...contents,
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST | usage,
    label: "sparkdrift",
  });
}

function destroyBuffer(buffer: Buffer): void {
  try {
    buffer.destroy();
  } catch (error) {
    // Pixi 8.9 frees a buffer once for each context that has had it, and fails to find those of contexts that were lost.
    if (!(error instanceof TypeError)) throw error;
  }
}

/**
 * A geometry whose buffers are views of the kernel's memory. Pixi cannot disable an attribute, so that of an input which
 * is a number reads the vertex buffer, and the shader ignores the value. Points get a buffer of zeros for this.
 */
export class BatchGeometry {
  readonly #geometry = new Geometry({ attributes: {} });
  readonly #batch: DrawBatch;
  readonly #inputs: BatchInputs;
  readonly #columns: readonly Input[];
  readonly #names: string[];
  readonly #layout: VertexLayout;
  readonly #streams: Buffer[];
  readonly #pixelInputs: Buffer | null;
  readonly #pixelNames: string[];
  /** The points that the buffer of zeros has room for. */
  readonly #capacity: number;
  /** For each instance. */
  #vertexCount = 0;
  /** Whether its pointers may be at another instance than the first. */
  #isOffset = false;

  constructor(batch: DrawBatch, inputs: BatchInputs, layout: VertexLayout) {
    const { instanced, primitive, stride, attributes } = layout;
    this.#batch = batch;
    this.#inputs = inputs;
    this.#columns = inputs.columns;
    this.#names = inputs.columns.map(attributeName);
    this.#layout = layout;
    this.#capacity = primitive === "points" ? 2 * batch.count + 64 : Infinity;
    this.#streams = Array.from({ length: streamCount(batch, inputs) }, (_, index) =>
      createBuffer({ data: streamOf(batch, inputs, index) }),
    );
    this.#pixelInputs = pixelStride(batch) ? createBuffer({ data: pixelInputsOf(batch) }) : null;
    this.#pixelNames = pixelAttributes(batch.style.pixelProgram?.code);
    this.#pixelNames.forEach((name, index) =>
      this.#geometry.addAttribute(name, {
        buffer: this.#pixelInputs as Buffer,
        format: "float32x4",
        stride: pixelStride(batch) * FLOAT,
        offset: 4 * index * FLOAT,
        instance: instanced,
      }),
    );
    const vertices = this.#vertexBuffer();
    for (const { name, size, offset } of attributes) {
      this.#geometry.addAttribute(name, {
        buffer: vertices,
        format: `float32x${size}` as VertexFormat,
        stride,
        offset,
      });
    }
    for (const input of inputs.attributes) {
      const index = inputs.columns.indexOf(input);
      const buffer = index < 0 ? vertices : this.#streams[index];
      const instance = instanced && index >= 0;
      this.#geometry.addAttribute(attributeName(input), {
        buffer,
        format: "float32",
        stride: FLOAT,
        offset: 0,
        instance,
      });
    }
  }

  /** False once the batch has other columns, or has outgrown the buffer of zeros. */
  fits(): boolean {
    return this.#inputs.columns === this.#columns && this.#batch.count <= this.#capacity;
  }

  /** Uploads the live part of each buffer. */
  upload(renderer: WebGLRenderer): void {
    const batch = this.#batch;
    for (let index = 0; index < this.#streams.length; index++) {
      this.#streams[index].setDataWithSize(streamOf(batch, this.#inputs, index), streamLength(batch), false);
      renderer.buffer.updateBuffer(this.#streams[index]);
    }
    if (this.#pixelInputs) {
      this.#pixelInputs.setDataWithSize(pixelInputsOf(batch), batch.count * pixelStride(batch), false);
      renderer.buffer.updateBuffer(this.#pixelInputs);
    }
    this.#vertexCount = instanceVertexCount(batch);
  }

  /** Draws a range of what was uploaded, with the program that is bound. */
  draw(renderer: WebGLRenderer, program: GlProgram, first: number, count: number): void {
    const { instanced, primitive } = this.#layout;
    renderer.geometry.bind(this.#geometry, program);
    if (!instanced) return void renderer.geometry.draw(TOPOLOGIES[primitive], count, first, 1);
    // WebGL has no first instance, so the columns are offset.
    this.#isOffset ||= first > 0;
    for (let index = 0; this.#isOffset && index < this.#names.length; index++) {
      const attribute = program._attributeData[this.#names[index]];
      if (!attribute) continue;
      renderer.buffer.bind(this.#streams[index]);
      renderer.gl.vertexAttribPointer(
        attribute.location as number,
        1,
        renderer.gl.FLOAT,
        false,
        FLOAT,
        first * FLOAT,
      );
    }
    for (let index = 0; this.#isOffset && index < this.#pixelNames.length; index++) {
      const attribute = program._attributeData[this.#pixelNames[index]];
      if (!attribute) continue;
      const stride = pixelStride(this.#batch) * FLOAT;
      renderer.buffer.bind(this.#pixelInputs as Buffer);
      renderer.gl.vertexAttribPointer(
        attribute.location as number,
        4,
        renderer.gl.FLOAT,
        false,
        stride,
        first * stride + 4 * index * FLOAT,
      );
    }
    renderer.geometry.draw(TOPOLOGIES[primitive], this.#vertexCount, 0, count);
  }

  destroy(): void {
    const { buffers } = this.#geometry;
    this.#geometry.destroy(false);
    for (const buffer of buffers) destroyBuffer(buffer);
  }

  #vertexBuffer(): Buffer {
    const { style } = this.#batch;
    if (style.mode === "ribbon") return this.#streams[0];
    const contents =
      style.mode === "point" ? { size: this.#capacity * FLOAT } : { data: instanceVertices(style) };
    return createBuffer(contents, BufferUsage.STATIC);
  }
}
