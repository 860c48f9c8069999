import {
  Buffer,
  BufferUsage,
  Geometry,
  type TextureSource,
  type VertexFormat,
  type WebGLRenderer,
} from "pixi.js";
import { Look, type Pass } from "../drawing/look.js";
import type { SharedTextures } from "../drawing/shared-textures.js";
import type { Sprite } from "../drawing/textures.js";
import { streamCount, streamLength, streamOf } from "../drawing/uploads.js";
import { CORNERS, type VertexLayout } from "../shaders/geometry/geometry.js";
import { layoutOf } from "../shaders/program.js";
import { inputName } from "../shaders/variant.js";
import type { DrawBatch } from "../world/draw/batch.js";
import type { PassProgram } from "./program.js";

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
  programFor(pass: Pass, look: Look): PassProgram;
}

function bufferOf(data: Float32Array, usage = 0): Buffer {
  return new Buffer({ data, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST | usage, label: "sparkdrift" });
}

/** The Pixi side of a batch, for as long as its look fits. */
export class Layer {
  readonly look: Look;
  /** Null for a layer that has no picture, and so cannot be drawn. */
  readonly pass: Pass | null;
  readonly #device: Device;
  readonly #batch: DrawBatch;
  readonly #textures: Record<string, TextureSource>;
  readonly #geometry = new Geometry({ attributes: {} });
  readonly #streams: Buffer[];
  readonly #layout: VertexLayout | null;
  /** Of one instance. */
  #vertexCount = 0;

  constructor(device: Device, batch: DrawBatch, sprite: Sprite) {
    const look = (this.look = new Look(batch, sprite, device.maxTextureSize));
    this.#device = device;
    this.#batch = batch;
    this.pass = look.pass(CONDITIONS);
    this.#layout = this.pass && layoutOf(this.pass.variant);
    this.#textures = device.textures.acquire(look);
    this.#streams = Array.from({ length: streamCount(batch, look) }, (_, at) =>
      bufferOf(streamOf(batch, look, at)),
    );
    if (this.#layout) this.#addAttributes(this.#layout);
  }

  /** With the blend, depth and culling that the caller has set. */
  draw(renderer: WebGLRenderer, pass: Pass): void {
    const batch = this.#batch;
    const { look } = this;
    const { instanced, primitive } = this.#layout!;
    look.readNumbers();
    for (let index = 0; index < this.#streams.length; index++) {
      this.#streams[index].setDataWithSize(streamOf(batch, look, index), streamLength(batch), false);
    }
    const program = this.#device.programFor(pass, look).bind(renderer, look, this.#textures);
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
    this.#device.textures.release(this.look);
  }

  #addAttributes({ instanced, stride, attributes }: VertexLayout): void {
    this.look.columns.forEach((input, index) => {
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
