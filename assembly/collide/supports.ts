// The surfaces, three at most, on which the particle in flight rests or slides.
import { isConvex, normalOf, ontoSurface, probe, skinOf } from "./contact";
import { Collider } from "../layout";
import { add, sub } from "../ops/arithmetic";
import { splat } from "../simd";
import { flight } from "./flight";
import { along, cross, dot, lengthOf, times, wOf } from "../vector";

const NONE = changetype<Collider>(0);

// Newest first. The normal of an empty entry is 0, which constrains nothing.
let first = NONE;
let second = NONE;
let third = NONE;
let firstNormal = splat(0);
let secondNormal = splat(0);
let thirdNormal = splat(0);

export function clearSupports(): void {
  first = second = third = NONE;
  firstNormal = secondNormal = thirdNormal = splat(0);
}

export function addSupport(collider: Collider, normal: v128): void {
  third = second;
  thirdNormal = secondNormal;
  second = first;
  secondNormal = firstNormal;
  first = collider;
  firstNormal = normal;
}

export function isSupported(): bool {
  return first != NONE;
}

export function isSupport(collider: Collider): bool {
  return collider == first || collider == second || collider == third;
}

/** The point, raised off the supports by a little more than rounding. */
export function lifted(other: Collider, point: v128): v128 {
  if (first == NONE) return point;
  return along(
    point,
    add(add(firstNormal, secondNormal), thirdNormal),
    8 * max(skinOf(other, point), skinOf(first, point)),
  );
}

function normalAt(index: i32): v128 {
  return index == 0 ? firstNormal : index == 1 ? secondNormal : thirdNormal;
}

function normalOfSupport(collider: Collider): v128 {
  return normalAt(collider == first ? 0 : collider == second ? 1 : 2);
}

function isAllowed(direction: v128, tolerance: f32): bool {
  return (
    min(min(dot(direction, firstNormal), dot(direction, secondNormal)), dot(direction, thirdNormal)) >=
    tolerance
  );
}

/** The nearest vector that points into no support: along one of them, along a crease, or nothing. */
export function constrain(wanted: v128): v128 {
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
  return collider == NONE ? 0 : collider.friction;
}

/** What is left of `acceleration` once the supports have taken their share and Coulomb friction has braked. */
export function slidingAcceleration(acceleration: v128, drag: f32, f1: f32): v128 {
  const free = constrain(acceleration);
  const grip =
    max(max(frictionOf(first), frictionOf(second)), frictionOf(third)) * lengthOf(sub(acceleration, free));
  const unbraked = along(times(flight.velocity, 1 - drag * f1), free, f1);
  const speed = lengthOf(unbraked);
  return speed > 0 ? along(free, unbraked, -min(grip / speed, 1 / f1)) : free;
}

/** A slide follows the tangent, so this bends it to the surface. False if the particle has left that. */
function followSurface(collider: Collider, acceleration: v128, f1: f32, f2: f32): bool {
  const probed = probe(collider, flight.position);
  const normal = normalOf(probed);
  const skin = skinOf(collider, flight.position);
  const load = max<f32>(-dot(acceleration, normal), 0);
  // Past an edge, the nearest face is one that the slide runs away from. The fall begins from here,
  // in case a flush neighbour takes over.
  const isLeaving = dot(flight.velocity, normal) > 0 && dot(normal, normalOfSupport(collider)) < 0.8;
  if (isLeaving && isConvex(collider)) return false;
  if (wOf(probed) > load * f2 + skin) {
    if (second == NONE) {
      const held = sub(acceleration, constrain(acceleration));
      flight.position = along(flight.position, held, f2);
      flight.velocity = along(flight.velocity, held, f1);
    }
    return false;
  }
  const speed2 = dot(flight.velocity, flight.velocity);
  flight.position = ontoSurface(collider, flight.position, probed);
  flight.velocity = along(flight.velocity, normal, -dot(flight.velocity, normal));
  const tangent2 = dot(flight.velocity, flight.velocity);
  if (second == NONE && abs(wOf(probed)) > 2 * skin && tangent2 > speed2 * 0.5) {
    // Turning costs no energy, but the climb onto the surface does.
    const paid2 = max<f32>(speed2 - 2 * wOf(probed) * dot(acceleration, normal), 0);
    flight.velocity = times(flight.velocity, sqrt(paid2 / tangent2));
  }
  if (collider == first) firstNormal = normal;
  else if (collider == second) secondNormal = normal;
  else thirdNormal = normal;
  return true;
}

export function followSupports(acceleration: v128, f1: f32, f2: f32): void {
  let kept = true;
  for (let index = 0; index < 3; index++) {
    const collider = index == 0 ? first : index == 1 ? second : third;
    if (collider != NONE && !followSurface(collider, acceleration, f1, f2)) kept = false;
  }
  if (kept) flight.velocity = constrain(flight.velocity);
  else clearSupports();
}
