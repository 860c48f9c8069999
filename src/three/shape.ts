import type { BufferGeometry } from "three";
import { refuse } from "../world/arguments.js";

/**
 * A layer's `shape` that gives birth evenly over a geometry's triangles. It is a plain copy, which an effect
 * file can hold.
 */
export function shapeOf(geometry: BufferGeometry): { type: "mesh"; positions: number[]; indices: number[] } {
  if (!geometry?.isBufferGeometry) refuse("shapeOf", "a BufferGeometry, such as mesh.geometry", geometry);
  const { index, drawRange } = geometry;
  const position = geometry.getAttribute("position");
  if (!position) throw new TypeError('shapeOf: the geometry has no "position" attribute.');
  const corners = Math.min((index ?? position).count - drawRange.start, drawRange.count);
  if (corners < 3) throw new RangeError("shapeOf: the geometry has no triangle.");
  const positions: number[] = [];
  for (let at = 0; at < position.count; at++) {
    positions.push(position.getX(at), position.getY(at), position.itemSize > 2 ? position.getZ(at) : 0);
  }
  const indices = Array.from({ length: corners - (corners % 3) }, (_, at) =>
    index ? index.getX(drawRange.start + at) : drawRange.start + at,
  );
  return { type: "mesh", positions, indices };
}
