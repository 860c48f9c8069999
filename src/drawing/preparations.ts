import type { BatchSource, DrawBatch } from "../world/draw/batch.js";
import type { Hold } from "../world/runtime/holds.js";
import { Appearance, type Pipeline } from "./appearance.js";
import { worldOf, type Playable } from "./attachments.js";
import type { SharedTextures } from "./shared-textures.js";
import { imageOf, type Sprite, type TextureLibrary } from "./textures.js";

/** An effect's layers, as they will be drawn. */
export interface Prepared<Texture> {
  readonly appearances: Appearance[];
  readonly textures: Texture[];
  /** False once the effect is unloaded or the renderer is disposed of, which may happen during any wait. */
  isHeld: boolean;
}

/** A pipeline and its cover, where they exist. */
export function withCover(pipeline: Pipeline | null): Pipeline[] {
  return [pipeline ?? [], pipeline?.cover ?? []].flat();
}

/** The sprite's, and then those of its material. */
function textureNames({ style }: DrawBatch): string[] {
  return [style.texture, ...(style.pixelProgram?.textures ?? [])];
}

/** Keeps the textures of prepared effects, which otherwise last only while their layers play. */
export class Preparations<Texture> {
  readonly #library: Pick<TextureLibrary, "find" | "whenLoaded">;
  readonly #textures: SharedTextures<Texture>;
  /** With the effect once it is ready, from when preparing it again replaces the hold. */
  readonly #holds = new Map<Hold, Playable | null>();

  constructor(library: Pick<TextureLibrary, "find" | "whenLoaded">, textures: SharedTextures<Texture>) {
    this.#library = library;
    this.#textures = textures;
  }

  /** Loads an effect and its images, and then has the renderer compile and upload. */
  async add(
    source: BatchSource,
    effect: Playable,
    maxTextureSize: number,
    compile: (prepared: Prepared<Texture>) => Promise<void>,
  ): Promise<void> {
    const hold = worldOf(source, "prepare").hold(effect);
    const prepared: Prepared<Texture> = { appearances: [], textures: [], isHeld: true };
    this.#holds.set(hold, null);
    hold.onRelease = () => {
      prepared.isHeld = false;
      this.#holds.delete(hold);
      for (const appearance of prepared.appearances) this.#textures.release(appearance);
    };
    try {
      await Promise.all(hold.batches.flatMap(textureNames).map((name) => this.#library.whenLoaded(name)));
    } catch (error) {
      hold.release();
      throw error;
    }
    if (!prepared.isHeld) return;
    for (const batch of hold.batches) {
      const found = textureNames(batch).map((name) => this.#library.find(name));
      if (found.includes(null)) continue;
      const [sprite, ...sampled] = found as Sprite[];
      const appearance = new Appearance(batch, { sprite, images: sampled.map(imageOf) }, maxTextureSize);
      prepared.appearances.push(appearance);
      prepared.textures.push(...Object.values(this.#textures.acquire(appearance)));
    }
    // Released last, so that a texture which stays is not uploaded again.
    for (const [old, known] of this.#holds) if (known === effect) old.release();
    await compile(prepared);
    if (prepared.isHeld) this.#holds.set(hold, effect);
  }

  clear(): void {
    for (const hold of this.#holds.keys()) hold.release();
  }
}
