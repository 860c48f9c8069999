// A mesh that an emitter's births follow, as a renderer's adapter describes it.
import { once, weighRows, type WeightedRows } from "../compiler/ir/tables.js";
import type { ShapeOf } from "../format/generated/checked.js";

/** What all the poses of a mesh share. `assembly/layout/surface.ts` describes the tables. */
export interface RestMesh {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  readonly joints: Uint16Array | undefined;
  readonly weights: Float32Array | undefined;
  readonly morphs: Float32Array | undefined;
}

export interface PosedMesh {
  readonly rest: RestMesh;
  /** The kernel's `Surface.pose`, and then its `influences`. */
  readonly pose: Float32Array;
  /** Tells it from any other with the same pose. */
  readonly id: number;
  /** Once this is true, its emitter lets go of it. */
  readonly isReleased: boolean;
  /** Brings `pose` up to date. */
  update(): void;
}

function weighTriangles(positions: Float32Array, indices: ArrayLike<number>): WeightedRows {
  const table = new Float32Array((indices.length / 3) * 4);
  const integers = new Int32Array(table.buffer);
  for (let first = 0, row = 0; first < indices.length; first += 3, row += 4) {
    const a = 3 * (integers[row + 1] = indices[first]);
    const b = 3 * (integers[row + 2] = indices[first + 1]);
    const c = 3 * (integers[row + 3] = indices[first + 2]);
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const product =
        (positions[b + axis] - positions[a + axis]) * (positions[c + next] - positions[a + next]) -
        (positions[b + next] - positions[a + next]) * (positions[c + axis] - positions[a + axis]);
      squared += product * product;
    }
    table[row] = Math.sqrt(squared);
  }
  return weighRows(table, 4);
}

/** Whether a shape has the mesh's vertices, and triangles among those that the mesh uses. */
function isPartOf({ positions, indices }: RestMesh, shape: ShapeOf<"mesh">): boolean {
  if (shape.positions.length !== positions.length) return false;
  if (shape.positions.some((number, at) => Math.fround(number) !== positions[at])) return false;
  const isUsed = new Uint8Array(positions.length / 3);
  for (let at = 0; at < indices.length; at++) isUsed[indices[at]] = 1;
  return shape.indices?.every((vertex) => isUsed[vertex]) ?? false;
}

const wholeOf = /* @__PURE__ */ once(({ positions, indices }: RestMesh) =>
  weighTriangles(positions, indices),
);

/** The triangles that a layer gives birth on: its shape's if those are a part of the mesh, or else all of the mesh's. */
export const patchOf = /* @__PURE__ */ once((rest: RestMesh) =>
  once((shape: ShapeOf<"mesh">) =>
    shape.indices && isPartOf(rest, shape) ? weighTriangles(rest.positions, shape.indices) : wholeOf(rest),
  ),
);
