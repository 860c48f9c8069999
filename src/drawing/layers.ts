import type { DrawBatch } from "../world/draw/batch.js";
import type { Appearance } from "./appearance.js";
import type { ImageLibrary, LayerImages, MaterialImages, Sprite } from "./image-library.js";

/** A renderer's GPU resources for a batch. They are replaced when its appearance no longer fits. */
export interface DrawnLayer {
  readonly appearance: Appearance;
  destroy(): void;
}

/** A batch of the current frame. It has a layer from when it is first drawn. */
interface Listed<Layer> {
  frame: number;
  layer: Layer | null;
  material: MaterialImages | null;
}

/** Keeps a layer for each batch that is playing. */
export class Layers<Layer extends DrawnLayer> {
  readonly #library: Pick<ImageLibrary, "find" | "pictures">;
  readonly #create: (batch: DrawBatch, images: LayerImages) => Layer;
  readonly #listed = new Map<DrawBatch, Listed<Layer>>();
  #frame = 0;

  constructor(
    library: Pick<ImageLibrary, "find" | "pictures">,
    create: (batch: DrawBatch, images: LayerImages) => Layer,
  ) {
    this.#library = library;
    this.#create = create;
  }

  /** Counts the calls to `begin`. What was uploaded at another count is stale. */
  get frame(): number {
    return this.#frame;
  }

  /** Takes the result of a call to `batches`, and frees the layers of those that have left. */
  begin(batches: readonly DrawBatch[]): void {
    this.#frame++;
    let count = 0;
    for (let index = 0; index < batches.length; index++) {
      const batch = batches[index];
      let listed = this.#listed.get(batch);
      if (!listed) this.#listed.set(batch, (listed = { frame: 0, layer: null, material: null }));
      if (listed.frame !== this.#frame) count++;
      listed.frame = this.#frame;
      // Looked up even for an empty batch, so that a URL starts loading before the first birth.
      const sprite = this.#imagesOf(batch, listed);
      // An image may be tall, and its layer tells the world so, which may bring the batch into view.
      if (!listed.layer && typeof sprite === "object" && batch.setFrameAspect) this.layerOf(batch);
    }
    if (this.#listed.size > count) this.#freeUnlisted();
  }

  /** For any of the batches that `begin` was given. Null if it is empty or out of view, or lacks its texture. */
  toDraw(batch: DrawBatch): Layer | null {
    return batch.visible && batch.count > 0 ? this.layerOf(batch) : null;
  }

  /** Likewise, whether or not there is anything to draw. */
  layerOf(batch: DrawBatch): Layer | null {
    const listed = this.#listed.get(batch);
    const sprite = listed && this.#imagesOf(batch, listed);
    if (!listed || !sprite) return null;
    const { layer } = listed;
    if (layer?.appearance.fits(sprite)) return layer;
    listed.layer = this.#create(batch, sprite);
    // Freed last, so that a sheet which stays is not uploaded again.
    layer?.destroy();
    return listed.layer;
  }

  clear(): void {
    for (const { layer } of this.#listed.values()) layer?.destroy();
    this.#listed.clear();
  }

  /** Null until all of them are at hand. Each is looked up, so that they load side by side. */
  #imagesOf({ style }: DrawBatch, listed: Listed<Layer>): LayerImages | null {
    const sprite = this.#library.find(style.texture);
    const names = style.pixelProgram?.textures;
    if (!names?.length) return sprite;
    let isMissing = false;
    let isSame = listed.material?.sprite === sprite;
    for (let index = 0; index < names.length; index++) {
      const found = this.#library.find(names[index]);
      if (!found) isMissing = true;
      else isSame &&= listed.material?.images[index] === this.#library.pictures.imageOf(found);
    }
    if (!sprite || isMissing) return null;
    if (!isSame) listed.material = { sprite, images: this.#findAll(names) };
    return listed.material;
  }

  #findAll(names: readonly string[]): MaterialImages["images"] {
    return names.map((name) => this.#library.pictures.imageOf(this.#library.find(name) as Sprite));
  }

  #freeUnlisted(): void {
    for (const [batch, { frame, layer }] of this.#listed) {
      if (frame === this.#frame) continue;
      layer?.destroy();
      this.#listed.delete(batch);
    }
  }
}
