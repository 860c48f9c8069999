// Where one particle's path, start + velocity·s + bend·s², first meets one collider.
import { anchorOf } from "./records";
import { BOX, CAPSULE, Collider, HEIGHTFIELD, PLANE, SPHERE } from "../layout";
import { firstRoot, SHORTEST_RISE, skinAt } from "./parabola";
import { probeBox } from "./shapes/box";
import { probeCapsule } from "./shapes/capsule";
import { cellDensity, probeHeightfield } from "./shapes/heightfield";
import { probePlane } from "./shapes/plane";
import { probeSphere } from "./shapes/sphere";
import { firstLane, larger, smaller, splat } from "../simd";
import { along, dot, lengthOf, sumOfSizes, times, withW, wOf } from "../vector";

const MOST_SAMPLES = 4096;
export const NO_CONTACT: f32 = -1;

function probeSolid(collider: Collider, point: v128): v128 {
  const shape = collider.shape;
  let result: v128;
  if (shape == SPHERE) result = probeSphere(collider, point);
  else if (shape == BOX) result = probeBox(collider, point, skinOf(collider, point) * 2);
  else if (shape == CAPSULE) result = probeCapsule(collider, point);
  else result = probeHeightfield(collider, point);
  return times(result, collider.side);
}

/** The outward normal in x, y and z, and in w the distance, which is negative inside. */
export function probe(collider: Collider, point: v128): v128 {
  return collider.shape == PLANE ? probePlane(collider, point) : probeSolid(collider, point);
}

export function normalOf(probed: v128): v128 {
  return withW(probed, 0);
}

/** The distance that rounding can hide, at this point. */
export function skinOf(collider: Collider, point: v128): f32 {
  return firstLane(skinAt(splat(sumOfSizes(point) + sumOfSizes(anchorOf(collider)) + abs(collider.radius))));
}

export function isConvex(collider: Collider): bool {
  return collider.side > 0 && collider.shape != HEIGHTFIELD;
}

/** Moves a point that was probed onto the surface, and never leaves it inside. */
export function ontoSurface(collider: Collider, point: v128, probed: v128): v128 {
  let moved = along(point, normalOf(probed), -wOf(probed));
  for (let round = 0; round < 4; round++) {
    const again = probe(collider, moved);
    if (wOf(again) >= 0) break;
    moved = along(moved, normalOf(again), skinOf(collider, moved) * 0.5 - wOf(again));
  }
  return moved;
}

export function pathPoint(start: v128, velocity: v128, bend: v128, s: f32): v128 {
  return along(start, along(velocity, bend, s), s);
}

/** For a hollow surface: looks along the path for a point inside, then bisects. */
function march(collider: Collider, start: v128, velocity: v128, bend: v128, limit: f32, skin: f32): f32 {
  const isTerrain = collider.shape == HEIGHTFIELD;
  const pace = lengthOf(velocity) + 2 * lengthOf(bend) * limit;
  const longest = isTerrain ? <f32>0.25 / (pace * cellDensity(collider)) : limit * 0.25;
  let clear: f32 = 0;
  let gap: f32 = 0;
  for (let sample = 0; clear < limit && sample < MOST_SAMPLES; sample++) {
    // Near the ground the strides shorten, so that they do not cut through a crest.
    const stride = isTerrain ? smaller(larger(gap / pace, smaller(longest, limit) / 8), longest) : longest;
    let inside = smaller(clear + larger(stride, limit / <f32>(MOST_SAMPLES - 96)), limit);
    gap = wOf(probe(collider, pathPoint(start, velocity, bend, inside)));
    if (gap >= (inside == limit ? <f32>0 : -skin)) {
      clear = inside;
      continue;
    }
    for (let round = 0; round < 20; round++) {
      const middle = (clear + inside) * 0.5;
      if (wOf(probe(collider, pathPoint(start, velocity, bend, middle))) < 0) inside = middle;
      else clear = middle;
    }
    return inside;
  }
  return NO_CONTACT;
}

/**
 * The s of the first contact up to `limit`, or NO_CONTACT. A convex shape lies behind the plane that touches
 * it nearest to the particle, so the path can safely jump to that plane, again and again until it arrives.
 */
export function firstContact(collider: Collider, start: v128, velocity: v128, bend: v128, limit: f32): f32 {
  const isPlane = collider.shape == PLANE;
  const skin = inline.always(skinOf(collider, start));
  let s: f32 = 0;
  for (let round = 0; round < 32; round++) {
    const probed = inline.always(probe(collider, pathPoint(start, velocity, bend, s)));
    const gap = wOf(probed);
    const speed = dot(probed, along(velocity, bend, 2 * s));
    const curve = dot(probed, bend);
    if (gap <= skin && (round > 0 || gap < -skin || speed < larger(-2 * curve * SHORTEST_RISE, 0))) return s;
    if (!isConvex(collider)) return march(collider, start, velocity, bend, limit, skin);
    // A long jump stops short by what rounding could add, or it might land behind a thin shape.
    const jump = larger(isPlane ? gap : gap * 0.9999 - skin * 0.5, 0);
    const next = s + firstLane(firstRoot(splat(jump), splat(speed), splat(curve)));
    if (!(next <= limit)) return NO_CONTACT;
    if (next == s || isPlane) return next;
    s = next;
  }
  return s;
}
