import type { Bounds } from "pixi.js";
import { RIBBON } from "../drawing/uploads.js";
import type { DrawAttribute, DrawBatch } from "../world/draw/batch.js";
import { radiusOf, streakOf } from "../world/draw/reach.js";

function valueOf(attribute: DrawAttribute, index: number): number {
  return typeof attribute === "number" ? attribute : attribute[index];
}

function largestSize({ attributes: { size, ux, uy, uz, frame }, style }: DrawBatch, index: number): number {
  const width = Math.abs(valueOf(size, index));
  if (style.axis !== "scaledTurn") return width;
  const height = Math.hypot(valueOf(ux, index), valueOf(uy, index), valueOf(uz, index));
  return Math.max(width, height, valueOf(frame, index));
}

/** Adds a batch to bounds whose y is down. It visits each particle, so it is for `getBounds` and never for drawing. */
export function addBatch(bounds: Bounds, batch: DrawBatch): void {
  const { attributes, vertices, style } = batch;
  const add = (x: number, y: number, reach: number): void =>
    bounds.addFrame(x - reach, -y - reach, x + reach, -y + reach);
  const reach = Math.max(...(batch.sizeCurve ?? [1])) * (batch.radius?.() ?? radiusOf(style));
  const stretch = streakOf(style);
  for (let index = 0; index < batch.count; index++) {
    if (vertices) {
      const at = (index + RIBBON.spare) * RIBBON.numbers;
      // A mitre reaches as far as the full width.
      add(vertices[at], vertices[at + 1], vertices[at + 3]);
      continue;
    }
    const streak = stretch * Math.hypot(valueOf(attributes.ux, index), valueOf(attributes.uy, index));
    const size = largestSize(batch, index);
    add(valueOf(attributes.x, index), valueOf(attributes.y, index), reach * size + streak);
  }
}
