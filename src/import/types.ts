import type { Effect } from "../effect/generated/public.js";

/** RGBA bytes, not premultiplied, row by row from the top. */
export interface RawTexture {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

export interface ImportOptions<Source = unknown> {
  /**
   * The pictures that the file draws with, by name: the bytes of an image file, or anything with a `width` and a
   * `height`. A file that names no picture takes them all.
   */
  textures?: Readonly<Record<string, Source>>;
  /** Whether y points up in a `.pex` file. By default it does where the file has `yCoordFlipped` 1. */
  yUp?: boolean;
}

export interface ImportedEffect<Source = never> {
  effect: Effect;
  /** For `textures.set`, by name: embedded pictures, as image files' bytes or raw pixels, and the given ones in use. */
  textures: Record<string, Uint8Array | RawTexture | Source>;
  format: "sparkdrift" | "pixi" | "pixi-legacy" | "plist" | "pex";
  /** What could not be carried over, or had to be assumed. Each begins with the file's key. */
  warnings: string[];
}
