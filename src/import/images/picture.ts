import { imageMeta } from "image-meta";
import { startsWith } from "../bytes.js";
import type { RawTexture } from "../types.js";
import { inflate } from "./inflate.js";
import { checkSize, type Size } from "./pixels.js";
import { canDecodePng, checkedPng, decodePng } from "./png.js";
import { decodeTiff } from "./tiff.js";

export interface Picture {
  name: string;
  /** What `textures.set` takes. */
  source: unknown;
  /** Unknown for a URL. */
  size: Size | undefined;
  /** Pixels to each unit of length, where that is not 1. */
  resolution?: number;
}

const SIGNATURES = [
  ["png", "\x89PNG\r\n\x1a\n"],
  ["jpg", "\xff\xd8\xff"],
  ["gif", "GIF8"],
  ["webp", "RIFF"],
  ["tiff", "II*\0"],
  ["tiff", "MM\0*"],
];

/** By its first bytes, as a name proves nothing. */
export function imageType(bytes: Uint8Array): string | undefined {
  return SIGNATURES.find(([, signature]) => startsWith(bytes, signature))?.[0];
}

function fromBytes(name: string, bytes: Uint8Array): Picture {
  const type = imageType(bytes);
  if (!type) throw new Error("it is not a PNG, JPEG, GIF, WebP or TIFF image");
  if (type === "tiff") return pictureOf(name, decodeTiff(bytes));
  if (type === "png") checkedPng(bytes);
  const size = imageMeta(bytes);
  checkSize(size);
  return { name, source: bytes, size };
}

/** Throws if the source is damaged. */
export function pictureOf(name: string, source: unknown): Picture {
  if (source instanceof ArrayBuffer) return fromBytes(name, new Uint8Array(source));
  if (ArrayBuffer.isView(source))
    return fromBytes(name, new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
  const { naturalWidth, naturalHeight, width, height } = Object(source) as Partial<HTMLImageElement>;
  const size = { width: naturalWidth || width || 0, height: naturalHeight || height || 0 };
  return { name, source, size: size.width > 0 && size.height > 0 ? size : undefined };
}

/** Base64 text or bytes, of an image that may be packed by gzip or zlib. */
export function embeddedPicture(name: string, data: unknown): Picture {
  let bytes = data;
  if (typeof data === "string") {
    if (/[^\w+/=\s]/.test(data) || data.replace(/[\s=]/g, "").length % 4 === 1)
      throw new Error("it is not valid base64");
    const binary = atob(data.replace(/[\s=]/g, ""));
    bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  }
  if (!(bytes instanceof Uint8Array)) throw new Error("it is neither text nor data");
  const isPacked =
    startsWith(bytes, "\x1f\x8b") || ((bytes[0] & 15) === 8 && (bytes[0] * 256 + bytes[1]) % 31 === 0);
  return fromBytes(name, isPacked ? inflate(bytes) : bytes);
}

async function drawn(source: unknown, { width, height }: Size): Promise<RawTexture> {
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  const image = source instanceof Uint8Array ? await createImageBitmap(new Blob([source.slice()])) : source;
  context.drawImage(image as CanvasImageSource, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** Throws where they cannot be had. Without a canvas, as in Node, only TIFF and most PNG files are decoded. */
export async function pixelsOf({ source, size }: Picture): Promise<RawTexture> {
  if (!size) throw new Error("its size is not known");
  checkSize(size);
  const { data } = source as Partial<RawTexture>;
  if (data?.length === size.width * size.height * 4) return { ...size, data };
  if (source instanceof Uint8Array && imageType(source) === "png" && canDecodePng(source))
    return decodePng(source);
  if (typeof OffscreenCanvas === "undefined") throw new Error("its pixels cannot be read here");
  return drawn(source, size);
}
