// An emitter in the kernel's memory: its own fields, a `Stream` for each layer, then its params as f32.
import type { CheckedEffect } from "../format/read.js";
import { BYTES } from "../kernel/generated/abi.js";

const padded = (bytes: number): number => Math.ceil(bytes / 8) * 8;

export function streamOffset(layer: number): number {
  return padded(BYTES.Emitter) + layer * padded(BYTES.Stream);
}

export function paramsOffset({ layers }: CheckedEffect): number {
  return streamOffset(layers.length);
}

export function emitterBytes(effect: CheckedEffect): number {
  return paramsOffset(effect) + 4 * effect.params.flatMap(({ initial }) => initial).length;
}
