import type { Texture, TextureSource } from "pixi.js";
import { isTextureSource, readPixels } from "../drawing/images.js";
import { fillCells } from "../drawing/sheet.js";
import type { Pixels } from "../pictures/pixels.js";
import type { ImageContent } from "../drawing/sprite-image.js";
import type { OwnTextures } from "../drawing/textures.js";

/** A texture, or the frames of an animation. */
export type PixiTextures = Texture | readonly Texture[];

function isTexture(value: unknown): value is Texture {
  return (value as Texture | null)?.isTexture === true && "uvs" in (value as Texture);
}

function pixelsOf({ resource, pixelWidth: width, pixelHeight: height, alphaMode }: TextureSource): Pixels {
  const source: unknown = ArrayBuffer.isView(resource) ? { width, height, data: resource } : resource;
  const pixels = isTextureSource(source) && readPixels(source);
  if (!pixels || pixels instanceof Promise) {
    throw new Error(
      "its pixels are not at hand. Await Assets.load first. For a render texture or a compressed one, " +
        "give renderer.extract.canvas(texture)",
    );
  }
  if (alphaMode !== "premultiplied-alpha") return pixels;
  const { data } = pixels;
  for (let at = 0; at < data.length; at++) {
    if (at % 4 < 3) data[at] = Math.min(Math.round((255 * data[at]) / (data[at | 3] || 1)), 255);
  }
  return pixels;
}

/** A frame as a `Sprite` shows it: rotated upright, and with its trimmed margins put back. */
function cut({ uvs, orig, trim, source }: Texture, atlas: Pixels): Pixels {
  const toPixels = (length: number): number => Math.round(length * source.resolution);
  const [width, height] = [orig.width, orig.height].map((side) => Math.max(toPixels(side), 1));
  const [left, top, across, down] = trim
    ? [trim.x, trim.y, trim.width, trim.height].map(toPixels)
    : [0, 0, width, height];
  const data = new Uint8Array(width * height * 4);
  for (let y = Math.max(-top, 0); y < Math.min(down, height - top); y++) {
    for (let x = Math.max(-left, 0); x < Math.min(across, width - left); x++) {
      const u = (x + 0.5) / across;
      const v = (y + 0.5) / down;
      const column = Math.floor(atlas.width * (uvs.x0 + u * (uvs.x1 - uvs.x0) + v * (uvs.x3 - uvs.x0)));
      const row = Math.floor(atlas.height * (uvs.y0 + u * (uvs.y1 - uvs.y0) + v * (uvs.y3 - uvs.y0)));
      const from = (row * atlas.width + column) * 4;
      const to = ((top + y) * width + left + x) * 4;
      for (let channel = 0; channel < 4; channel++) data[to + channel] = atlas.data[from + channel];
    }
  }
  return { width, height, data };
}

/** Frames in the cells of a layer's grid, each in the middle of a cell as large as the largest. */
function layOut(frames: Pixels[], columns: number, rows: number): Pixels {
  if (columns * rows < frames.length) {
    console.warn(
      `Sparkdrift: A texture has ${frames.length} frames, but a layer's sheet has room for ${columns * rows}. ` +
        `Give it sprite: { columns: ${frames.length} }.`,
    );
  }
  const cutouts = frames.map((image) => ({ image, x: 0, y: 0, width: image.width, height: image.height }));
  return fillCells(cutouts, columns, rows, (across, down) => [across >> 1, down >> 1]);
}

function read(given: PixiTextures): ImageContent {
  const atlases = new Map<TextureSource, Pixels>();
  const frames = [given].flat().map((texture) => {
    if (texture.destroyed) throw new Error("it has been destroyed");
    const atlas = atlases.get(texture.source) ?? pixelsOf(texture.source);
    atlases.set(texture.source, atlas);
    return cut(texture, atlas);
  });
  return isTexture(given) ? frames[0] : layOut.bind(null, frames);
}

export const PIXI_TEXTURES: OwnTextures<PixiTextures> = {
  noun: "a Pixi texture or a list of them",
  accepts: (source): source is PixiTextures =>
    Array.isArray(source) ? source.length > 0 && source.every(isTexture) : isTexture(source),
  read,
};
