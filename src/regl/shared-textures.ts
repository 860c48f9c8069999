import type { Regl, Texture2D } from "regl";
import type { Pixels } from "../drawing/sheet.js";

/** Keeps one GL texture for each picture, for as long as a layer uses it. */
export class SharedTextures {
  readonly #regl: Regl;
  readonly #held = new Map<Pixels, { texture: Texture2D; users: number }>();

  constructor(regl: Regl) {
    this.#regl = regl;
  }

  acquire(pixels: Pixels, filter: "nearest" | "linear"): Texture2D {
    const { width, height, data } = pixels;
    const held = this.#held.get(pixels) ?? {
      texture: this.#regl.texture({ width, height, data, min: filter, mag: filter }),
      users: 0,
    };
    held.users++;
    this.#held.set(pixels, held);
    return held.texture;
  }

  release(pixels: Pixels): void {
    const held = this.#held.get(pixels);
    if (!held || --held.users > 0) return;
    held.texture.destroy();
    this.#held.delete(pixels);
  }
}
