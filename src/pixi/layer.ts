import { Appearance, type Pipeline } from "../drawing/appearance.js";
import type { SharedTextures } from "../drawing/shared-textures.js";
import type { LayerImages } from "../drawing/textures.js";
import type { DrawBatch } from "../world/draw/batch.js";
import type { Device, Drawable } from "./device.js";

/** Pixi has no fog and no depth to read. */
export const CONDITIONS = { technique: "color", fog: null, depth: null };

/** The Pixi side of a batch, for as long as its appearance fits. */
export class Layer {
  readonly appearance: Appearance;
  /** Both are null for a distortion layer, which has no colour technique. */
  readonly pipeline: Pipeline | null;
  readonly drawable: Drawable | null;
  readonly #textures: SharedTextures<unknown>;
  /** The count of frames at the last upload. */
  #uploaded = 0;

  constructor(device: Device, textures: SharedTextures<unknown>, batch: DrawBatch, images: LayerImages) {
    const appearance = (this.appearance = new Appearance(batch, images, device.maxTextureSize));
    const pipeline = (this.pipeline = appearance.pipeline(CONDITIONS));
    const own = textures.acquire(appearance);
    this.#textures = textures;
    this.drawable = pipeline && device.createDrawable(batch, { pipeline, appearance }, own);
  }

  /** Once in a frame, for all the batch's slices. */
  upload(now: number): void {
    if (this.#uploaded === now) return;
    this.appearance.inputs.read();
    this.drawable?.upload();
    this.#uploaded = now;
  }

  destroy(): void {
    this.drawable?.destroy();
    this.#textures.release(this.appearance);
  }
}
