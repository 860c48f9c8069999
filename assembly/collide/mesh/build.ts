// Builds a `Mesh`: a linear bounding volume hierarchy (Lauterbach et al., 2009) with four children to a node. The
// triangles are sorted along a Morton curve, and each range of them is split where its codes first differ.
import { allocate, free } from "../../heap";
import { Mesh, MeshNode, Triangle } from "../../layout";
import { add, least, magnitude, most, sub } from "../../ops/arithmetic";
import { splat } from "../../simd";
import { sortRecords, sortingBytes } from "../../sort";
import { dot, sumOfSizes, times, vector, withW, xOf, yOf, zOf } from "../../vector";
import { finishGrid, fitGrid, markTriangle } from "./grid";
import { ROOT } from "./search";

/** More would not fit in any memory. */
const MOST_TRIANGLES = 1 << 24;
/** Of a code, along each axis. */
const CODE_CELLS: f32 = 1023;

/** The build in progress. */
class source {
  static positions: usize = 0;
  static indices: usize = 0;
  /** A code and a triangle's number for each, in order. */
  static sorted: usize = 0;
  /** Address 0 while the nodes are only being counted. */
  static mesh: Mesh = changetype<Mesh>(0);
  static bytes: usize = 0;
  /** Of the node or the triangle that was added last. */
  static low: v128 = f32x4.splat(0);
  static high: v128 = f32x4.splat(0);
}

function cornerOf(triangle: i32, corner: i32): v128 {
  const vertex = load<u32>(source.indices + 12 * triangle + (corner << 2));
  return withW(v128.load(source.positions + 12 * vertex), 0);
}

/** Puts two zeros after each of ten bits. */
function spreadBits(bits: v128): v128 {
  bits = v128.and(v128.or(bits, i32x4.shl(bits, 16)), i32x4.splat(0x030000ff));
  bits = v128.and(v128.or(bits, i32x4.shl(bits, 8)), i32x4.splat(0x0300f00f));
  bits = v128.and(v128.or(bits, i32x4.shl(bits, 4)), i32x4.splat(0x030c30c3));
  return v128.and(v128.or(bits, i32x4.shl(bits, 2)), i32x4.splat(0x09249249));
}

// These two take one triangle each, so that the engine's optimised code can take over in the middle of a large mesh.
function includeTriangle(triangle: i32): void {
  for (let corner = 0; corner < 3; corner++) {
    source.low = least(source.low, cornerOf(triangle, corner));
    source.high = most(source.high, cornerOf(triangle, corner));
  }
}

function writeCode(triangle: i32, low: v128, density: f32): void {
  const sum = add(add(cornerOf(triangle, 0), cornerOf(triangle, 1)), cornerOf(triangle, 2));
  const cells = least(times(sub(times(sum, 1.0 / 3), low), density), splat(CODE_CELLS));
  const bits = spreadBits(i32x4.trunc_sat_f32x4_u(cells));
  const code =
    i32x4.extract_lane(bits, 0) | (i32x4.extract_lane(bits, 1) << 1) | (i32x4.extract_lane(bits, 2) << 2);
  store<i32>(source.sorted + (triangle << 3), code);
  store<i32>(source.sorted + (triangle << 3), triangle, 4);
}

function codeAt(index: i32): u32 {
  return load<u32>(source.sorted + (index << 3));
}

/** Where the highest bit that differs in a range changes, or else its middle. */
function split(first: i32, end: i32): i32 {
  const differing = codeAt(first) ^ codeAt(end - 1);
  if (differing == 0) return (first + end) >> 1;
  const bit: u32 = 1 << (31 - clz(differing));
  while (end - first > 1) {
    const middle = (first + end) >> 1;
    if (codeAt(middle) & bit) end = middle;
    else first = middle;
  }
  return end;
}

function emptyBounds(): void {
  source.low = splat(Infinity);
  source.high = splat(-Infinity);
}

/** One without area gets empty bounds. */
function addTriangle(index: i32): void {
  const triangle = changetype<Triangle>(changetype<usize>(source.mesh) + source.bytes);
  source.bytes += offsetof<Triangle>();
  if (!source.mesh) return;
  const number = load<i32>(source.sorted + (index << 3), 4);
  const a = (triangle.a = cornerOf(number, 0));
  const b = (triangle.b = cornerOf(number, 1));
  const c = (triangle.c = cornerOf(number, 2));
  // In f64, as the products of a sliver's edges cancel.
  const ux = <f64>xOf(b) - xOf(a);
  const uy = <f64>yOf(b) - yOf(a);
  const uz = <f64>zOf(b) - zOf(a);
  const vx = <f64>xOf(c) - xOf(a);
  const vy = <f64>yOf(c) - yOf(a);
  const vz = <f64>zOf(c) - zOf(a);
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const shrink = 1 / sqrt(x * x + y * y + z * z);
  if (!(shrink < 1e30)) return emptyBounds();
  const normal = vector(<f32>(x * shrink), <f32>(y * shrink), <f32>(z * shrink));
  source.mesh.area += <f32>(0.5 / shrink);
  triangle.plane = withW(normal, dot(normal, a));
  source.low = least(least(a, b), c);
  source.high = most(most(a, b), c);
  markTriangle(source.mesh, triangle.plane, source.low, source.high);
}

/** Adds the node of a range of the sorted triangles, and all below it. */
function addNode(first: i32, end: i32): void {
  const node = changetype<usize>(source.mesh) + source.bytes;
  source.bytes += offsetof<MeshNode>();
  // The ends of its children's ranges. The widest range is split until there are four.
  let a = end;
  let b = end;
  let c = end;
  for (let children = 1; children < min(4, end - first); children++) {
    const widest = max(max(a - first, b - a), c - b);
    c = widest == a - first || widest == b - a ? b : split(b, c);
    if (widest == a - first) {
      b = a;
      a = split(first, a);
    } else if (widest == b - a) b = split(a, b);
  }
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let child: usize = 0; child < 16; child += 4, first = a, a = b, b = c, c = end) {
    const offset = <i32>source.bytes;
    if (a - first > 1) addNode(first, a);
    else if (a > first) addTriangle(first);
    else emptyBounds();
    if (!source.mesh) continue;
    store<i32>(node + child, a - first > 1 ? offset : -offset, offsetof<MeshNode>("children"));
    v128.store32_lane(node + child, source.low, 0, offsetof<MeshNode>("lowX"));
    v128.store32_lane(node + child, source.low, 1, offsetof<MeshNode>("lowY"));
    v128.store32_lane(node + child, source.low, 2, offsetof<MeshNode>("lowZ"));
    v128.store32_lane(node + child, source.high, 0, offsetof<MeshNode>("highX"));
    v128.store32_lane(node + child, source.high, 1, offsetof<MeshNode>("highY"));
    v128.store32_lane(node + child, source.high, 2, offsetof<MeshNode>("highZ"));
    low = least(low, source.low);
    high = most(high, source.high);
  }
  source.low = low;
  source.high = high;
}

/** From three f32 for each vertex and three u32 for each triangle. Gives a block of the heap, or 0 if memory has run out. */
export function buildMesh(positions: usize, indices: usize, count: i32): usize {
  const room = count > MOST_TRIANGLES ? 0 : allocate(<usize>sortingBytes(count));
  if (!room) return 0;
  source.positions = positions;
  source.indices = indices;
  source.sorted = room;
  emptyBounds();
  for (let triangle = 0; triangle < count; triangle++) includeTriangle(triangle);
  const low = count > 0 ? source.low : splat(0);
  const high = count > 0 ? source.high : splat(0);
  const size = sub(high, low);
  const density = CODE_CELLS / max(max(xOf(size), yOf(size)), max(zOf(size), <f32>1e-20));
  for (let triangle = 0; triangle < count; triangle++) writeCode(triangle, low, density);
  source.sorted = sortRecords(room, count);

  const header = changetype<Mesh>(memory.data(offsetof<Mesh>(), 16));
  header.low = low;
  header.high = high;
  header.rounding = sumOfSizes(most(magnitude(low), magnitude(high))) * 8e-6;
  source.mesh = changetype<Mesh>(0);
  source.bytes = ROOT;
  addNode(0, count);
  header.bytes = source.bytes;
  fitGrid(header, count);
  const block = allocate(header.bytes);
  if (block) {
    memory.copy(block, changetype<usize>(header), offsetof<Mesh>());
    source.mesh = changetype<Mesh>(block);
    source.bytes = ROOT;
    addNode(0, count);
    source.mesh.area /= <f32>count;
    finishGrid(source.mesh);
  }
  free(room);
  return block;
}
