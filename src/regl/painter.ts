import type { Regl } from "regl";
import { INPUTS } from "../shaders/variant.js";
import type { DrawBatch } from "../world/batch.js";
import { Commands } from "./commands.js";
import type { Frame } from "./frame.js";
import { Layer, type Device } from "./layer.js";
import { SharedTextures } from "./shared-textures.js";
import type { TextureLibrary } from "../drawing/textures.js";

export const INSTANCING = "ANGLE_instanced_arrays";

/** Every input, and a billboard's corner. */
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

/** Draws lists of batches with one regl, and owns the GL resources that this takes. */
export class Painter {
  readonly #device: Device;
  readonly #library: TextureLibrary;
  readonly #layers = new Map<DrawBatch, Layer>();
  #frame = 0;

  constructor(regl: Regl, library: TextureLibrary) {
    this.#device = { regl, commands: new Commands(regl), textures: new SharedTextures(regl) };
    this.#library = library;
  }

  /** Starts a frame: frees the batches that have left the list, and lets the others upload once more. */
  begin(batches: readonly DrawBatch[]): void {
    this.#frame++;
    let listed = 0;
    for (let index = 0; index < batches.length; index++) {
      const batch = batches[index];
      let layer = this.#layers.get(batch);
      if (!layer) this.#layers.set(batch, (layer = new Layer(this.#device, batch)));
      if (layer.frame !== this.#frame) listed++;
      layer.frame = this.#frame;
      // Asked for even by an empty layer, so that a URL is on its way before the first birth.
      this.#library.find(batch.style.texture);
    }
    if (this.#layers.size > listed) this.#freeUnlisted();
  }

  /** Draws any of the batches that `begin` was given, as often as wanted. */
  draw(batches: readonly DrawBatch[], frame: Frame): void {
    if (frame.technique !== "color") return;
    this.#device.commands.view.set(frame.view);
    this.#device.commands.projection.set(frame.projection);
    for (let index = 0; index < batches.length; index++) {
      const batch = batches[index];
      const sprite = this.#library.find(batch.style.texture);
      if (sprite && batch.visible && batch.count > 0) this.#layers.get(batch)?.draw(sprite);
    }
  }

  destroy(): void {
    for (const layer of this.#layers.values()) layer.destroy();
    this.#layers.clear();
    this.#device.commands.destroy();
  }

  #freeUnlisted(): void {
    for (const [batch, layer] of this.#layers) {
      if (layer.frame === this.#frame) continue;
      layer.destroy();
      this.#layers.delete(batch);
    }
  }
}
