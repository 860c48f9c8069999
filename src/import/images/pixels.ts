import { checkLimit } from "../limits.js";
import type { RawTexture } from "../types.js";

export interface Size {
  width: number;
  height: number;
}

export function checkSize({ width, height }: Size): void {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0))
    throw new Error(`its size is ${width}×${height}`);
  checkLimit("pictureSide", Math.max(width, height), `A side of the texture, ${width}×${height} pixels,`);
}

/** From samples of grey or RGB, with or without alpha, each from 0 to `full`. */
export function toRgba(
  { width, height }: Size,
  channels: number,
  full: number,
  sample: (pixel: number, channel: number) => number,
): RawTexture {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  const scale = 255 / full;
  const colors = channels < 3 ? 1 : 3;
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let part = 0; part < 3; part++) data[pixel * 4 + part] = sample(pixel, part % colors) * scale;
    if (channels > colors) data[pixel * 4 + 3] = sample(pixel, colors) * scale;
  }
  return { width, height, data };
}
