// The uniforms and textures of a layer's pixel program.
import type { PixelProgram } from "../format/material/program.js";
import { noiseLattice } from "../pictures/lattice.js";
import type { Pixels } from "../pictures/pixels.js";
import { LATTICE_CELLS, LATTICE_GRID } from "../shaders/material/noise.js";
import { usesOp } from "../shaders/variant.js";
import type { SpriteImage } from "./sprite-image.js";

/** An RGBA8 texture, to be uploaded as it is: clamped, with no mipmaps, flip or colour conversion. */
export interface Sampler {
  /** The same object for all the layers that can share a texture. */
  readonly pixels: Pixels;
  readonly filter: "nearest" | "linear";
}

const ONE_FRAME = { columns: 1, rows: 1, rectangles: null, pivot: { x: 0, y: 0 } };
const MATRIX = 16;

let lattice: Pixels | undefined;

/** `images` are those of the program's `textures`. */
export function materialResources(
  { code, numbers, textures, repeats }: PixelProgram,
  images: readonly SpriteImage[],
  maxTextureSize: number,
): { uniforms: Record<string, Float32Array>; samplers: Record<string, Sampler> } {
  const uniforms: Record<string, Float32Array> = { spriteRepeats: Float32Array.from(repeats, Number) };
  const samplers: Record<string, Sampler> = {};
  for (let first = 0; first < numbers.length; first += MATRIX) {
    const matrix = (uniforms[`pixelNumbers${first / MATRIX}`] = new Float32Array(MATRIX));
    matrix.set(numbers.slice(first, first + MATRIX));
  }
  images.forEach((image, index) => {
    const pixels = image.sheet({ ...ONE_FRAME, texture: textures[index] }, maxTextureSize);
    samplers[`pixelTexture${index}`] = { pixels, filter: "linear" };
    uniforms[`pixelCell${index}`] = Float32Array.from(pixels.cell);
  });
  if (usesOp(code, "noise"))
    samplers.noiseLattice = {
      pixels: (lattice ??= noiseLattice(LATTICE_CELLS, LATTICE_GRID)),
      filter: "nearest",
    };
  return { uniforms, samplers };
}
