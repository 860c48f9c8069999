import type { Bounds } from "pixi.js";
import { RIBBON } from "../drawing/uploads.js";
import type { DrawAttribute, DrawBatch } from "../world/draw/batch.js";

function valueOf(attribute: DrawAttribute, index: number): number {
  return typeof attribute === "number" ? attribute : attribute[index];
}

/** How far a particle of size 1 reaches from its position, at any rotation, if its texture is square. */
function reachOf({ style: { mesh, aspect, pivot }, sizeCurve }: DrawBatch): number {
  const largest = Math.max(...(sizeCurve ?? [1]));
  if (!mesh) return largest * Math.hypot(0.5 + Math.abs(pivot.x), aspect * (0.5 + Math.abs(pivot.y)));
  let farthest = 0;
  for (let at = 0; at < mesh.vertices.length; at += 8) {
    farthest = Math.max(
      farthest,
      Math.hypot(mesh.vertices[at], aspect * mesh.vertices[at + 1], mesh.vertices[at + 2]),
    );
  }
  return largest * farthest;
}

/** Adds a batch to bounds whose y is down. It visits each particle, so it is for `getBounds` and never for drawing. */
export function addBatch(bounds: Bounds, batch: DrawBatch): void {
  const { attributes, vertices, style } = batch;
  const add = (x: number, y: number, reach: number): void =>
    bounds.addFrame(x - reach, -y - reach, x + reach, -y + reach);
  const reach = reachOf(batch);
  const stretch = style.mode === "stretched" ? style.stretch * (0.5 + Math.abs(style.pivot.y)) : 0;
  for (let index = 0; index < batch.count; index++) {
    if (vertices) {
      const at = (index + RIBBON.spare) * RIBBON.numbers;
      // A mitre reaches as far as the full width.
      add(vertices[at], vertices[at + 1], vertices[at + 3]);
      continue;
    }
    const streak = stretch * Math.hypot(valueOf(attributes.ux, index), valueOf(attributes.uy, index));
    const size = Math.abs(valueOf(attributes.size, index));
    add(valueOf(attributes.x, index), valueOf(attributes.y, index), reach * size + streak);
  }
}
