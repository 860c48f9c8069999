import type { TextureSource, WebGLRenderer } from "pixi.js";
import { Appearance, type Pipeline } from "../drawing/appearance.js";
import type { SharedTextures } from "../drawing/shared-textures.js";
import type { LayerImages } from "../drawing/textures.js";
import { layoutOf } from "../shaders/program.js";
import type { DrawBatch } from "../world/draw/batch.js";
import { BatchGeometry } from "./geometry.js";
import type { PipelineProgram } from "./program.js";

/** Pixi has no fog and no depth to read. */
export const CONDITIONS = { technique: "color", fog: null, depth: null };

/** What the layers of one view share. */
export interface Device {
  readonly textures: SharedTextures<TextureSource>;
  readonly maxTextureSize: number;
  programFor(pipeline: Pipeline, appearance: Appearance): PipelineProgram;
}

/** The Pixi side of a batch, for as long as its appearance fits. */
export class Layer {
  readonly appearance: Appearance;
  /** Null for a distortion layer, which has no colour technique. */
  readonly pipeline: Pipeline | null;
  readonly #device: Device;
  readonly #batch: DrawBatch;
  readonly #textures: Record<string, TextureSource>;
  #geometry: BatchGeometry | null = null;
  /** The count of frames at the last upload. */
  #uploaded = 0;

  constructor(device: Device, batch: DrawBatch, images: LayerImages) {
    const appearance = (this.appearance = new Appearance(batch, images, device.maxTextureSize));
    this.#device = device;
    this.#batch = batch;
    this.pipeline = appearance.pipeline(CONDITIONS);
    this.#textures = device.textures.acquire(appearance);
  }

  /** Once in a frame, for all the batch's slices. */
  upload(renderer: WebGLRenderer, pipeline: Pipeline, now: number): void {
    const { appearance } = this;
    if (this.#uploaded === now) return;
    appearance.inputs.read();
    if (!this.#geometry?.fits()) {
      // Made first: it throws for a column that is too short, and the old one must then stay whole.
      const geometry = new BatchGeometry(this.#batch, appearance.inputs, layoutOf(pipeline.variant));
      this.#geometry?.destroy();
      this.#geometry = geometry;
    }
    this.#geometry.upload(renderer);
    this.#uploaded = now;
  }

  /** With the blend, depth and culling that the caller has set. */
  draw(renderer: WebGLRenderer, pipeline: Pipeline, first: number, count: number): void {
    const { appearance } = this;
    const program = this.#device.programFor(pipeline, appearance).bind(renderer, appearance, this.#textures);
    this.#geometry?.draw(renderer, program, first, count);
  }

  destroy(): void {
    this.#geometry?.destroy();
    this.#device.textures.release(this.appearance);
  }
}
