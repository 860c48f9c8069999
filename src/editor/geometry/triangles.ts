// The `positions` and `indices` of a mesh shape or a model.
import { Box3, Vector3 } from "three";
import { listOf, roundTo, type Json, type JsonObject } from "../document/json.js";

/** Every edit checks and loads the whole effect, and a file with this many is about 1.5 MB. */
export const MOST_TRIANGLES = 50_000;

export function triangleCount({ positions, indices }: JsonObject): number {
  return Math.floor((indices ? listOf(indices).length : listOf(positions).length / 3) / 3);
}

/** x, y and z of each corner, three corners to a triangle. */
export function cornersOf(mesh: JsonObject): Float32Array {
  const [positions, indices] = [listOf(mesh.positions), listOf(mesh.indices)];
  const corners = new Float32Array(9 * triangleCount(mesh));
  for (let at = 0; at < corners.length; at++) {
    const corner = Math.floor(at / 3);
    corners[at] = Number(positions[3 * Number(indices[corner] ?? corner) + (at % 3)]) || 0;
  }
  return corners;
}

/** Works a result out once for each mesh. An edit elsewhere leaves a mesh's lists the same objects. */
export function perMesh<Result>(make: (mesh: JsonObject) => Result): (mesh: JsonObject) => Result {
  const known = new WeakMap<Json[], { indices: Json | undefined; result: Result }>();
  return (mesh) => {
    const positions = listOf(mesh.positions);
    let entry = known.get(positions);
    if (!entry || entry.indices !== mesh.indices)
      known.set(positions, (entry = { indices: mesh.indices, result: make(mesh) }));
    return entry.result;
  };
}

export const boundsOf = perMesh((mesh) => new Box3().setFromArray(cornersOf(mesh)));

/** The longest side of its bounds. */
export const extentOf = (mesh: JsonObject): number =>
  Math.max(...boundsOf(mesh).getSize(new Vector3()).toArray());

/** The lines in which it meets the plane z = 0. */
export const sectionOf = perMesh((mesh) => {
  const corners = cornersOf(mesh);
  const lines: Vector3[][] = [];
  for (let first = 0; first < corners.length; first += 9) {
    const [a, b, c] = [0, 3, 6].map((at) => new Vector3().fromArray(corners, first + at));
    const crossed = [
      [a, b],
      [b, c],
      [c, a],
    ].filter(([from, to]) => from.z !== to.z && from.z * to.z <= 0);
    const points = crossed.map(([from, to]) => from.clone().lerp(to, from.z / (from.z - to.z)));
    if (points.length > 1) lines.push(points);
  }
  return lines;
});

/** Its positions about `center`, scaled so that its longest side is `extent`, to a hundred-thousandth of that. */
export function resized(mesh: JsonObject, extent: number, center = new Vector3()): number[] {
  const scale = extent / extentOf(mesh) || 1;
  return listOf(mesh.positions).map((each, at) =>
    roundTo((Number(each) - center.getComponent(at % 3)) * scale, extent / 1e5),
  );
}

/** Joins the vertices that lie on one another, which a model keeps apart for their normals and uvs. */
export function welded(mesh: JsonObject): JsonObject {
  const rounded = resized(mesh, extentOf(mesh));
  const positions: number[] = [];
  const places = new Map<string, number>();
  const indices = listOf(mesh.indices).map((index) => {
    const vertex = rounded.slice(3 * Number(index), 3 * Number(index) + 3);
    const key = vertex.join();
    if (!places.has(key)) places.set(key, positions.push(...vertex) / 3 - 1);
    return places.get(key)!;
  });
  return { positions, indices };
}
