// What an import takes in. Each limit is checked before the work that it bounds.
import { ImportError } from "./error.js";

const MEBIBYTE = 2 ** 20;

export const LIMITS = {
  fileBytes: 32 * MEBIBYTE,
  /** Of JSON objects and lists, or of XML elements. */
  depth: 64,
  /** Opening and closing tags in an XML file. An emitter has about 250. */
  xmlTags: 4096,
  /** In a binary plist's dictionary, and in each object or list of a Pixi file. */
  entries: 4096,
  /** Of any number in another tool's file. */
  magnitude: 1e9,
  /** The width and the height of a picture that is unpacked, and of a sheet that is put together. */
  pictureSide: 4096,
  /** The largest picture as RGBA, with room for its headers. */
  inflatedBytes: 65 * MEBIBYTE,
  /** Frames in all of a Pixi file's animations, repeats included. */
  frames: 4096,
  /** Animations that a Pixi file picks among. */
  animations: 32,
  /** Shapes, images and letters that a tsParticles particle picks among. */
  shapes: 64,
  /** That a tsParticles config becomes. */
  layers: 128,
} as const;

/** Unlike a damaged picture, which is left out with a warning, this refuses the whole file. */
export class OverLimit extends ImportError {}

export function checkLimit(name: keyof typeof LIMITS, found: number, what: string): void {
  if (!(found > LIMITS[name])) return;
  const limit = name.endsWith("Bytes") ? `${LIMITS[name] / MEBIBYTE} MiB` : LIMITS[name];
  throw new OverLimit(`${what} is over the limit of ${limit}.`);
}
