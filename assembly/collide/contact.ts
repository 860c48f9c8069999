// Where one particle's path, start + velocity·s + bend·s², first meets one collider.
import { BOX, CAPSULE, Collider, HEIGHTFIELD, MESH, PLANE, SPHERE } from "../layout";
import { firstLane, larger, smaller, splat } from "../simd";
import { along, dot, lengthOf, sumOfSizes, times, withW, wOf } from "../vector";
import { flight } from "./flight";
import { nextTriangle } from "./mesh/search";
import { growthAlong, moverOf, resizeAlong } from "./mover";
import { firstRoot, SHORTEST_RISE, skinAt } from "./parabola";
import { anchorOf } from "./records";
import { probeBox } from "./shapes/box";
import { probeCapsule } from "./shapes/capsule";
import { cellDensity, probeHeightfield } from "./shapes/heightfield";
import { probeMesh, searchMesh } from "./shapes/mesh";
import { probePlane } from "./shapes/plane";
import { probeSphere } from "./shapes/sphere";

/** Where the cosine between two normals of a heightfield is less than this, there is a crease and no curve between them. */
export const CREASE: f32 = 0.99;
/** A normal is a flat face's if the cosine between them is at least this. */
export const SQUARE: f32 = 0.999999;
const MOST_SAMPLES = 4096;
export const NO_CONTACT: f32 = -1;

function probeSolid(collider: Collider, point: v128): v128 {
  const shape = collider.shape;
  let result: v128;
  if (shape == SPHERE) result = probeSphere(collider, point);
  else if (shape == BOX) result = probeBox(collider, point, skinOf(collider, point));
  else if (shape == CAPSULE) result = probeCapsule(collider, point);
  else if (shape == MESH) result = probeMesh(collider, flight.facet, point, skinOf(collider, point));
  else result = probeHeightfield(collider, point);
  return times(result, collider.side);
}

/** The outward normal in x, y and z, and in w the distance, which is negative inside. */
export function probe(collider: Collider, point: v128): v128 {
  const probed = collider.shape == PLANE ? probePlane(collider, point) : probeSolid(collider, point);
  return withW(probed, wOf(probed) - collider.margin);
}

export function normalOf(probed: v128): v128 {
  return withW(probed, 0);
}

/** The distance that rounding can hide, at this point. */
export function skinOf(collider: Collider, point: v128): f32 {
  const sizes = sumOfSizes(point) + sumOfSizes(anchorOf(collider)) + abs(collider.radius) + collider.margin;
  // The pose of one that moves is itself the result of several roundings.
  return firstLane(skinAt(splat(collider.isMoving ? sizes * 4 : sizes)));
}

export function hasEdges(collider: Collider): bool {
  return collider.shape == BOX || collider.shape == MESH;
}

export function isConvex(collider: Collider): bool {
  return collider.side > 0 && collider.shape != HEIGHTFIELD;
}

/**
 * Starts a loop over the parts of a collider that may be within `reach` of the line from `start` to `end`: some triangles
 * of a mesh, each in turn as `flight.facet`, or any other shape as a whole. False if there is none.
 */
export function firstPart(collider: Collider, start: v128, end: v128, reach: f32): bool {
  flight.facet = 0;
  if (collider.shape != MESH) return true;
  searchMesh(collider, start, end, reach + collider.margin + 4 * skinOf(collider, start));
  return nextPart();
}

export function nextPart(): bool {
  return (flight.facet = nextTriangle()) != 0;
}

export function pathPoint(start: v128, velocity: v128, bend: v128, s: f32): v128 {
  return along(start, along(velocity, bend, s), s);
}

/** The probe of a point of the path, against the size that the collider has by then. */
function probeAlong(collider: Collider, start: v128, velocity: v128, bend: v128, s: f32): v128 {
  if (collider.isMoving) resizeAlong(moverOf(collider), s);
  return inline.always(probe(collider, pathPoint(start, velocity, bend, s)));
}

/** The distance in a probe, unless the particle slides on that part of the surface, as one of these normals says. */
function gapApartFrom(probed: v128, firstSlope: v128, secondSlope: v128): f32 {
  const isSlidOn = max(dot(probed, firstSlope), dot(probed, secondSlope)) >= CREASE;
  return isSlidOn ? larger(wOf(probed), 0) : wOf(probed);
}

/** For a hollow surface: looks along the path for a point inside, then bisects. */
export function march(
  collider: Collider,
  start: v128,
  velocity: v128,
  bend: v128,
  limit: f32,
  firstSlope: v128,
  secondSlope: v128,
): f32 {
  const skin = skinOf(collider, start);
  const isTerrain = collider.shape == HEIGHTFIELD;
  const pace = larger(lengthOf(velocity) + 2 * lengthOf(bend) * limit, 1e-9);
  const longest = isTerrain ? <f32>0.25 / (pace * cellDensity(collider)) : limit * 0.25;
  let clear: f32 = 0;
  let gap: f32 = 0;
  for (let sample = 0; clear < limit && sample < MOST_SAMPLES; sample++) {
    // Near the ground the strides shorten, so that they do not cut through a crest.
    const stride = isTerrain ? smaller(larger(gap / pace, smaller(longest, limit) / 8), longest) : longest;
    let inside = smaller(clear + larger(stride, limit / <f32>(MOST_SAMPLES - 96)), limit);
    gap = gapApartFrom(probeAlong(collider, start, velocity, bend, inside), firstSlope, secondSlope);
    if (gap >= (inside == limit ? <f32>0 : -skin)) {
      clear = inside;
      continue;
    }
    for (let round = 0; round < 20; round++) {
      const middle = (clear + inside) * 0.5;
      if (gapApartFrom(probeAlong(collider, start, velocity, bend, middle), firstSlope, secondSlope) < 0)
        inside = middle;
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
    const probed = inline.always(probeAlong(collider, start, velocity, bend, s));
    const gap = wOf(probed);
    let speed = dot(probed, along(velocity, bend, 2 * s));
    if (collider.isMoving)
      speed -= dot(probed, growthAlong(moverOf(collider), pathPoint(start, velocity, bend, s)));
    const curve = dot(probed, bend);
    if (gap <= skin && (round > 0 || gap < -skin || speed < larger(-2 * curve * SHORTEST_RISE, 0))) return s;
    if (!isConvex(collider)) return march(collider, start, velocity, bend, limit, splat(0), splat(0));
    // A long jump stops short by what rounding could add, or it might land behind a thin shape.
    const jump = larger(isPlane ? gap : gap * 0.9999 - skin * 0.5, 0);
    const next = s + firstLane(firstRoot(splat(jump), splat(speed), splat(curve)));
    if (!(next <= limit)) return NO_CONTACT;
    if (next == s || isPlane) return next;
    s = next;
  }
  return s;
}
