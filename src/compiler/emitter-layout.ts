// An emitter in the kernel's memory: its own fields, a `Stream` for each layer, then its params as f32, and two more
// copies of those if they travel.
import { expressionsIn, nodesOf } from "../format/expression/expression.js";
import { findParam } from "../format/params.js";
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

function paramsBytes({ params }: CheckedEffect): number {
  return params.reduce((bytes, { initial }) => bytes + 4 * initial.length, 0);
}

/**
 * Params travel as the pose does if the shape of a collider or a collector reads one. These are the offsets of their
 * copies as of the start and the end of the current step, each laid out as at `paramsOffset`.
 */
export function travellingParams(effect: CheckedEffect): { start: number; end: number } | undefined {
  const shapes = effect.layers.map(({ behaviors }) =>
    behaviors.map((each) => (each.type === "collider" || each.type === "collector") && each.shape),
  );
  const isRead = expressionsIn(shapes).some(({ tree }) =>
    nodesOf(tree).some((node) => node.is === "name" && findParam(effect.params, node.name.split(".")[0])),
  );
  const start = paramsOffset(effect) + paramsBytes(effect);
  return isRead ? { start, end: start + paramsBytes(effect) } : undefined;
}

export function emitterBytes(effect: CheckedEffect): number {
  return (travellingParams(effect)?.end ?? paramsOffset(effect)) + paramsBytes(effect);
}
