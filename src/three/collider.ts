import { Matrix4, Mesh, Vector3 } from "three";
import type { BatchedMesh, InstancedMesh, LOD, Object3D, SkinnedMesh } from "three";
import { cornersOf, numbersOf, type Span } from "../format/geometry.js";
import { refuse } from "../world/arguments.js";
import { updateBones } from "./bones.js";
import type { MeshShape } from "./shape.js";

/** Triangles in a mesh's own space. */
interface Part {
  vertices: Float32Array;
  /** The vertices that the triangles use. */
  used: number[];
  /** Places in `used`. */
  corners: Uint32Array;
}

/** With its morphs and its bones applied. */
function verticesOf(mesh: Mesh): Float32Array {
  const vertices = numbersOf(mesh.geometry.attributes.position, 3);
  const { skeleton } = mesh as Partial<SkinnedMesh>;
  if (skeleton) updateBones(skeleton, new Set(skeleton.bones));
  else if (!mesh.morphTargetInfluences?.some(Boolean)) return vertices;
  const vertex = new Vector3();
  for (let at = 0; at < vertices.length; at += 3)
    mesh.getVertexPosition(at / 3, vertex).toArray(vertices, at);
  return vertices;
}

function partOf(mesh: Mesh, vertices: Float32Array, span?: Span): Part {
  const corners = cornersOf(mesh.geometry, span);
  let [least, most] = [corners[0] ?? 0, 0];
  for (let at = 0; at < corners.length; at++) {
    least = Math.min(least, corners[at]);
    most = Math.max(most, corners[at]);
  }
  const used: number[] = [];
  // One more than each vertex's place in `used`.
  const places = new Uint32Array(most - least + 1);
  for (let at = 0; at < corners.length; at++)
    corners[at] = (places[corners[at] - least] ||= used.push(corners[at])) - 1;
  return { vertices, used, corners };
}

type Visit = (part: Part, instance?: Matrix4) => void;

function visitInstances(mesh: InstancedMesh, visit: Visit): void {
  const morphed = mesh.morphTexture && new Mesh(mesh.geometry, mesh.material);
  const part = partOf(mesh, verticesOf(mesh));
  const matrix = new Matrix4();
  for (let id = 0; id < mesh.count; id++) {
    if (morphed) mesh.getMorphAt(id, morphed);
    mesh.getMatrixAt(id, matrix);
    visit(morphed ? { ...part, vertices: verticesOf(morphed) } : part, matrix);
  }
}

/** three can be asked for a deleted instance only by trying: newer releases throw. */
function isShown(mesh: BatchedMesh, id: number): boolean {
  try {
    return mesh.getVisibleAt(id);
  } catch {
    return false;
  }
}

function visitBatch(mesh: BatchedMesh, visit: Visit): void {
  const vertices = verticesOf(mesh);
  const parts: Part[] = [];
  const matrix = new Matrix4();
  for (let id = 0, left = mesh.instanceCount; left > 0 && id < mesh.maxInstanceCount; id++) {
    if (!isShown(mesh, id)) continue;
    const geometryId = mesh.getGeometryIdAt(id);
    parts[geometryId] ??= partOf(mesh, vertices, mesh.getGeometryRangeAt(geometryId) as Span);
    visit(parts[geometryId], mesh.getMatrixAt(id, matrix));
    left--;
  }
}

function append({ positions, indices }: MeshShape, { vertices, used, corners }: Part, matrix: Matrix4): void {
  // A scale of 0 is the usual way to hide an instance.
  if (matrix.getMaxScaleOnAxis() === 0) return;
  const first = positions.length / 3;
  const vertex = new Vector3();
  for (let at = 0; at < used.length; at++) {
    vertex.fromArray(vertices, 3 * used[at]).applyMatrix4(matrix);
    positions.push(vertex.x, vertex.y, vertex.z);
  }
  const [second, third] = matrix.determinant() < 0 ? [2, 1] : [1, 2];
  for (let at = 0; at < corners.length; at += 3)
    indices.push(first + corners[at], first + corners[at + second], first + corners[at + third]);
}

function collectMeshes(object: Object3D, meshes: Mesh[]): Mesh[] {
  if ("isParticleView" in object && object.isParticleView) return meshes;
  // A wide line is a mesh whose triangles only its shader places.
  const mesh = object as Mesh;
  if (mesh.isMesh && mesh.geometry.attributes.position && !("isLineSegments2" in mesh)) meshes.push(mesh);
  const coarser = (object as LOD).isLOD ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
  for (const child of object.children) if (!coarser.includes(child)) collectMeshes(child, meshes);
  return meshes;
}

/**
 * A collider of all the meshes in an object as they are now posed, for `world.addBehavior`. It is in the scene's
 * coordinates, or in those of `view` for a view that is moved, turned or scaled.
 */
export function colliderOf(
  object: Object3D,
  view?: Object3D,
): { type: "collider"; shape: MeshShape; space: "world" } {
  if (!object?.isObject3D) refuse("colliderOf", "an Object3D", object);
  if (view !== undefined && !view?.isObject3D) refuse("colliderOf", "a view after the object", view);
  view?.updateWorldMatrix(true, false);
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  const toView = view ? view.matrixWorld.clone().invert() : new Matrix4();
  const shape: MeshShape = { type: "mesh", positions: [], indices: [] };
  const matrix = new Matrix4();
  for (const mesh of collectMeshes(object, [])) {
    const visit: Visit = (part, instance) => {
      matrix.multiplyMatrices(toView, mesh.matrixWorld);
      append(shape, part, instance ? matrix.multiply(instance) : matrix);
    };
    if ((mesh as BatchedMesh).isBatchedMesh) visitBatch(mesh as BatchedMesh, visit);
    else if ((mesh as InstancedMesh).isInstancedMesh) visitInstances(mesh as InstancedMesh, visit);
    else visit(partOf(mesh, verticesOf(mesh)));
  }
  if (shape.indices.length === 0)
    throw new RangeError("colliderOf: the object holds no mesh with a triangle. Has it finished loading?");
  return { type: "collider", shape, space: "world" };
}
