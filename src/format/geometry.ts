// Reads a three.js `BufferGeometry` by its outward form, so that nothing here imports three.

/** Its getters undo interleaving, normalisation and half floats. */
export interface Attribute {
  readonly count: number;
  readonly itemSize: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
  getW(index: number): number;
}

export interface Geometry {
  readonly index: Attribute | null;
  readonly attributes: Partial<Record<string, Attribute>>;
  readonly drawRange: Span;
}

/** Of a geometry's corners, three to a triangle. */
export interface Span {
  readonly start: number;
  readonly count: number;
}

export function isGeometry(value: object): value is Geometry {
  return "isBufferGeometry" in value;
}

/** This many numbers for each vertex. Those that the attribute lacks are 0. */
export function numbersOf(attribute: Attribute, size: 2 | 3 | 4): Float32Array {
  const numbers = new Float32Array(attribute.count * size);
  const given = Math.min(attribute.itemSize, size);
  for (let vertex = 0, at = 0; at < numbers.length; vertex++, at += size) {
    numbers[at] = attribute.getX(vertex);
    if (given > 1) numbers[at + 1] = attribute.getY(vertex);
    if (given > 2) numbers[at + 2] = attribute.getZ(vertex);
    if (given > 3) numbers[at + 3] = attribute.getW(vertex);
  }
  return numbers;
}

/** The vertices of the whole triangles in a span, three for each. */
export function cornersOf(geometry: Geometry, { start, count }: Span = geometry.drawRange): Uint32Array {
  const { index, attributes } = geometry;
  const available = attributes.position ? (index ?? attributes.position).count - start : 0;
  const corners = new Uint32Array(3 * Math.max(Math.floor(Math.min(available, count) / 3), 0));
  for (let at = 0; at < corners.length; at++) corners[at] = index ? index.getX(start + at) : start + at;
  return corners;
}

/** The triangles in its draw range. It must have some. */
export function trianglesIn(
  geometry: Geometry,
  fail: (problem: string) => never,
): { positions: Float32Array; indices: Uint32Array } {
  const position = geometry.attributes.position ?? fail('the geometry has no "position" attribute');
  const indices = cornersOf(geometry);
  if (indices.length === 0) fail("the geometry has no triangle");
  return { positions: numbersOf(position, 3), indices };
}

/** As the format's `Model`. */
export function modelOf(geometry: Geometry, fail: (problem: string) => never): Record<string, unknown> {
  const { normal, uv } = geometry.attributes;
  return {
    ...trianglesIn(geometry, fail),
    normals: normal && numbersOf(normal, 3),
    uvs: uv && numbersOf(uv, 2),
  };
}
