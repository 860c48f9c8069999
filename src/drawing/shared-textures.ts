import type { Appearance, Sampler } from "./appearance.js";
import type { Pixels } from "../pictures/pixels.js";

/** Keeps one texture of a GL library for each image, for as long as a layer uses it. */
export class SharedTextures<Texture> {
  readonly #create: (sampler: Sampler) => Texture;
  readonly #free: (texture: Texture) => void;
  readonly #held = new Map<Pixels, { texture: Texture; users: number }>();

  constructor(create: (sampler: Sampler) => Texture, free: (texture: Texture) => void) {
    this.#create = create;
    this.#free = free;
  }

  /** An appearance's textures, by the names of their uniforms. */
  acquire({ samplers }: Appearance): Record<string, Texture> {
    const textures: Record<string, Texture> = {};
    for (const [name, sampler] of Object.entries(samplers)) {
      const held = this.#held.get(sampler.pixels) ?? { texture: this.#create(sampler), users: 0 };
      held.users++;
      this.#held.set(sampler.pixels, held);
      textures[name] = held.texture;
    }
    return textures;
  }

  release({ samplers }: Appearance): void {
    for (const { pixels } of Object.values(samplers)) {
      const held = this.#held.get(pixels);
      if (!held || --held.users > 0) continue;
      this.#free(held.texture);
      this.#held.delete(pixels);
    }
  }
}
