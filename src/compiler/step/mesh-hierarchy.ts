// Builds the kernel's `Mesh`: a linear bounding volume hierarchy (Lauterbach et al., 2009) with four children to a node.
// The triangles are sorted along a Morton curve, and each range of them is split where its codes first differ.
import type { ObstacleOf } from "../../format/generated/checked.js";
import { BYTES } from "../../kernel/generated/abi.js";
import { once } from "../ir/tables.js";

export interface Hierarchy {
  table: Float32Array;
  /** No vertex is further from the origin. */
  extent: number;
}

const HEADER = BYTES.Mesh / 4;
const NODE = BYTES.MeshNode / 4;
const TRIANGLE = BYTES.Triangle / 4;
/** Of a code, for each axis. */
const BITS = 10;

/** Nine numbers for each triangle. */
function cornersOf({ positions, indices }: ObstacleOf<"mesh">): Float32Array {
  if (!indices) return Float32Array.from(positions);
  const corners = new Float32Array(indices.length * 3);
  for (let index = 0; index < indices.length; index++)
    for (let axis = 0; axis < 3; axis++) corners[3 * index + axis] = positions[3 * indices[index] + axis];
  return corners;
}

/** For 2D: each line in which a triangle meets z = 0 becomes a wall of two upright triangles, which both hold all of it. */
function sectionOf(corners: Float32Array): Float32Array {
  const walls: number[] = [];
  for (let first = 0; first < corners.length; first += 9) {
    const ends: number[][] = [];
    for (let corner = 0; corner < 3; corner++) {
      const [x, y, z] = corners.subarray(first + 3 * corner);
      const [nextX, nextY, nextZ] = corners.subarray(first + 3 * ((corner + 1) % 3));
      if (z === 0) ends.push([x, y]);
      else if (z * nextZ < 0)
        ends.push([(x * nextZ - nextX * z) / (nextZ - z), (y * nextZ - nextY * z) / (nextZ - z)]);
    }
    for (let end = 0; end < (ends.length === 3 ? 3 : ends.length - 1); end++) {
      const [from, to] = [ends[end], ends[(end + 1) % ends.length]];
      const height = Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
      walls.push(...from, -height, ...from, height, ...to, 0, ...to, -height, ...to, height, ...from, 0);
    }
  }
  return Float32Array.from(walls);
}

/** Puts two zeros after each of ten bits. */
function spread(bits: number): number {
  bits = (bits | (bits << 16)) & 0x030000ff;
  bits = (bits | (bits << 8)) & 0x0300f00f;
  bits = (bits | (bits << 4)) & 0x030c30c3;
  return (bits | (bits << 2)) & 0x09249249;
}

function mortonCodes(corners: Float32Array): Int32Array {
  const codes = new Int32Array(corners.length / 9);
  const centre = (at: number): number => corners[at] + corners[at + 3] + corners[at + 6];
  const lows = [Infinity, Infinity, Infinity];
  let size = 0;
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let at = axis; at < corners.length; at += 9) {
      const middle = centre(at);
      if (middle < low) low = middle;
      if (middle > high) high = middle;
    }
    lows[axis] = low;
    size = Math.max(size, high - low);
  }
  const density = (2 ** BITS - 1) / (size || 1);
  for (let axis = 0; axis < 3; axis++)
    for (let index = 0, low = lows[axis]; index < codes.length; index++)
      codes[index] |= spread((centre(9 * index + axis) - low) * density) << axis;
  return codes;
}

/** A radix sort of the indices of the codes. */
function orderOf(codes: Int32Array): Int32Array {
  let order = new Int32Array(codes.length);
  let sorted = new Int32Array(codes.length);
  for (let index = 0; index < order.length; index++) order[index] = index;
  for (let shift = 0; shift < 3 * BITS; shift += BITS) {
    const starts = new Int32Array(2 ** BITS + 1);
    for (let index = 0; index < codes.length; index++) starts[((codes[index] >> shift) & 1023) + 1]++;
    for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
    for (let index = 0; index < order.length; index++)
      sorted[starts[(codes[order[index]] >> shift) & 1023]++] = order[index];
    [order, sorted] = [sorted, order];
  }
  return order;
}

class Builder {
  readonly floats: Float32Array;
  length = HEADER;
  readonly #words: Int32Array;
  readonly #corners: Float32Array;
  readonly #codes: Int32Array;
  readonly #order: Int32Array;

  constructor(corners: Float32Array) {
    this.#corners = corners;
    this.#codes = mortonCodes(corners);
    this.#order = orderOf(this.#codes);
    // A node has four children unless they are all triangles, so there are under 2 nodes to 3 triangles.
    this.floats = new Float32Array(
      HEADER + NODE + Math.ceil(this.#codes.length * (TRIANGLE + (NODE * 2) / 3)),
    );
    this.#words = new Int32Array(this.floats.buffer);
  }

  /** Writes the node of a range of the sorted triangles. Its bounds go to `low` and `high`, this many numbers apart for each axis. */
  addNode(first: number, end: number, low: number, high: number, stride: number): void {
    const { floats } = this;
    const node = this.length;
    const cuts = [first, end];
    this.length += NODE;
    while (cuts.length <= Math.min(4, end - first)) {
      let widest = 1;
      for (let cut = 2; cut < cuts.length; cut++)
        if (cuts[cut] - cuts[cut - 1] > cuts[widest] - cuts[widest - 1]) widest = cut;
      cuts.splice(widest, 0, this.#split(cuts[widest - 1], cuts[widest]));
    }
    floats.fill(Infinity, node, node + 12).fill(-Infinity, node + 12, node + 24);
    for (let child = 0; child < cuts.length - 1; child++) {
      const isLeaf = cuts[child + 1] - cuts[child] === 1;
      this.#words[node + 24 + child] = (isLeaf ? -4 : 4) * this.length;
      if (isLeaf) this.#addTriangle(9 * this.#order[cuts[child]], node + child);
      else this.addNode(cuts[child], cuts[child + 1], node + child, node + 12 + child, 4);
    }
    for (let axis = 0, at = node; axis < 3; axis++, at += 4) {
      floats[low + axis * stride] = Math.min(floats[at], floats[at + 1], floats[at + 2], floats[at + 3]);
      floats[high + axis * stride] = Math.max(
        floats[at + 12],
        floats[at + 13],
        floats[at + 14],
        floats[at + 15],
      );
    }
  }

  /** Where the highest bit that differs in a range changes, or else its middle. */
  #split(first: number, end: number): number {
    const [codes, order] = [this.#codes, this.#order];
    const differing = codes[order[first]] ^ codes[order[end - 1]];
    if (differing === 0) return (first + end) >> 1;
    const bit = 1 << (31 - Math.clz32(differing));
    while (end - first > 1) {
      const middle = (first + end) >> 1;
      if (codes[order[middle]] & bit) end = middle;
      else first = middle;
    }
    return end;
  }

  /** One without area keeps the empty bounds that it has at `bounds`. */
  #addTriangle(a: number, bounds: number): void {
    const { floats, length: at } = this;
    const corners = this.#corners;
    for (let axis = 0; axis < 3; axis++) {
      const u = a + ((axis + 1) % 3);
      const v = a + ((axis + 2) % 3);
      normal[axis] =
        (corners[u + 3] - corners[u]) * (corners[v + 6] - corners[v]) -
        (corners[v + 3] - corners[v]) * (corners[u + 6] - corners[u]);
    }
    const area = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    if (!(area > 1e-30)) return;
    let offset = 0;
    for (let axis = 0; axis < 3; axis++) {
      const first = (floats[at + 4 + axis] = corners[a + axis]);
      const second = (floats[at + 8 + axis] = corners[a + 3 + axis]);
      const third = (floats[at + 12 + axis] = corners[a + 6 + axis]);
      offset += first * (floats[at + axis] = normal[axis] / area);
      floats[bounds + 4 * axis] = Math.min(first, second, third);
      floats[bounds + 12 + 4 * axis] = Math.max(first, second, third);
    }
    floats[at + 3] = offset;
    this.length += TRIANGLE;
  }
}

const normal = [0.5, 0.5, 0.5];

function build(corners: Float32Array): Hierarchy {
  const builder = new Builder(corners);
  builder.addNode(0, corners.length / 9, 0, 4, 1);
  const table = builder.floats.slice(0, builder.length);
  if (table[0] === Infinity) table.fill(0, 0, HEADER);
  const [x, y, z] = [0, 1, 2].map((axis) => Math.max(-table[axis], table[4 + axis]));
  return { table, extent: Math.sqrt(x * x + y * y + z * z) };
}

/** By its positions and then its indices, so that a world's collider keeps its hierarchy while its other keys change. */
const built = /* @__PURE__ */ once(() => once<object, (Hierarchy | undefined)[]>(() => []));

export function hierarchyOf(mesh: ObstacleOf<"mesh">, dimensions: number): Hierarchy {
  const known = built(mesh.positions)(mesh.indices ?? mesh.positions);
  return (known[dimensions] ??= build(dimensions === 2 ? sectionOf(cornersOf(mesh)) : cornersOf(mesh)));
}
