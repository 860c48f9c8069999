// The surfaces, three at most, on which the particle in flight rests or slides.
import { Collider, HEIGHTFIELD } from "../layout";
import { add, choose, sub } from "../ops/arithmetic";
import { laneOf, splat } from "../simd";
import { along, cross, dot, lengthOf, sumOfSizes, times, wOf } from "../vector";
import { beginConstraints, directionFor } from "./constraints";
import { CREASE, hasEdges, isConvex, normalOf, probe, skinOf, SQUARE } from "./contact";
import { displace, NO_COLLIDER, settleOn } from "./displace";
import { flight } from "./flight";
import { surfaceAcceleration, surfaceShift, surfaceVelocity, turnVector } from "./mover";
import { nearby } from "./nearby";

// Newest first. The normal of an empty entry is 0, which constrains nothing.
let first = NO_COLLIDER;
let second = NO_COLLIDER;
let third = NO_COLLIDER;
let firstNormal = splat(0);
let secondNormal = splat(0);
let thirdNormal = splat(0);
let facets = splat(0);
/** How far the particle is behind each support that has turned. */
let depths = splat(0);

export function clearSupports(): void {
  first = second = third = NO_COLLIDER;
  firstNormal = secondNormal = thirdNormal = splat(0);
  flight.lift = 0;
}

/** The part `flight.facet` of this collider. */
export function addSupport(collider: Collider, normal: v128): void {
  third = second;
  thirdNormal = secondNormal;
  second = first;
  secondNormal = firstNormal;
  first = collider;
  firstNormal = normal;
  facets = i32x4.replace_lane(v128.shuffle<i32>(facets, facets, 0, 0, 1, 2), 0, <i32>flight.facet);
}

export function isSupported(): bool {
  return first != NO_COLLIDER;
}

export function supportAt(index: i32): Collider {
  return index == 0 ? first : index == 1 ? second : third;
}

export function normalAt(index: i32): v128 {
  return index == 0 ? firstNormal : index == 1 ? secondNormal : thirdNormal;
}

function setNormal(index: i32, normal: v128): void {
  if (index == 0) firstNormal = normal;
  else if (index == 1) secondNormal = normal;
  else thirdNormal = normal;
}

function facetAt(index: i32): usize {
  return index == 0
    ? i32x4.extract_lane(facets, 0)
    : index == 1
      ? i32x4.extract_lane(facets, 1)
      : i32x4.extract_lane(facets, 2);
}

/** Whether the part `flight.facet` of this collider is one. */
export function isSupport(collider: Collider): bool {
  for (let index = 0; index < 3; index++)
    if (supportAt(index) == collider && facetAt(index) == flight.facet) return true;
  return false;
}

/** The normal of the first or the second slope of a heightfield that the particle slides on, or 0. */
export function slopeOf(field: Collider, which: i32): v128 {
  for (let index = 0; index < 3; index++)
    if (supportAt(index) == field && which-- == 0) return normalAt(index);
  return splat(0);
}

function isAllowed(direction: v128, tolerance: f32): bool {
  return (
    min(min(dot(direction, firstNormal), dot(direction, secondNormal)), dot(direction, thirdNormal)) >=
    tolerance
  );
}

/** The nearest vector that points into no support: along one of them, along a crease, or nothing. */
function constrain(wanted: v128): v128 {
  if (isAllowed(wanted, 0)) return wanted;
  const tolerance = <f32>-1e-6 * lengthOf(wanted);
  for (let index = 0; index < 3; index++) {
    const into = dot(wanted, normalAt(index));
    const slid = along(wanted, normalAt(index), -into);
    if (into < 0 && isAllowed(slid, tolerance)) return slid;
  }
  let best = splat(0);
  for (let index = 0; index < 3; index++) {
    const crease = cross(normalAt(index), normalAt((index + 1) % 3));
    const length2 = dot(crease, crease);
    if (length2 < 1e-10) continue;
    const slid = times(crease, dot(wanted, crease) / length2);
    if (isAllowed(slid, tolerance) && dot(slid, slid) > dot(best, best)) best = slid;
  }
  return best;
}

function frictionOf(collider: Collider): f32 {
  return collider == NO_COLLIDER ? 0 : collider.friction;
}

/** The support whose friction counts. */
function roughest(): i32 {
  const index = i32(frictionOf(second) > frictionOf(first));
  return frictionOf(third) > frictionOf(supportAt(index)) ? 2 : index;
}

/** A velocity that keeps in touch with all the supports, and is as far as possible that of the roughest. */
export function carriedVelocity(): v128 {
  if (nearby.movers == 0) return splat(0);
  const main = roughest();
  let velocity = surfaceVelocity(supportAt(main), flight.position);
  beginConstraints(normalAt(main));
  for (let index = 0; index < 3 && supportAt(index); index++) {
    if (index == main) continue;
    const lack = dot(sub(surfaceVelocity(supportAt(index), flight.position), velocity), normalAt(index));
    let direction = directionFor(normalAt(index));
    // Of two that close on the particle, the one that stands still holds.
    if (sumOfSizes(direction) == 0 && lack > 0 && !supportAt(index).isMoving) direction = normalAt(index);
    velocity = along(velocity, direction, lack);
  }
  return velocity;
}

export function constrainVelocity(): void {
  const carried = carriedVelocity();
  flight.velocity = add(constrain(sub(flight.velocity, carried)), carried);
}

/** What is left of `acceleration` once the supports have taken their share and Coulomb friction has braked. */
export function slidingAcceleration(acceleration: v128, drag: f32, f1: f32): v128 {
  const main = supportAt(roughest());
  const carried = carriedVelocity();
  const sliding = sub(flight.velocity, carried);
  const keepingUp = along(surfaceAcceleration(main, flight.position, sliding), carried, drag);
  const felt = sub(acceleration, keepingUp);
  const free = constrain(felt);
  const grip = main.friction * lengthOf(sub(felt, free));
  const unbraked = along(times(sliding, 1 - drag * f1), free, f1);
  const speed = lengthOf(unbraked);
  return add(speed > 0 ? along(free, unbraked, -min(grip / speed, 1 / f1)) : free, keepingUp);
}

/**
 * Before the movers are posed for the end of a slide from `start` that has taken this time. A support that turns
 * leaves its tangent, and a thin one could pass through the particle, so that is kept in front of it.
 */
export function turnWithSupports(start: v128, seconds: f32): void {
  for (let index = 0; index < 3 && supportAt(index); index++) {
    const support = supportAt(index);
    if (!support.isMoving) continue;
    const normal = turnVector(support, normalAt(index), seconds);
    const height = dot(sub(sub(flight.position, start), surfaceShift(support, start, seconds)), normal);
    setNormal(index, normal);
    depths = choose(i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(index)), splat(-height), depths);
  }
}

/** A slide follows the tangent, so this bends it to the surface. False if the particle has left that. */
function followSurface(index: i32, acceleration: v128, f1: f32, f2: f32): bool {
  const collider = supportAt(index);
  flight.facet = facetAt(index);
  const probed = probe(collider, flight.position);
  const normal = normalOf(probed);
  const gap = wOf(probed);
  const skin = skinOf(collider, flight.position);
  const carried = surfaceVelocity(collider, flight.position);
  let velocity = sub(flight.velocity, carried);
  const felt = sub(acceleration, surfaceAcceleration(collider, flight.position, velocity));
  const load = max<f32>(-dot(felt, normal), 0);
  const likeness = dot(normal, normalAt(index));
  // Past an edge, the fall begins from here, in case a flush neighbour takes over.
  if (
    hasEdges(collider) ? likeness < SQUARE : dot(velocity, normal) > 0 && likeness < 0.8 && isConvex(collider)
  )
    return false;
  if (gap > load * f2 + skin + flight.lift) {
    if (second == NO_COLLIDER && flight.lift == 0) {
      const held = sub(felt, constrain(felt));
      displace(times(held, f2), collider);
      flight.velocity = along(flight.velocity, held, f1);
    }
    return false;
  }
  // At the bottom of a gully, the probe may find the slope across the crease, which is a contact of its own.
  if (collider.shape == HEIGHTFIELD && likeness < CREASE && gap <= skin) return true;
  const speed2 = dot(velocity, velocity);
  settleOn(collider, probed);
  velocity = along(velocity, normal, -dot(velocity, normal));
  const tangent2 = dot(velocity, velocity);
  if (second == NO_COLLIDER && abs(gap) > 2 * skin + flight.lift && tangent2 > speed2 * 0.5) {
    // Turning costs no energy, but the climb onto the surface does.
    const paid2 = max<f32>(speed2 - 2 * gap * dot(felt, normal), 0);
    velocity = times(velocity, sqrt(paid2 / tangent2));
  }
  flight.velocity = add(velocity, carried);
  setNormal(index, normal);
  return true;
}

export function followSupports(acceleration: v128, f1: f32, f2: f32): void {
  for (let index = 0; v128.any_true(depths) && index < 3; index++) {
    flight.facet = facetAt(index);
    if (laneOf(depths, index) > 0) displace(times(normalAt(index), laneOf(depths, index)), supportAt(index));
  }
  depths = splat(0);
  let kept = true;
  for (let index = 0; index < 3 && supportAt(index); index++)
    if (!followSurface(index, acceleration, f1, f2)) kept = false;
  if (kept) constrainVelocity();
  else clearSupports();
}
