import type { BufferGeometry, Texture } from "three";
import { Appearance, type Pipeline } from "../drawing/appearance.js";
import type { LayerImages } from "../drawing/textures.js";
import type { DrawBatch } from "../world/draw/batch.js";
import type { Device } from "./backend.js";
import type { LayerGeometry } from "./slice-object.js";

/** A sheet is packed before any renderer is met, so it is packed to a size that they all take. */
export const MAX_TEXTURE_SIZE = 4096;

/** The three.js side of a batch, for as long as its appearance fits. */
export class Layer {
  readonly appearance: Appearance;
  readonly #device: Device;
  readonly #batch: DrawBatch;
  readonly textures: Record<string, Texture>;
  geometry: LayerGeometry | null = null;
  /** The count of frames at the last upload. */
  #uploaded = 0;

  constructor(device: Device, batch: DrawBatch, images: LayerImages) {
    this.#device = device;
    this.#batch = batch;
    this.appearance = new Appearance(batch, images, MAX_TEXTURE_SIZE);
    this.textures = device.textures.acquire(this.appearance);
  }

  /** With the batch as it now is. All its slices share the geometry, so it is uploaded once. */
  geometryFor(pipeline: Pipeline, now: number): BufferGeometry {
    if (this.geometry && this.#uploaded === now) return this.geometry.geometry;
    const { inputs } = this.appearance;
    inputs.read();
    if (!this.geometry?.refresh()) {
      this.geometry?.dispose();
      this.geometry = this.#device.backend.createGeometry(this.#batch, inputs, pipeline.variant);
      this.geometry.refresh();
    }
    this.#uploaded = now;
    return this.geometry.geometry;
  }

  destroy(): void {
    this.geometry?.dispose();
    this.#device.textures.release(this.appearance);
  }
}
