import type { Pixels } from "../pictures/pixels.js";
import { describe } from "./describe.js";

type Picture = HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap;

/** The contents of an image file, such as a PNG. */
type FileBytes = Blob | ArrayBuffer | Uint8Array;

/** An image, its URL, its file's bytes, or RGBA pixels that are not premultiplied, such as an `ImageData`. */
export type TextureSource = string | Picture | FileBytes | Pixels;

const IMAGE_SOURCES = ["HTMLImageElement", "HTMLCanvasElement", "OffscreenCanvas", "ImageBitmap"];
const FILES = ["Blob", "File", "ArrayBuffer", "Uint8Array"];

/** Unlike `instanceof`, this holds for another frame's objects and where the class does not exist. */
export function className(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function isFile(value: unknown): value is FileBytes {
  return FILES.includes(className(value));
}

function isPixels(value: unknown): value is Pixels {
  return typeof value === "object" && value !== null && "data" in value && "width" in value;
}

export function isTextureSource(value: unknown): value is TextureSource {
  return (
    typeof value === "string" || IMAGE_SOURCES.includes(className(value)) || isFile(value) || isPixels(value)
  );
}

function copyRaw({ width, height, data }: Pixels): Pixels {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new Error(`the image is ${width}×${height} pixels`);
  }
  const isBytes = ["Uint8Array", "Uint8ClampedArray"].includes(className(data));
  if (!isBytes || data.length !== width * height * 4) {
    throw new Error(
      `${width}×${height} pixels need ${width * height * 4} bytes of RGBA, found ${isBytes ? data.length : className(data)}`,
    );
  }
  return { width, height, data: new Uint8Array(data) };
}

function copyPixels(image: Picture): Pixels {
  const [width, height] =
    "naturalWidth" in image ? [image.naturalWidth, image.naturalHeight] : [image.width, image.height];
  if (width === 0 || height === 0) throw new Error(`the image is ${width}×${height} pixels`);
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`an image of ${width}×${height} pixels is too large to read`);
  context.drawImage(image, 0, 0, width, height);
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

async function decode(decoding: Promise<Picture>, problem: string): Promise<Pixels> {
  const image = await decoding.catch((cause: unknown) => {
    throw new Error(problem, { cause });
  });
  return copyPixels(image);
}

async function loaded(image: HTMLImageElement): Promise<Picture> {
  await image.decode();
  return image;
}

/** A worker has no `Image`. A page uses one, because it also reads SVG. */
async function download(url: string): Promise<Picture> {
  if (typeof Image === "undefined") return createImageBitmap(await (await fetch(url)).blob());
  return loaded(Object.assign(new Image(), { crossOrigin: "anonymous", src: url }));
}

function notAt(url: string): string {
  return `no image could be loaded from ${describe(url)}. Check the URL and, on another origin, its CORS headers`;
}

/** A copy of a source's pixels: at once if it has them, otherwise when it has loaded. */
export function readPixels(source: TextureSource): Pixels | Promise<Pixels> {
  if (typeof source === "string") return decode(download(source), notAt(source));
  if (isFile(source)) {
    return decode(
      createImageBitmap(new Blob([source as BlobPart])),
      "its bytes are not an image file that this browser reads. Give raw pixels as { width, height, data }",
    );
  }
  if (isPixels(source)) return copyRaw(source);
  if ("naturalWidth" in source && !(source.complete && source.naturalWidth > 0)) {
    return decode(loaded(source), notAt(source.src));
  }
  return copyPixels(source);
}
