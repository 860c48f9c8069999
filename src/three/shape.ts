import type { BufferGeometry } from "three";
import { trianglesIn } from "../format/geometry.js";
import { refuse } from "../world/arguments.js";

/** Triangles, as the format has them in a layer's shape and in a collider's. */
export interface MeshShape {
  type: "mesh";
  positions: number[];
  indices: number[];
}

/**
 * A layer's `shape` that gives birth evenly over a geometry's triangles. It is a plain copy, which an effect
 * file can hold.
 */
export function shapeOf(geometry: BufferGeometry): MeshShape {
  if (!geometry?.isBufferGeometry) refuse("shapeOf", "a BufferGeometry, such as mesh.geometry", geometry);
  const { positions, indices } = trianglesIn(geometry, (problem) => {
    throw new TypeError(`shapeOf: ${problem}.`);
  });
  return { type: "mesh", positions: Array.from(positions), indices: Array.from(indices) };
}
