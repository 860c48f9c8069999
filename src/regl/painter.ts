import type { Regl, Texture2D } from "regl";
import { MAX_ATTRIBUTES } from "../shaders/variant.js";
import type { DrawBatch, DrawSlice } from "../world/draw/batch.js";
import { Commands } from "./commands.js";
import type { DrawFrame } from "../drawing/frame.js";
import { Layer } from "./layer.js";
import { Covers } from "../drawing/covers.js";
import { Layers } from "../drawing/layers.js";
import { SharedTextures } from "../drawing/shared-textures.js";
import type { TextureLibrary } from "../drawing/textures.js";

export const INSTANCING = "ANGLE_instanced_arrays";

const CURVES = 2;

export function checkLimits({ limits }: Regl): void {
  if (limits.maxAttributes < MAX_ATTRIBUTES) {
    throw new Error(
      `Sparkdrift needs ${MAX_ATTRIBUTES} vertex attributes; this device has ${limits.maxAttributes}.`,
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
  readonly #commands: Commands;
  readonly #layers: Layers<Layer>;
  readonly #covers = new Covers();

  constructor(regl: Regl, library: TextureLibrary) {
    const commands = (this.#commands = new Commands(regl));
    const textures = new SharedTextures(
      ({ pixels: { width, height, data }, filter }) =>
        regl.texture({ width, height, data, min: filter, mag: filter }),
      (texture) => texture.destroy(),
    );
    this.#layers = new Layers(
      library,
      (batch, sprite) => new Layer({ regl, commands, textures }, batch, sprite),
    );
  }

  /** Takes the result of a call to `batches`: frees those that have left, and marks the others' buffers as stale. */
  begin(batches: readonly DrawBatch[]): void {
    this.#layers.begin(batches);
  }

  /** Draws any slices of the batches that `begin` was given, as often as wanted. */
  draw(slices: readonly DrawSlice[], frame: DrawFrame<Texture2D>): void {
    this.#commands.setFrame(frame);
    const calls = frame.technique === "color" ? this.#covers.addTo(slices) : slices;
    for (let index = 0; index < calls.length; index++) {
      this.#layers.toDraw(calls[index].batch)?.draw(calls[index], frame, this.#layers.frame);
    }
  }

  destroy(): void {
    this.#layers.clear();
    this.#commands.destroy();
  }
}
