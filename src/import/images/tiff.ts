// Browsers cannot decode TIFF. The decoder trusts its input, so each size is checked before it gets there.
import { decode } from "tiff";
import { LIMITS } from "../limits.js";
import { viewOf } from "../bytes.js";
import type { RawTexture } from "../types.js";
import { checkInflated, inflate } from "./inflate.js";
import { checkSize, toRgba } from "./pixels.js";

/** Size, depth, compression, colour model, strips, orientation, planes, predictor, palette and alpha. */
const NEEDED_TAGS = [256, 257, 258, 259, 262, 273, 274, 277, 278, 279, 284, 317, 320, 338];
const [LZW, DEFLATE, OLD_DEFLATE] = [5, 8, 32946];
const [WHITE_IS_ZERO, PALETTE] = [0, 3];

/** A copy in which all other tags have type 0, which decoders skip. Those may be huge, or lead round in a circle. */
function withNeededTags(original: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(original);
  const view = viewOf(bytes);
  const isLittle = bytes[0] === 0x49;
  const directory = view.getUint32(4, isLittle);
  const needed = new Set(NEEDED_TAGS);
  for (let index = 0; index < view.getUint16(directory, isLittle); index++) {
    const at = directory + 2 + 12 * index;
    const isNeeded = needed.delete(view.getUint16(at, isLittle));
    if (!isNeeded || view.getUint32(at + 4, isLittle) > LIMITS.pictureSide) view.setUint16(at + 2, 0);
  }
  return bytes;
}

/** How many bytes a strip unpacks to, from the lengths of its codes' strings alone. */
function lzwLength(strip: Uint8Array): number {
  const [CLEAR, END, FIRST_FREE] = [256, 257, 258];
  const lengths = new Uint16Array(4097).fill(1);
  let [total, free, previous] = [0, FIRST_FREE, 0];
  for (let bit = 0; bit < strip.length * 8;) {
    const width = Math.min(32 - Math.clz32(free + 1), 12);
    const window = (strip[bit >> 3] << 16) | (strip[(bit >> 3) + 1] << 8) | strip[(bit >> 3) + 2];
    const code = (window >> (24 - width - (bit & 7))) & (2 ** width - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) [free, previous] = [FIRST_FREE, 0];
    else {
      if (previous) lengths[free++] = previous + 1;
      if (code >= free || free > 4096) throw new Error("the TIFF's compressed data is damaged");
      total += previous = lengths[code];
    }
  }
  return total;
}

export function decodeTiff(original: Uint8Array): RawTexture {
  const bytes = withNeededTags(original);
  const [header] = decode(bytes, { pages: [0], ignoreImageData: true });
  checkSize(header);
  const { width, height, samplesPerPixel, bitsPerSample, compression, stripOffsets, stripByteCounts } =
    header;
  if (!stripOffsets || !stripByteCounts || header.planarConfiguration !== 1)
    throw new Error("the TIFF is not stored in strips of whole pixels");
  checkInflated((width * height * samplesPerPixel * bitsPerSample) / 8);
  let unpacked = 0;
  for (let index = 0; index < stripOffsets.length; index++) {
    const strip = bytes.subarray(stripOffsets[index], stripOffsets[index] + stripByteCounts[index]);
    const isDeflated = compression === DEFLATE || compression === OLD_DEFLATE;
    const length = compression === LZW ? lzwLength(strip) : isDeflated ? inflate(strip).length : 0;
    checkInflated((unpacked += Math.max(length, strip.length)));
  }

  const [image] = decode(bytes, { pages: [0] });
  const { data, type } = image;
  const full = 2 ** bitsPerSample - 1;
  const sample = (pixel: number, channel: number): number => {
    const value = data[pixel * samplesPerPixel + channel];
    // The decoder inverts the alpha along with the grey.
    return type === WHITE_IS_ZERO && channel > 0 ? full - value : value;
  };
  const palette = type === PALETTE ? image.palette : undefined;
  if (!palette) return toRgba(image, samplesPerPixel, full, sample);
  // Some programs widen a palette's bytes by 256 and some by 257. The high byte is right for both.
  return toRgba(image, samplesPerPixel + 2, 255, (pixel, channel) =>
    channel < 3 ? palette[sample(pixel, 0)][channel] >> 8 : (sample(pixel, 1) * 255) / full,
  );
}
