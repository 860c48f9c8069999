// x, y, z: its origin. u: its scale. radius: the largest distance of a vertex from the origin. xx to zz: its axes.
// table: its `Mesh`. Each triangle is a convex shape of its own, as thin as a box can be.
import { Collider, Mesh, MeshNode, Triangle } from "../../layout";
import { add, atMost, both, div, least, magnitude, most, mul, sub } from "../../ops/arithmetic";
import { laneOf, larger, splat } from "../../simd";
import {
  along,
  cross,
  dot,
  lengthOf,
  sumOfSizes,
  times,
  vector,
  withW,
  wOf,
  xOf,
  yOf,
  zOf,
} from "../../vector";
import { current, Lanes, Setting } from "../../vm/operands";
import { SPARE_BYTES } from "../../vm/threads";
import { anchorOf, fromOwnAxes, inOwnAxes } from "../records";

const ROOT = <i32>offsetof<Mesh>();

export function meshCentre(collider: Collider): v128 {
  const mesh = changetype<Mesh>(collider.table);
  return along(anchorOf(collider), fromOwnAxes(collider, add(mesh.low, mesh.high)), collider.u * 0.5);
}

export function meshHalfSize(collider: Collider): v128 {
  const mesh = changetype<Mesh>(collider.table);
  return times(sub(mesh.high, mesh.low), collider.u * 0.5);
}

function toOwnSpace(collider: Collider, point: v128): v128 {
  return times(inOwnAxes(collider, sub(point, anchorOf(collider))), 1 / collider.u);
}

/** The nearer of `nearest` and the way from an edge to a point of the triangle's plane, if that is beyond the edge. */
function beyondEdge(point: v128, from: v128, to: v128, normal: v128, nearest: v128): v128 {
  const edge = sub(to, from);
  const offset = sub(point, from);
  if (dot(cross(edge, offset), normal) >= 0) return nearest;
  const way = along(offset, edge, -min<f32>(larger(dot(offset, edge) / dot(edge, edge), 0), 1));
  return dot(way, way) < wOf(nearest) ? withW(way, dot(way, way)) : nearest;
}

/** The triangle is a skin wider than its corners say, so that a hit on a seam has the normal of a face. */
export function probeMesh(collider: Collider, facet: usize, point: v128, skin: f32): v128 {
  const triangle = changetype<Triangle>(facet);
  const scale = collider.u;
  const local = toOwnSpace(collider, point);
  const normal = withW(triangle.plane, 0);
  const height = dot(sub(local, triangle.a), normal);
  const foot = along(local, normal, -height);
  let aside = beyondEdge(foot, triangle.a, triangle.b, normal, f32x4(0, 0, 0, Infinity));
  aside = beyondEdge(foot, triangle.b, triangle.c, normal, aside);
  aside = withW(beyondEdge(foot, triangle.c, triangle.a, normal, aside), 0);
  const width = lengthOf(aside) * scale;
  if (!(width > skin))
    return withW(
      fromOwnAxes(collider, height < 0 ? f32x4.neg(normal) : normal),
      abs(height) * scale - 2 * skin,
    );
  const way = along(times(aside, 1 - skin / width), normal, height);
  const distance = lengthOf(way);
  return withW(fromOwnAxes(collider, times(way, 1 / distance)), distance * scale - 2 * skin);
}

/** The cosine between a normal and the nearer of a triangle's faces. */
export function squarenessOnMesh(collider: Collider, facet: usize, normal: v128): f32 {
  return abs(dot(inOwnAxes(collider, normal), changetype<Triangle>(facet).plane));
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

/** The search in progress, along a thick line in the mesh's own space. */
class search {
  static mesh: usize = 0;
  static top: usize = 0;
  /** The line's start, plus and minus its radius. */
  static ahead: v128 = f32x4.splat(0);
  static behind: v128 = f32x4.splat(0);
  static inverse: v128 = f32x4.splat(0);
  static low: v128 = f32x4.splat(0);
  static high: v128 = f32x4.splat(0);
}

export function beginSearch(collider: Collider, start: v128, end: v128, reach: f32): void {
  const from = toOwnSpace(collider, start);
  const to = toOwnSpace(collider, end);
  const radius = splat(reach / collider.u);
  search.mesh = collider.table;
  search.ahead = add(from, radius);
  search.behind = sub(from, radius);
  // A line without extent along an axis gets a large, finite slope, which makes no NaN.
  search.inverse = least(most(div(splat(1), sub(to, from)), splat(-1e18)), splat(1e18));
  search.low = sub(least(from, to), radius);
  search.high = add(most(from, to), radius);
  store<i32>(stackBottom(), ROOT);
  search.top = stackBottom() + 4;
}

/** The slab test. */
function crossesLine(node: MeshNode): v128 {
  const x0 = mul(sub(node.lowX, splat(xOf(search.ahead))), splat(xOf(search.inverse)));
  const x1 = mul(sub(node.highX, splat(xOf(search.behind))), splat(xOf(search.inverse)));
  const y0 = mul(sub(node.lowY, splat(yOf(search.ahead))), splat(yOf(search.inverse)));
  const y1 = mul(sub(node.highY, splat(yOf(search.behind))), splat(yOf(search.inverse)));
  const z0 = mul(sub(node.lowZ, splat(zOf(search.ahead))), splat(zOf(search.inverse)));
  const z1 = mul(sub(node.highZ, splat(zOf(search.behind))), splat(zOf(search.inverse)));
  const enters = most(most(least(x0, x1), least(y0, y1)), least(z0, z1));
  return atMost(enters, least(least(most(x0, x1), most(y0, y1)), most(z0, z1)));
}

/** The address of the next triangle whose bounds the line touches, or 0. */
export function nextTriangle(): usize {
  const bottom = stackBottom();
  let top = search.top;
  while (top > bottom) {
    const entry = load<i32>((top -= 4));
    if (entry < 0) {
      search.top = top;
      return search.mesh - entry;
    }
    const node = changetype<MeshNode>(search.mesh + entry);
    top = pushChildren(
      node,
      i32x4.bitmask(both(overlaps(node, search.low, search.high), crossesLine(node))),
      top,
    );
  }
  return 0;
}

/** Whether the plane and the bounds of some triangle are both within a radius of a point. */
function isNear(mesh: usize, point: v128, radius: f32): bool {
  const low = sub(point, splat(radius));
  const high = add(point, splat(radius));
  const bottom = stackBottom();
  store<i32>(bottom, ROOT);
  for (let top = bottom + 4; top > bottom;) {
    const entry = load<i32>((top -= 4));
    if (entry > 0) {
      const node = changetype<MeshNode>(mesh + entry);
      top = inline.always(pushChildren(node, i32x4.bitmask(inline.always(overlaps(node, low, high))), top));
      continue;
    }
    const plane = changetype<Triangle>(mesh - entry).plane;
    if (abs(dot(point, plane) - wOf(plane)) <= radius) return true;
  }
  return false;
}

/** For a scaled mesh about the origin: a little more than `within` if no triangle is that near, and otherwise 0. */
export function meshDistance(
  x: Lanes,
  y: Lanes,
  z: Lanes,
  within: Lanes,
  scale: Setting,
  table: Setting,
): v128 {
  const mesh = <usize>i32x4.extract_lane(table, 0);
  const bounds = changetype<Mesh>(mesh);
  // More than the thickness of a triangle.
  const rounding = sumOfSizes(most(magnitude(bounds.low), magnitude(bounds.high))) * 8e-6;
  const distance = add(mul(within, splat(1.001)), splat(1e-6));
  let isClear = i32x4.splat(-1);
  for (let lane = 0; lane < 4; lane++) {
    const shrink: f32 = 1 / laneOf(scale, lane);
    const point = times(vector(laneOf(x, lane), laneOf(y, lane), laneOf(z, lane)), shrink);
    if (isNear(mesh, point, laneOf(distance, lane) * shrink + rounding))
      isClear = both(isClear, i32x4.ne(i32x4(0, 1, 2, 3), i32x4.splat(lane)));
  }
  return both(distance, isClear);
}
