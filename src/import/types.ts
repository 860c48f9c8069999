import type { Effect } from "../format/generated/public.js";
import type { ScriptBehavior } from "../world/script-behavior.js";

/** RGBA bytes, not premultiplied, row by row from the top. */
export interface RawTexture {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

export interface ImportOptions<Source = unknown> {
  /**
   * The pictures that the file draws with: the bytes of an image file, or anything with a `width` and a `height`.
   * Give them by name, or a function that is asked for each name. A file that names none takes all that are given.
   */
  textures?:
    Readonly<Record<string, Source>> | ((name: string) => Source | undefined | Promise<Source | undefined>);
  /** Reads a `.pex` file with y up, as Particle Designer shows it, instead of down, as Starling does. */
  yUp?: boolean;
  /** The script behaviours that a Sparkdrift file may use. */
  behaviors?: readonly ScriptBehavior[];
}

export interface ImportedEffect<Source = never> {
  effect: Effect;
  /** For `textures.set`, by name: embedded pictures, as image files' bytes or raw pixels, and the given ones in use. */
  textures: Record<string, Uint8Array | RawTexture | Source>;
  format: "sparkdrift" | "pixi" | "pixi-legacy" | "plist" | "pex" | "particles.js" | "tsparticles";
  /** What could not be carried over, or had to be assumed. Each begins with the file's key. */
  warnings: string[];
}
