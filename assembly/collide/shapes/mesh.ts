// x, y, z: its origin. u: its scale. radius: the largest distance of a vertex from the origin. xx to zz: its axes.
// table: its `Mesh`. Each triangle is a convex shape of its own, as thin as a box can be.
import { Collider, Mesh, Triangle } from "../../layout";
import { add, atMost, below, both, div, mul, sub } from "../../ops/arithmetic";
import { laneOf, splat } from "../../simd";
import { along, cross, dot, lengthOf, times, vector, withW, wOf } from "../../vector";
import { Lanes, Setting } from "../../vm/operands";
import { clearanceIn } from "../mesh/grid";
import { beginSearch, beyondEdges, nextTriangle } from "../mesh/search";
import { anchorOf, fromOwnAxes, inOwnAxes } from "../records";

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

/**
 * The nearer of `nearest` and the way from an edge to a point of the triangle's plane, if that is beyond the edge.
 * Beside the edge the way is square to it, however short: a path along the edge would magnify any tilt.
 */
function beyondEdge(point: v128, from: v128, to: v128, normal: v128, nearest: v128): v128 {
  const edge = sub(to, from);
  const outward = cross(edge, normal);
  let way = sub(point, from);
  const beyond = dot(way, outward);
  if (beyond <= 0) return nearest;
  if (dot(sub(point, to), edge) >= 0) way = sub(point, to);
  else if (dot(way, edge) > 0) way = times(outward, beyond / dot(edge, edge));
  return dot(way, way) < wOf(nearest) ? withW(way, dot(way, way)) : nearest;
}

/** 1 in front of a triangle and -1 behind it. A point that only rounding parts from it, as one born on it, is in front. */
function sideAt(height: f32, skin: f32): f32 {
  return height < -skin ? -1 : 1;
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
  if (!(width > skin)) {
    const side = sideAt(height * scale, skin);
    return withW(fromOwnAxes(collider, times(normal, side)), side * height * scale - 2 * skin);
  }
  const way = along(times(aside, 1 - skin / width), normal, height);
  const distance = lengthOf(way);
  return withW(fromOwnAxes(collider, times(way, 1 / distance)), distance * scale - 2 * skin);
}

/** The cosine between a normal and the nearer of a triangle's faces. */
export function squarenessOnMesh(collider: Collider, facet: usize, normal: v128): f32 {
  return abs(dot(inOwnAxes(collider, normal), changetype<Triangle>(facet).plane));
}

/** Begins a search for the triangles that may be within `reach` of a line, which `nextTriangle` then gives. */
export function searchMesh(collider: Collider, start: v128, end: v128, reach: f32): void {
  const from = inline.always(toOwnSpace(collider, start));
  beginSearch(
    changetype<Mesh>(collider.table),
    from,
    inline.always(toOwnSpace(collider, end)),
    reach / collider.u,
  );
}

/** As a box's `faceNear`, for a triangle. `skin` is the collider's at that point. */
export function triangleNear(collider: Collider, point: v128, reach: f32, skin: f32): v128 {
  const local = toOwnSpace(collider, point);
  const radius = (reach + 4 * skin) / collider.u;
  // So wide a search would nearly always find an edge.
  if (radius * radius * 32 > changetype<Mesh>(collider.table).area) return splat(NaN);
  beginSearch(changetype<Mesh>(collider.table), local, local, radius);
  const triangle = changetype<Triangle>(nextTriangle());
  if (!triangle) return splat(-Infinity);
  if (v128.any_true(atMost(splat(-radius), beyondEdges(triangle, local, local))) || nextTriangle())
    return splat(NaN);
  const height = dot(sub(local, triangle.a), triangle.plane) * collider.u;
  const side = sideAt(height, skin);
  const normal = times(fromOwnAxes(collider, withW(triangle.plane, 0)), side);
  return withW(normal, dot(normal, point) - side * height + 2 * skin);
}

/** `isClear`, and those of the other lanes that no triangle may be within `radius` of. */
function clearedOneByOne(mesh: Mesh, x: v128, y: v128, z: v128, radius: v128, isClear: v128): v128 {
  for (let lanes = ~i32x4.bitmask(isClear) & 15; lanes != 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const point = vector(laneOf(x, lane), laneOf(y, lane), laneOf(z, lane));
    beginSearch(mesh, point, point, laneOf(radius, lane));
    if (!nextTriangle()) isClear = v128.or(isClear, i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane)));
  }
  return isClear;
}

/** For a scaled mesh about the origin: more than `within` if no triangle is that near, and otherwise 0. */
export function meshDistance(
  x: Lanes,
  y: Lanes,
  z: Lanes,
  within: Lanes,
  scale: Setting,
  table: Setting,
): v128 {
  const mesh = changetype<Mesh>(i32x4.extract_lane(table, 0));
  const distance = add(mul(within, splat(1.001)), splat(1e-6));
  const shrink = div(splat(1), scale);
  const radius = add(mul(distance, shrink), splat(mesh.rounding));
  const ownX = mul(x, shrink);
  const ownY = mul(y, shrink);
  const ownZ = mul(z, shrink);
  const isClear = below(radius, inline.always(clearanceIn(mesh, ownX, ownY, ownZ)));
  return both(
    distance,
    i32x4.all_true(isClear) ? isClear : clearedOneByOne(mesh, ownX, ownY, ownZ, radius, isClear),
  );
}
