import { BufferAttribute, type BufferGeometry } from "three";

/** three draws no strips, so one is given as a list of its triangles. */
export function stripIndex(vertices: number): BufferAttribute {
  const index = new Uint32Array(3 * (vertices - 2));
  for (let at = 0; at < index.length; at++) index[at] = Math.floor(at / 3) + (at % 3);
  return new BufferAttribute(index, 1);
}

export function attributeOf(
  vertices: Float32Array,
  stride: number,
  size: number,
  offset: number,
): BufferAttribute {
  const numbers = new Float32Array((vertices.length / stride) * size);
  for (let at = 0; at < numbers.length; at++)
    numbers[at] = vertices[Math.floor(at / size) * stride + offset + (at % size)];
  return new BufferAttribute(numbers, size);
}

/** Gives a mesh the attributes by which three's own materials know that it has normals and uvs. */
export function addSurface(geometry: BufferGeometry, vertices: Float32Array): BufferGeometry {
  const uv = new Float32Array(vertices.length / 4).map((_, at) => vertices[4 * at + 3]);
  return geometry
    .setAttribute("position", attributeOf(vertices, 8, 3, 0))
    .setAttribute("normal", attributeOf(vertices, 8, 3, 4))
    .setAttribute("uv", new BufferAttribute(uv, 2));
}

/** Enough for the attributes of any form, which are all that a program's key takes from a geometry. */
export function blankVertices(): Float32Array {
  return new Float32Array(24);
}
