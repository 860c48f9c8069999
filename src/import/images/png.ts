import { decode } from "fast-png";
import { startsWith, viewOf } from "../bytes.js";
import type { RawTexture } from "../types.js";
import { concatenate, inflate } from "./inflate.js";
import { checkSize, toRgba } from "./pixels.js";

const SIGNATURE_BYTES = 8;
const NEEDED = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];

/** The chunks that make the picture, once they are known to be whole and to inflate within the limit. */
export function checkedPng(bytes: Uint8Array): Uint8Array {
  const view = viewOf(bytes);
  if (!startsWith(bytes, "IHDR", 12) || bytes.length < 24) throw new Error("the PNG has no header");
  checkSize({ width: view.getUint32(16), height: view.getUint32(20) });
  const kept = [bytes.subarray(0, SIGNATURE_BYTES)];
  const packed: Uint8Array[] = [];
  // A chunk is its length, its type, its data and a checksum.
  for (let at = SIGNATURE_BYTES; at + 12 <= bytes.length;) {
    const chunk = bytes.subarray(at, at + 12 + view.getUint32(at));
    const type = NEEDED.find((name) => startsWith(chunk, name, 4));
    if (type && (type !== "IHDR" || at === SIGNATURE_BYTES)) kept.push(chunk);
    if (type === "IDAT") packed.push(chunk.subarray(8, -4));
    if (type === "IEND" && inflate(concatenate(packed)).length > 0) return concatenate(kept);
    if (type === "IEND") break;
    at += chunk.length;
  }
  throw new Error("the PNG is cut short");
}

/** The decoder scrambles an interlaced picture of less than a byte to a pixel, and gives no error. */
export function canDecodePng(bytes: Uint8Array): boolean {
  const [depth, interlace] = [bytes[24], bytes[28]];
  return depth >= 8 || interlace === 0;
}

/** By the colour type in its header. */
export function isGreyWithAlpha(bytes: Uint8Array): boolean {
  return bytes[25] === 4;
}

export function decodePng(bytes: Uint8Array): RawTexture {
  const image = decode(checkedPng(bytes));
  const { width, data, depth, channels, transparency } = image;
  const palette = channels === 1 ? image.palette : undefined;
  const full = 2 ** depth - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  const sample = (pixel: number, channel: number): number => {
    if (depth >= 8) return data[pixel * channels + channel];
    const bit = (pixel % width) * depth;
    return (data[Math.floor(pixel / width) * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & full;
  };
  if (palette) return toRgba(image, 4, 255, (pixel, channel) => palette[sample(pixel, 0)][channel] ?? 255);
  if (!transparency?.length) return toRgba(image, channels, full, sample);
  const isClear = (pixel: number): boolean =>
    transparency.every((value, part) => sample(pixel, part) === value);
  return toRgba(image, channels + 1, full, (pixel, channel) =>
    channel < channels ? sample(pixel, channel) : isClear(pixel) ? 0 : full,
  );
}
