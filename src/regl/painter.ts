import type { Regl } from "regl";
import { INPUTS } from "../shaders/variant.js";
import type { DrawBatch } from "../world/batch.js";
import { Commands } from "./commands.js";
import type { Frame } from "./frame.js";
import { Layer, type Device } from "./layer.js";
import { SharedTextures } from "./shared-textures.js";
import type { TextureLibrary } from "../drawing/textures.js";

export const INSTANCING = "ANGLE_instanced_arrays";

/** Every input, and a quad's corner. */
const ATTRIBUTES = INPUTS.length + 1;
const CURVES = 2;

export function checkLimits({ limits }: Regl): void {
  if (limits.maxAttributes < ATTRIBUTES) {
    throw new Error(
      `Sparkdrift needs ${ATTRIBUTES} vertex attributes; this device has ${limits.maxAttributes}.`,
    );
  }
  if (limits.maxVertexTextureUnits < CURVES) {
    throw new Error(
      `Sparkdrift needs ${CURVES} textures in a vertex shader; this device has ${limits.maxVertexTextureUnits}.`,
    );
  }
}

/** A batch that is in the list. It has a layer from when it is first drawn. */
interface Listed {
  frame: number;
  layer: Layer | null;
}

/** Draws lists of batches with one regl, and owns the GL resources that this takes. */
export class Painter {
  readonly #device: Device;
  readonly #library: TextureLibrary;
  readonly #listed = new Map<DrawBatch, Listed>();
  #frame = 0;

  constructor(regl: Regl, library: TextureLibrary) {
    this.#device = { regl, commands: new Commands(regl), textures: new SharedTextures(regl) };
    this.#library = library;
  }

  /** Takes the result of a call to `batches`: frees those that have left, and lets the others upload once more. */
  begin(batches: readonly DrawBatch[]): void {
    this.#frame++;
    let count = 0;
    for (let index = 0; index < batches.length; index++) {
      const batch = batches[index];
      let listed = this.#listed.get(batch);
      if (!listed) this.#listed.set(batch, (listed = { frame: 0, layer: null }));
      if (listed.frame !== this.#frame) count++;
      listed.frame = this.#frame;
      if (listed.layer) listed.layer.isStale = true;
      // Asked for even by an empty layer, so that a URL is on its way before the first birth.
      this.#library.find(batch.style.texture);
    }
    if (this.#listed.size > count) this.#freeUnlisted();
  }

  /** Draws any of the batches that `begin` was given, as often as wanted. */
  draw(batches: readonly DrawBatch[], frame: Frame): void {
    this.#device.commands.aim(frame);
    for (let index = 0; index < batches.length; index++) {
      const batch = batches[index];
      if (batch.visible && batch.count > 0) this.#layerOf(batch)?.draw(frame);
    }
  }

  destroy(): void {
    for (const { layer } of this.#listed.values()) layer?.destroy();
    this.#listed.clear();
    this.#device.commands.destroy();
  }

  #layerOf(batch: DrawBatch): Layer | null {
    const listed = this.#listed.get(batch);
    const sprite = this.#library.find(batch.style.texture);
    if (!listed || !sprite) return null;
    const { layer } = listed;
    if (layer?.look.fits(sprite)) return layer;
    listed.layer = new Layer(this.#device, batch, sprite);
    // Freed last, so that a sheet which stays is not uploaded again.
    layer?.destroy();
    return listed.layer;
  }

  #freeUnlisted(): void {
    for (const [batch, { frame, layer }] of this.#listed) {
      if (frame === this.#frame) continue;
      layer?.destroy();
      this.#listed.delete(batch);
    }
  }
}
