// Finds the world's bounded colliders that overlap a box. Each axis is cut into cells, and each cell has two bit
// sets: the colliders that begin at or before it, and those that end at or after it. A query is the intersection of
// six such sets, whatever the sizes of the box and the colliders. Building them takes a few nanoseconds a collider,
// so they are simply built again when one has moved.
import { Behavior, BOX, CAPSULE, Environment, MESH, Span, SPHERE } from "../layout";
import { add, atMost, below, both, choose, div, least, magnitude, most, mul, sub } from "../ops/arithmetic";
import { dot3, foldExtremes, laneOf, splat, write } from "../simd";
import { along, sumOfSizes, times, vector, xOf, yOf, zOf } from "../vector";
import { current } from "../vm/operands";
import { anchorOf, axisOf, behaviorAt, colliderOf, sharedMargin, spanOf } from "./records";
import { boxDistance } from "./shapes/box";
import { capsuleDistance } from "./shapes/capsule";
import { meshCentre, meshDistance, meshHalfSize } from "./shapes/mesh";
import { sphereDistance } from "./shapes/sphere";

const CELLS = 128;
/** A span is tested against this many colliders one by one. With more, each of its particles asks the index. */
const MOST_CANDIDATES: usize = 12;

function setBytes(solids: i32): usize {
  return ((solids + 127) >> 7) << 4;
}

export function indexBytes(solids: i32): u64 {
  return <u64>setBytes(solids) * 6 * CELLS;
}

export function findBounds(behavior: Behavior): void {
  const solid = colliderOf(behavior, 0);
  let span = spanOf(solid);
  let centre = anchorOf(solid);
  let half = splat(solid.radius);
  if (solid.shape == CAPSULE) {
    centre = along(centre, span, 0.5);
    half = along(half, magnitude(span), 0.5);
  } else if (solid.shape != SPHERE) {
    if (solid.shape == MESH) {
      centre = meshCentre(solid);
      span = meshHalfSize(solid);
      half = splat(solid.radius * 4e-6);
    }
    for (let axis = 0; axis < 3; axis++)
      half = along(half, magnitude(axisOf(solid, axis)), laneOf(span, axis));
  }
  // More than the skin within which a contact is found.
  half = add(
    times(half, 1.00001),
    splat(sumOfSizes(centre) * 4e-6 + 1e-6 + sharedMargin(solid) + behavior.slack),
  );
  behavior.low = sub(centre, half);
  behavior.high = add(centre, half);
}

/** Monotonic, and NaN lands in the first. */
function cellsOf(environment: Environment, point: v128): v128 {
  const cells = mul(sub(point, environment.gridOrigin), environment.gridDensity);
  return i32x4.trunc_sat_f32x4_s(least(most(splat(0), cells), splat(<f32>(CELLS - 1))));
}

/** The addresses of three bit sets, one for each axis: for a box's high corner the first kind, for its low the second. */
function setsAt(environment: Environment, corner: v128, isLow: bool): v128 {
  const rows = i32x4.add(cellsOf(environment, corner), i32x4(0, CELLS, 2 * CELLS, 0));
  const bytes = <i32>setBytes(environment.solids.count);
  const first = <i32>environment.index.data + (isLow ? 3 * CELLS * bytes : 0);
  return i32x4.add(i32x4.splat(first), i32x4.mul(rows, i32x4.splat(bytes)));
}

/** Spans the grid over the colliders' corners, but for outliers, which would leave all the others in one cell. */
function fitGrid(environment: Environment): void {
  const solids = environment.solids;
  let low = splat(-Infinity);
  let high = splat(Infinity);
  let mean = splat(0);
  for (let round = 0; round < 6; round++) {
    let count = splat(0);
    let sum = splat(0);
    let deviation = splat(0);
    for (let index = 0; index < 2 * solids.count; index++) {
      const solid = behaviorAt(solids, index >> 1);
      const corner = index & 1 ? solid.high : solid.low;
      const isKept = both(atMost(low, corner), atMost(corner, high));
      count = add(count, both(isKept, splat(1)));
      sum = add(sum, both(isKept, corner));
      deviation = add(deviation, both(isKept, magnitude(sub(corner, mean))));
    }
    // Rounds take turns at the mean, and at the mean deviation from it.
    if (round & 1) {
      const reach = times(div(deviation, count), 3);
      low = sub(mean, reach);
      high = add(mean, reach);
    } else mean = div(sum, count);
  }
  environment.gridOrigin = low;
  environment.gridDensity = div(splat(<f32>CELLS), most(splat(1e-12), sub(high, low)));
}

function setBit(sets: v128, index: i32): void {
  for (let axis = 0; axis < 3; axis++) {
    const byte = reinterpret<u32>(laneOf(sets, axis)) + (index >> 3);
    store<u8>(byte, (<i32>load<u8>(byte)) | (1 << (index & 7)));
  }
}

/** `index` must have `indexBytes` of room. */
export function buildIndex(environment: Environment): void {
  const solids = environment.solids;
  if (solids.count == 0) return;
  fitGrid(environment);
  const bytes = setBytes(solids.count);
  memory.fill(environment.index.data, 0, <usize>indexBytes(solids.count));
  for (let index = 0; index < solids.count; index++) {
    setBit(setsAt(environment, behaviorAt(solids, index).low, false), index);
    setBit(setsAt(environment, behaviorAt(solids, index).high, true), index);
  }
  for (let axis = 0; axis < 3; axis++) {
    const begins = environment.index.data + axis * CELLS * bytes;
    const ends = begins + 4 * CELLS * bytes - 16;
    for (let at = bytes; at < bytes * CELLS; at += 16) {
      write(begins + at, v128.or(v128.load(begins + at), v128.load(begins + at - bytes)));
      write(ends - at, v128.or(v128.load(ends - at), v128.load(ends - at + bytes)));
    }
  }
}

function intersect(sets: v128, at: usize): v128 {
  const x = v128.load(i32x4.extract_lane(sets, 0) + at);
  return both(
    both(x, v128.load(i32x4.extract_lane(sets, 1) + at)),
    v128.load(i32x4.extract_lane(sets, 2) + at),
  );
}

function listBits(
  environment: Environment,
  bits: u64,
  first: i32,
  low: v128,
  high: v128,
  list: usize,
): usize {
  for (; bits != 0; bits &= bits - 1) {
    const solid = behaviorAt(environment.solids, first + <i32>ctz(bits));
    store<Behavior>(list, solid);
    list += usize((i32x4.bitmask(both(atMost(low, solid.high), atMost(solid.low, high))) & 7) == 7) << 2;
  }
  return list;
}

/** Lists the behaviours whose bounds overlap a box, in the order in which they were added. Gives the list's end. */
export function query(environment: Environment, low: v128, high: v128, list: usize): usize {
  const begins = setsAt(environment, high, false);
  const ends = setsAt(environment, low, true);
  for (let at: usize = 0, bytes = setBytes(environment.solids.count); at < bytes; at += 16) {
    const bits = both(intersect(begins, at), intersect(ends, at));
    if (!v128.any_true(bits)) continue;
    list = listBits(environment, i64x2.extract_lane(bits, 0), (<i32>at) << 3, low, high, list);
    list = listBits(environment, i64x2.extract_lane(bits, 1), ((<i32>at) << 3) + 64, low, high, list);
  }
  return list;
}

function overlapsOn(position: v128, radius: v128, low: f32, high: f32): v128 {
  return both(atMost(sub(position, radius), splat(high)), atMost(splat(low), add(position, radius)));
}

/** A mesh looks no further than `within`. */
function distanceTo(behavior: Behavior, x: v128, y: v128, z: v128, within: v128): v128 {
  const solid = colliderOf(behavior, 0);
  const dx = sub(x, splat(solid.x));
  const dy = sub(y, splat(solid.y));
  const dz = sub(z, splat(solid.z));
  const u = splat(solid.u);
  const v = splat(solid.v);
  const w = splat(solid.w);
  if (solid.shape == CAPSULE) return capsuleDistance(dx, dy, dz, u, v, w, splat(solid.radius));
  if (solid.shape == SPHERE)
    return sphereDistance(dx, dy, dz, splat(0), splat(0), splat(0), splat(solid.radius));
  const ownX = dot3(dx, dy, dz, splat(solid.xx), splat(solid.xy), splat(solid.xz));
  const ownY = dot3(dx, dy, dz, splat(solid.yx), splat(solid.yy), splat(solid.yz));
  const ownZ = dot3(dx, dy, dz, splat(solid.zx), splat(solid.zy), splat(solid.zz));
  if (solid.shape == BOX) return boxDistance(ownX, ownY, ownZ, u, v, w);
  return meshDistance(ownX, ownY, ownZ, within, u, i32x4.splat(<i32>solid.table));
}

/**
 * Fails in `mask` the particles from `at` up to `end` that may touch a collider. This test alone decides, so what
 * a span's other particles have made a candidate changes nothing.
 */
function testAgainst(
  solid: Behavior,
  at: usize,
  end: usize,
  mask: usize,
  xs: usize,
  ys: usize,
  zs: usize,
  radii: usize,
): void {
  const low = solid.low;
  const high = solid.high;
  const margin = splat(sharedMargin(colliderOf(solid, 0)) + solid.slack);
  for (; at < end; at += 16) {
    const x = v128.load(xs + at);
    const y = v128.load(ys + at);
    const z = v128.load(zs + at);
    const radius = v128.load(radii + at);
    const overlaps = both(
      both(overlapsOn(x, radius, xOf(low), xOf(high)), overlapsOn(y, radius, yOf(low), yOf(high))),
      overlapsOn(z, radius, zOf(low), zOf(high)),
    );
    if (!v128.any_true(overlaps)) continue;
    const within = both(add(radius, margin), overlaps);
    const touches = v128.andnot(overlaps, below(within, inline.always(distanceTo(solid, x, y, z, within))));
    store<u8>(mask + (at >> 4), load<u8>(mask + (at >> 4)) & ~i32x4.bitmask(touches));
  }
}

/** The least of a span's `column - radii` in x, and the greatest of its `column + radii` in y. NaN is passed over. */
function extentOf(span: Span, column: usize, radii: usize): v128 {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  let at = span.start;
  for (const last = span.end - 4; at + 16 <= last; at += 16) {
    low = least(low, sub(v128.load(column + at), v128.load(radii + at)));
    high = most(high, add(v128.load(column + at), v128.load(radii + at)));
  }
  const isLive = i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(<i32>(span.end - at)));
  low = choose(isLive, least(low, sub(v128.load(column + at), v128.load(radii + at))), low);
  high = choose(isLive, most(high, add(v128.load(column + at), v128.load(radii + at))), high);
  return foldExtremes(low, high);
}

/** Writes a span's part of the mask of the paths that miss all the indexed colliders. */
export function clearSpan(
  environment: Environment,
  span: Span,
  mask: usize,
  xs: usize,
  ys: usize,
  zs: usize,
  radii: usize,
): void {
  for (let at = span.start; at < span.end; at += 64) store<u32>(mask + (at >> 4), 0x0f0f0f0f);
  const x = inline.always(extentOf(span, xs, radii));
  const y = inline.always(extentOf(span, ys, radii));
  const z = inline.always(extentOf(span, zs, radii));
  const list = current.thread.near.data;
  const end = query(environment, vector(xOf(x), xOf(y), xOf(z)), vector(yOf(x), yOf(y), yOf(z)), list);
  if (end - list <= MOST_CANDIDATES * 4) {
    for (let entry = list; entry < end; entry += 4)
      testAgainst(load<Behavior>(entry), span.start, span.end, mask, xs, ys, zs, radii);
    return;
  }
  for (let at = span.start; at < span.end; at += 4) {
    const point = vector(load<f32>(xs + at), load<f32>(ys + at), load<f32>(zs + at));
    const radius = v128.load32_splat(radii + at);
    const last = inline.always(query(environment, sub(point, radius), add(point, radius), list));
    for (let entry = list; entry < last; entry += 4)
      testAgainst(load<Behavior>(entry), at & ~15, at + 1, mask, xs, ys, zs, radii);
  }
}
