import type { BufferGeometry, Camera, Object3D, RawShaderMaterial, Texture, WebGLRenderer } from "three";
import { Appearance, type Pipeline } from "../drawing/appearance.js";
import type { SharedTextures } from "../drawing/shared-textures.js";
import type { LayerImages } from "../drawing/textures.js";
import { layoutOf } from "../shaders/program.js";
import type { DrawBatch } from "../world/draw/batch.js";
import { BatchGeometry } from "./geometry.js";
import type { Depths, PipelineMaterial } from "./materials.js";
import type { SceneReader } from "./scene-reader.js";

/** A sheet is packed before any renderer is met, so it is packed to a size that they all take. */
export const MAX_TEXTURE_SIZE = 4096;

/** What the layers of one view share. */
export interface Device {
  readonly view: Object3D & { readonly depth: Texture | null };
  readonly textures: SharedTextures<Texture>;
  /** Null without `readScene`. */
  readonly reader: SceneReader | null;
  readonly distortionMaterial: RawShaderMaterial;
  /** For the draw call that `readFor` was last called for. */
  readonly depths: Depths;
  /** Copies what a material needs of the scene. `render` is from the reader's `nextRender`. */
  readFor(material: PipelineMaterial, renderer: WebGLRenderer, camera: Camera, render: number): void;
  materialFor(pipeline: Pipeline, appearance: Appearance): PipelineMaterial;
  /** Sets the shared uniforms for a draw call. False if the renderer cannot make it. */
  beginDraw(renderer: WebGLRenderer, camera: Camera): boolean;
}

/** The three.js side of a batch, for as long as its appearance fits. */
export class Layer {
  readonly appearance: Appearance;
  readonly #device: Device;
  readonly #batch: DrawBatch;
  readonly #textures: Record<string, Texture>;
  #geometry: BatchGeometry | null = null;
  /** The count of frames at the last upload. */
  #uploaded = 0;

  constructor(device: Device, batch: DrawBatch, images: LayerImages) {
    this.#device = device;
    this.#batch = batch;
    this.appearance = new Appearance(batch, images, MAX_TEXTURE_SIZE);
    this.#textures = device.textures.acquire(this.appearance);
  }

  /** With the batch as it now is. All its slices share the geometry, so it is uploaded once. */
  geometryFor(pipeline: Pipeline, now: number): BufferGeometry {
    if (this.#geometry && this.#uploaded === now) return this.#geometry.geometry;
    const { inputs } = this.appearance;
    inputs.read();
    if (!this.#geometry?.refresh()) {
      this.#geometry?.geometry.dispose();
      this.#geometry = new BatchGeometry(this.#batch, inputs, layoutOf(pipeline.variant));
      this.#geometry.refresh();
    }
    this.#uploaded = now;
    return this.#geometry.geometry;
  }

  /** For the draw call that follows. */
  load(material: PipelineMaterial, first: number, count: number): void {
    material.load(this.appearance, this.#textures, this.#device.depths);
    this.#geometry?.select(first, count);
  }

  destroy(): void {
    this.#geometry?.geometry.dispose();
    this.#device.textures.release(this.appearance);
  }
}
