// Finds the triangles of a `Mesh` that are near a point or a line, in its own space.
import { Mesh, MeshNode, Triangle } from "../../layout";
import { add, atMost, below, both, div, least, most, mul, root, sub } from "../../ops/arithmetic";
import { dot3, larger, smaller, splat, squared3 } from "../../simd";
import { dot, xOf, yOf, zOf } from "../../vector";
import { current } from "../../vm/operands";
import { SPARE_BYTES } from "../../vm/threads";

/** The offset of the root, on a multiple of 16. */
export const ROOT = (<i32>offsetof<Mesh>() + 15) & ~15;

/** How far the nearer of two points is beyond each of a triangle's edges, along its plane, in three lanes. */
export function beyondEdges(triangle: Triangle, first: v128, second: v128): v128 {
  const xy = v128.shuffle<f32>(triangle.a, triangle.b, 0, 4, 1, 5);
  const zw = v128.shuffle<f32>(triangle.a, triangle.b, 2, 6, 3, 7);
  const x = v128.shuffle<f32>(xy, triangle.c, 0, 1, 4, 4);
  const y = v128.shuffle<f32>(xy, triangle.c, 2, 3, 5, 5);
  const z = v128.shuffle<f32>(zw, triangle.c, 0, 1, 6, 6);
  const dx = sub(v128.shuffle<f32>(x, x, 1, 2, 0, 0), x);
  const dy = sub(v128.shuffle<f32>(y, y, 1, 2, 0, 0), y);
  const dz = sub(v128.shuffle<f32>(z, z, 1, 2, 0, 0), z);
  const nx = splat(xOf(triangle.plane));
  const ny = splat(yOf(triangle.plane));
  const nz = splat(zOf(triangle.plane));
  const outX = sub(mul(dy, nz), mul(dz, ny));
  const outY = sub(mul(dz, nx), mul(dx, nz));
  const outZ = sub(mul(dx, ny), mul(dy, nx));
  const a = dot3(
    outX,
    outY,
    outZ,
    sub(splat(xOf(first)), x),
    sub(splat(yOf(first)), y),
    sub(splat(zOf(first)), z),
  );
  const b = dot3(
    outX,
    outY,
    outZ,
    sub(splat(xOf(second)), x),
    sub(splat(yOf(second)), y),
    sub(splat(zOf(second)), z),
  );
  return div(least(a, b), root(squared3(dx, dy, dz)));
}

/** False if the triangle's plane or one of its edges parts it from a line by more than `radius`. */
function mayTouch(triangle: Triangle, from: v128, to: v128, radius: f32): bool {
  const start = dot(sub(from, triangle.a), triangle.plane);
  const end = dot(sub(to, triangle.a), triangle.plane);
  if (smaller(start, end) > radius || larger(start, end) < -radius) return false;
  return !v128.any_true(below(splat(radius), inline.always(beyondEdges(triangle, from, to))));
}

function overlaps(node: MeshNode, low: v128, high: v128): v128 {
  return both(
    both(
      both(atMost(node.lowX, splat(xOf(high))), atMost(splat(xOf(low)), node.highX)),
      both(atMost(node.lowY, splat(yOf(high))), atMost(splat(yOf(low)), node.highY)),
    ),
    both(atMost(node.lowZ, splat(zOf(high))), atMost(splat(zOf(low)), node.highZ)),
  );
}

/** Pushes the children that have a bit, without a branch, and gives the stack's new top. */
function pushChildren(node: MeshNode, bits: i32, top: usize): usize {
  const children = node.children;
  v128.store32_lane(top, children, 0);
  top += (bits & 1) << 2;
  v128.store32_lane(top, children, 1);
  top += (bits & 2) << 1;
  v128.store32_lane(top, children, 2);
  top += bits & 4;
  v128.store32_lane(top, children, 3);
  return top + ((bits & 8) >> 1);
}

function stackBottom(): usize {
  return current.thread.spare + SPARE_BYTES;
}

/** The search in progress, along a thick line. */
class search {
  static mesh: usize = 0;
  static top: usize = 0;
  static from: v128 = f32x4.splat(0);
  static to: v128 = f32x4.splat(0);
  static radius: f32 = 0;
  /** Whether the line is so long that its bounds alone would let too many nodes through. */
  static isLong: bool = false;
}

/** The slab test. */
function crossesLine(node: MeshNode): v128 {
  // A line without extent along an axis gets a large, finite slope, which makes no NaN.
  const inverse = least(most(div(splat(1), sub(search.to, search.from)), splat(-1e18)), splat(1e18));
  const ahead = add(search.from, splat(search.radius));
  const behind = sub(search.from, splat(search.radius));
  const x0 = mul(sub(node.lowX, splat(xOf(ahead))), splat(xOf(inverse)));
  const x1 = mul(sub(node.highX, splat(xOf(behind))), splat(xOf(inverse)));
  const y0 = mul(sub(node.lowY, splat(yOf(ahead))), splat(yOf(inverse)));
  const y1 = mul(sub(node.highY, splat(yOf(behind))), splat(yOf(inverse)));
  const z0 = mul(sub(node.lowZ, splat(zOf(ahead))), splat(zOf(inverse)));
  const z1 = mul(sub(node.highZ, splat(zOf(behind))), splat(zOf(inverse)));
  const enters = most(most(least(x0, x1), least(y0, y1)), least(z0, z1));
  return atMost(enters, least(least(most(x0, x1), most(y0, y1)), most(z0, z1)));
}

/** Begins a search for the triangles that may be within `radius` of a line. */
export function beginSearch(mesh: Mesh, from: v128, to: v128, radius: f32): void {
  search.mesh = changetype<usize>(mesh);
  search.from = from;
  search.to = to;
  search.radius = radius;
  search.isLong = dot(sub(to, from), sub(to, from)) * mesh.density * mesh.density > 1;
  store<i32>(stackBottom(), ROOT);
  search.top = stackBottom() + 4;
}

/** The address of the search's next triangle, or 0. */
export function nextTriangle(): usize {
  const bottom = stackBottom();
  const mesh = search.mesh;
  const low = sub(least(search.from, search.to), splat(search.radius));
  const high = add(most(search.from, search.to), splat(search.radius));
  let top = search.top;
  while (top > bottom) {
    const entry = load<i32>((top -= 4));
    if (entry > 0) {
      const node = changetype<MeshNode>(mesh + entry);
      let isMet = inline.always(overlaps(node, low, high));
      if (search.isLong) isMet = both(isMet, inline.always(crossesLine(node)));
      top = inline.always(pushChildren(node, i32x4.bitmask(isMet), top));
    } else if (
      inline.always(mayTouch(changetype<Triangle>(mesh - entry), search.from, search.to, search.radius))
    ) {
      search.top = top;
      return mesh - entry;
    }
  }
  return 0;
}
