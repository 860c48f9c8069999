import {
  Buffer,
  BufferUsage,
  Geometry,
  type TextureSource,
  type VertexFormat,
  type WebGLRenderer,
} from "pixi.js";
import { Appearance, type Pipeline } from "../drawing/appearance.js";
import type { SharedTextures } from "../drawing/shared-textures.js";
import type { Sprite } from "../drawing/textures.js";
import { streamCount, streamLength, streamOf } from "../drawing/uploads.js";
import { CORNERS, type VertexLayout } from "../shaders/geometry/geometry.js";
import { layoutOf } from "../shaders/program.js";
import { inputName } from "../shaders/variant.js";
import type { DrawBatch } from "../world/draw/batch.js";
import type { PipelineProgram } from "./program.js";

const TOPOLOGIES = {
  points: "point-list",
  "triangle strip": "triangle-strip",
  triangles: "triangle-list",
} as const;

/** Pixi has no fog and no depth to read. */
const CONDITIONS = { technique: "color", fog: null, depth: null };

/** What the layers of one view share. */
export interface Device {
  readonly textures: SharedTextures<TextureSource>;
  readonly maxTextureSize: number;
  programFor(pipeline: Pipeline, appearance: Appearance): PipelineProgram;
}

function bufferOf(data: Float32Array, usage = 0): Buffer {
  return new Buffer({ data, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST | usage, label: "sparkdrift" });
}

/** The Pixi side of a batch, for as long as its appearance fits. */
export class Layer {
  readonly appearance: Appearance;
  /** Null for a distortion layer, which has no colour technique. */
  readonly pipeline: Pipeline | null;
  readonly #device: Device;
  readonly #batch: DrawBatch;
  readonly #textures: Record<string, TextureSource>;
  readonly #geometry = new Geometry({ attributes: {} });
  readonly #streams: Buffer[];
  readonly #layout: VertexLayout | null;
  /** Of one instance. */
  #vertexCount = 0;

  constructor(device: Device, batch: DrawBatch, sprite: Sprite) {
    const appearance = (this.appearance = new Appearance(batch, sprite, device.maxTextureSize));
    this.#device = device;
    this.#batch = batch;
    this.pipeline = appearance.pipeline(CONDITIONS);
    this.#layout = this.pipeline && layoutOf(this.pipeline.variant);
    this.#textures = device.textures.acquire(appearance);
    this.#streams = Array.from({ length: streamCount(batch, appearance) }, (_, at) =>
      bufferOf(streamOf(batch, appearance, at)),
    );
    if (this.#layout) this.#addAttributes(this.#layout);
  }

  /** With the blend, depth and culling that the caller has set. */
  draw(renderer: WebGLRenderer, pipeline: Pipeline): void {
    const batch = this.#batch;
    const { appearance } = this;
    const { instanced, primitive } = this.#layout!;
    appearance.readNumbers();
    for (let index = 0; index < this.#streams.length; index++) {
      this.#streams[index].setDataWithSize(streamOf(batch, appearance, index), streamLength(batch), false);
    }
    const program = this.#device.programFor(pipeline, appearance).bind(renderer, appearance, this.#textures);
    renderer.geometry.bind(this.#geometry, program);
    renderer.geometry.draw(
      TOPOLOGIES[primitive],
      instanced ? this.#vertexCount : batch.count,
      0,
      instanced ? batch.count : 1,
    );
  }

  destroy(): void {
    const buffers = new Set([...this.#streams, ...this.#geometry.buffers]);
    this.#geometry.destroy(false);
    for (const buffer of buffers) buffer.destroy();
    this.#device.textures.release(this.appearance);
  }

  #addAttributes({ instanced, stride, attributes }: VertexLayout): void {
    this.appearance.columns.forEach((input, index) => {
      const column = {
        buffer: this.#streams[index],
        format: "float32",
        offset: 0,
        instance: instanced,
      } as const;
      this.#geometry.addAttribute(inputName(input), { ...column });
    });
    let buffer = this.#streams[0];
    if (instanced) {
      const vertices = this.#batch.style.mesh?.vertices ?? Float32Array.from(CORNERS);
      buffer = bufferOf(vertices, BufferUsage.STATIC);
      this.#vertexCount = vertices.byteLength / stride;
    }
    for (const { name, size, offset } of attributes) {
      this.#geometry.addAttribute(name, {
        buffer,
        format: `float32x${size}` as VertexFormat,
        stride,
        offset,
      });
    }
  }
}
