import type { Pixels } from "../shaders/sheet.js";
import { describe } from "../regl/describe.js";

/** A picture, or the URL of one. */
export type TextureSource =
  string | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap | ImageData;

type Picture = Exclude<TextureSource, string>;

const PICTURES = ["HTMLImageElement", "HTMLCanvasElement", "OffscreenCanvas", "ImageBitmap", "ImageData"];

/** Unlike `instanceof`, this holds for another frame's objects and where the class does not exist. */
export function className(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function isTextureSource(value: unknown): value is TextureSource {
  return typeof value === "string" || PICTURES.includes(className(value));
}

function copyPixels(picture: Picture): Pixels {
  if ("data" in picture) return { width: picture.width, height: picture.height, data: picture.data.slice() };
  const [width, height] =
    "naturalWidth" in picture
      ? [picture.naturalWidth, picture.naturalHeight]
      : [picture.width, picture.height];
  if (width === 0 || height === 0) throw new Error(`the picture is ${width}×${height} pixels`);
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`a picture of ${width}×${height} pixels is too large to read`);
  context.drawImage(picture, 0, 0, width, height);
  try {
    return context.getImageData(0, 0, width, height);
  } catch (cause) {
    throw new Error(
      'its pixels cannot be read. An image from another origin needs crossOrigin = "anonymous"',
      {
        cause,
      },
    );
  }
}

async function decode(image: HTMLImageElement, url: string): Promise<Pixels> {
  try {
    await image.decode();
  } catch (cause) {
    throw new Error(
      `no image could be loaded from ${describe(url)}. Check the URL and, on another origin, its CORS headers`,
      { cause },
    );
  }
  return copyPixels(image);
}

/** A copy of a source's pixels: at once if it has them, otherwise when it has loaded. */
export function readPixels(source: TextureSource): Pixels | Promise<Pixels> {
  if (typeof source === "string") {
    return decode(Object.assign(new Image(), { crossOrigin: "anonymous", src: source }), source);
  }
  if ("naturalWidth" in source && !(source.complete && source.naturalWidth > 0)) {
    return decode(source, source.src);
  }
  return copyPixels(source);
}
