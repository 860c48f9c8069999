// An emitter in the kernel's memory: its own fields, a `Stream` for each layer, then its params as f32.
import type { CheckedEffect } from "../format/read.js";
import { BYTES } from "../kernel/generated/abi.js";

/** So that each stream is one line of the cache. */
const FIRST_STREAM = Math.ceil(BYTES.Emitter / 64) * 64;

export function streamOffset(layer: number): number {
  return FIRST_STREAM + layer * BYTES.Stream;
}

export function paramsOffset({ layers }: CheckedEffect): number {
  return streamOffset(layers.length);
}

export function emitterBytes(effect: CheckedEffect): number {
  return effect.params.reduce((bytes, { initial }) => bytes + 4 * initial.length, paramsOffset(effect));
}
