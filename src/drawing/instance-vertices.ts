// The vertices that an instanced form draws for each particle: a quad's corners, or a mesh.
import { CORNERS } from "../shaders/geometry/geometry.js";
import { MIRRORED_TAG } from "../shaders/geometry/mesh.js";
import type { DrawBatch, DrawMesh, DrawStyle } from "../world/draw/batch.js";

const MESH_FLOATS = 8;
/** Swapping two corners of a mirrored triangle keeps it counter-clockwise. */
const MIRRORED_ORDER = [0, 2, 1];

const doubled = new WeakMap<DrawMesh, Float32Array>();

/**
 * A mirror reverses a triangle's winding, and face culling cannot vary by instance. So the mesh is followed by a copy
 * that is mirrored in x and wound the other way, and the vertex shader collapses the one that a particle does not use.
 */
function withMirroredCopy({ vertices }: DrawMesh): Float32Array {
  const both = new Float32Array(2 * vertices.length);
  for (let vertex = 0; vertex < vertices.length / MESH_FLOATS; vertex++) {
    const at = vertex * MESH_FLOATS;
    const copy = vertices.length + (vertex - (vertex % 3) + MIRRORED_ORDER[vertex % 3]) * MESH_FLOATS;
    const length = Math.hypot(vertices[at + 4], vertices[at + 5], vertices[at + 6]) || 1;
    for (let part = 0; part < MESH_FLOATS; part++) {
      const isNormal = part >= 4 && part <= 6;
      both[at + part] = both[copy + part] = vertices[at + part] / (isNormal ? length : 1);
    }
    both[copy] = -both[at];
    both[copy + 4] = MIRRORED_TAG - both[at + 4];
  }
  return both;
}

function needsCopy({ attributes: { size }, mayMirror = true }: DrawBatch): boolean {
  return typeof size === "number" ? size < 0 : mayMirror;
}

/** For the buffer that the form's `VertexLayout` describes. */
export function instanceVertices({ mesh }: DrawStyle): Float32Array {
  if (!mesh) return Float32Array.from(CORNERS);
  const vertices = doubled.get(mesh) ?? withMirroredCopy(mesh);
  doubled.set(mesh, vertices);
  return vertices;
}

/** How many of them to draw. A mesh's mirrored copy is left out while no particle can need it. */
export function instanceVertexCount(batch: DrawBatch): number {
  const { mesh } = batch.style;
  if (!mesh) return CORNERS.length / 2;
  return (mesh.vertices.length / MESH_FLOATS) * (needsCopy(batch) ? 2 : 1);
}
