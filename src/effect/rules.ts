// Checks that span several keys of a layer.
import type { Layer, Sprite } from "./generated/checked.js";
import type { Refuse } from "./kinds.js";
import { exceeds, largest } from "./values.js";

/** Repeats and loops are no shorter, which bounds the work of a step. */
export const SHORTEST_PERIOD = 0.001;

export function frameCount({ frames, columns, rows }: Sprite): number {
  return frames ?? columns * rows;
}

export function spriteRule(sprite: Sprite, refuse: Refuse): void {
  const { columns, rows, startFrame } = sprite;
  const frames = frameCount(sprite);
  if (frames > columns * rows)
    refuse("frames", `expected at most the sheet's ${columns}×${rows} cells, found ${frames}`);
  if (startFrame !== "random" && exceeds(startFrame, frames - 1)) {
    refuse("startFrame", `expected one of the ${frames} frames, from 0, found ${largest(startFrame)}`);
  }
}

function timingRule({ loop, duration, emit }: Layer, refuse: Refuse): void {
  if (duration === undefined) {
    if (loop) refuse("loop", 'a loop needs a "duration" to repeat');
    if (typeof emit.rate === "object" && "overDuration" in emit.rate) {
      refuse("emit.rate.overDuration", 'the layer needs a "duration" for this curve to span');
    }
  } else if (loop && duration < SHORTEST_PERIOD) {
    refuse("duration", `expected a loop of at least ${SHORTEST_PERIOD} seconds, found ${duration}`);
  }
}

function foreverRule(layer: Layer, refuse: Refuse): void {
  for (const name of ["size", "color", "alpha"] as const) {
    const look = layer[name];
    const key = typeof look === "object" && ["end", "overLife"].find((candidate) => candidate in look);
    if (key) refuse(`${name}.${key}`, 'this spans a life, but life is "forever"');
  }
  if (
    frameCount(layer.sprite) > 1 &&
    layer.sprite.fps === undefined &&
    !layer.onUpdate.some(({ target }) => target === "frame")
  ) {
    refuse(
      "sprite.fps",
      'without it frames span a life, but life is "forever". Give a rate, or 0 to hold a frame.',
    );
  }
}

export function layerRule(layer: Layer, refuse: Refuse): void {
  timingRule(layer, refuse);
  if (layer.life === "forever") foreverRule(layer, refuse);
}
