import { isEmojiName } from "../format/emoji.js";
import { drawEmoji } from "../pictures/emoji.js";
import { isShapeName, SHAPES, type ShapeName } from "../shaders/shapes.js";
import { describe } from "./describe.js";
import { isTextureSource, readPixels, type TextureSource } from "./images.js";
import { SpriteImage, type ImageContent } from "./sprite-image.js";

/** The images that an effect's `sprite.texture` can name. */
export interface Textures<Own = never> {
  /**
   * Gives a name to a copy of an image, replacing any texture of that name. An image that has its pixels
   * is drawn from the next frame; the promise tells when a URL or a loading image is ready, or has failed.
   */
  set(name: string, source: TextureSource | Own): Promise<void>;
  /** Frees the image that a name or URL stands for. */
  delete(name: string): void;
}

/** What a texture's name stands for: an image, or a built-in shape. */
export type Sprite = SpriteImage | ShapeName;

/** The built-in pictures, which a library is given so that a page may load them late. */
export interface Pictures {
  readonly names: readonly string[];
  /** Also for the name of a built-in shape. */
  imageOf(sprite: Sprite): SpriteImage;
}

/** The sprite of a layer that has a material, with the images of its pixel program's `textures`. */
export interface MaterialImages {
  readonly sprite: Sprite;
  readonly images: readonly SpriteImage[];
}

/** All that a layer's texture names stand for. It is the same object while they do not change. */
export type LayerImages = Sprite | MaterialImages;

interface Entry {
  image: SpriteImage | null;
  /** Logged when a layer first needs the texture. */
  problem: Error | null;
  /** Of an image that had to load. */
  ready?: Promise<void>;
}

const URL_LIKE = /[./:]/;

function failure(name: string, cause: unknown): Error {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new Error(`The texture ${describe(name)} cannot be used: ${reason}.`, { cause });
}

/** How to copy the textures of a host library. */
export interface OwnTextures<Own> {
  /** For messages, as in "a Pixi texture". */
  readonly noun: string;
  accepts(source: unknown): source is Own;
  read(source: Own): ImageContent | Promise<ImageContent>;
}

export class ImageLibrary<Own = never> {
  readonly pictures: Pictures;
  readonly #entries = new Map<string, Entry>();
  readonly #onChange: () => void;
  readonly #own: OwnTextures<Own> | undefined;

  /** `onChange` is called when an image arrives, is replaced or is deleted. */
  constructor(pictures: Pictures, onChange: () => void = () => {}, own?: OwnTextures<Own>) {
    this.pictures = pictures;
    this.#own = own;
    this.#onChange = onChange;
  }

  readonly textures: Textures<Own> = {
    set: (name, source) => this.#set(name, source),
    delete: (name) => {
      if (this.#entries.delete(name)) this.#onChange();
    },
  };

  /** Null while a texture loads or is missing. A missing one is logged once: it must not stop the scene. */
  find(name: string): Sprite | null {
    const entry = this.#entries.get(name);
    if (!entry) {
      if (isShapeName(name)) return name;
      if (this.pictures.names.includes(name)) return this.pictures.imageOf(name as Sprite);
      if (isEmojiName(name)) {
        const image = new SpriteImage(drawEmoji.bind(null, name));
        this.#entries.set(name, { image, problem: null });
        return image;
      }
      if (URL_LIKE.test(name)) void this.#set(name, name);
      else this.#reportUnknown(name);
      return null;
    }
    if (entry.problem) {
      console.error(`Sparkdrift: ${entry.problem.message}`);
      entry.problem = null;
    }
    return entry.image;
  }

  /** Starts loading a URL, and waits for any image that is on its way. Rejects if that has failed. */
  async whenLoaded(name: string): Promise<void> {
    if (!this.#entries.has(name)) this.find(name);
    await this.#entries.get(name)?.ready;
  }

  clear(): void {
    this.#entries.clear();
  }

  #reportUnknown(name: string): void {
    const registered = [...this.#entries].filter(([, entry]) => entry.image).map(([known]) => known);
    const known = [...new Set([...Object.keys(SHAPES), ...this.pictures.names, ...registered])]
      .map(describe)
      .join(", ");
    console.error(
      `Sparkdrift: There is no texture named ${describe(name)}, so its layer is not drawn. ` +
        `Register it with textures.set(${describe(name)}, image), or use a URL or one of ${known}.`,
    );
    this.#entries.set(name, { image: null, problem: null });
  }

  #set(name: string, source: TextureSource | Own): Promise<void> {
    if (typeof name !== "string" || name === "") {
      throw new TypeError(`textures.set: expected a name, found ${describe(name)}.`);
    }
    const own = this.#own;
    if (!own?.accepts(source) && !isTextureSource(source)) {
      throw new TypeError(
        `textures.set: expected ${own ? `${own.noun}, or ` : ""}a URL, image, canvas, file's bytes, ImageBitmap or ImageData for ${describe(name)}, ` +
          `found ${describe(source)}.`,
      );
    }
    let pixels: ImageContent | Promise<ImageContent>;
    try {
      pixels = own?.accepts(source) ? own.read(source) : readPixels(source as TextureSource);
    } catch (cause) {
      throw failure(name, cause);
    }
    // The image being replaced shows until the new one has loaded.
    const entry: Entry = { image: this.#entries.get(name)?.image ?? null, problem: null };
    this.#entries.set(name, entry);
    if (!(pixels instanceof Promise)) {
      entry.image = new SpriteImage(pixels);
      this.#onChange();
      return Promise.resolve();
    }
    const ready = pixels.then(
      (loaded) => {
        entry.image = new SpriteImage(loaded);
        if (this.#entries.get(name) === entry) this.#onChange();
      },
      (cause: unknown) => {
        throw failure(name, cause);
      },
    );
    ready.catch((problem: Error) => {
      entry.problem = problem;
    });
    return (entry.ready = ready);
  }
}
