// Moves of the particle in flight that are no part of its path, such as onto a surface. They are not swept, so each
// keeps in front of the planes that touch the other colliders nearest to the particle. A convex shape lies behind its
// plane, so no such move can cross a thin wall, however sharp the crease.
import { BOUNCES, Collider, HEIGHTFIELD, MESH } from "../layout";
import { add, sub } from "../ops/arithmetic";
import { larger, splat } from "../simd";
import { along, dot, lengthOf, sumOfSizes, times, wOf } from "../vector";
import { beginConstraints, directionFor } from "./constraints";
import { firstPart, nextPart, normalOf, probe, skinOf } from "./contact";
import { flight } from "./flight";
import { nearby, nearbyAt } from "./nearby";
import { axisOf } from "./records";

export const NO_COLLIDER = changetype<Collider>(0);
/** A particle that is caught between solids looks for room at this many distances, each twice the last. */
const ESCAPE_ROUNDS = 16;

/**
 * The plane that a move crosses first, as its normal with the share of the move before it in w; or 1 in w if there is
 * none. The part `flight.facet` of `except` does not count, nor does what the particle is deeper in than `deepest`.
 */
function firstBlocker(move: v128, except: Collider, deepest: f32): v128 {
  const facet = flight.facet;
  const position = flight.position;
  const length = lengthOf(move);
  let blocker = f32x4(0, 0, 0, 1);
  for (let index = 0; index < nearby.count; index++) {
    const collider = nearbyAt(index);
    if (collider == except && collider.shape != MESH) continue;
    for (
      let more = firstPart(collider, position, position, length);
      more;
      more = flight.facet != 0 && nextPart()
    ) {
      if (collider == except && flight.facet == facet) continue;
      const probed = probe(collider, position);
      const approach = -dot(move, probed);
      const gap = larger(wOf(probed), 0);
      if (approach > gap + length * 1e-5 && gap < wOf(blocker) * approach && wOf(probed) >= -deepest)
        blocker = f32x4.replace_lane(probed, 3, gap / approach);
    }
  }
  flight.facet = facet;
  return blocker;
}

/** The move, turned aside by what blocks it but not along `normal`, or else cut short. */
function deflected(move: v128, normal: v128, except: Collider, deepest: f32): v128 {
  beginConstraints(normal);
  while (true) {
    const blocker = firstBlocker(move, except, deepest);
    if (wOf(blocker) == 1) return move;
    const direction = directionFor(normalOf(blocker));
    if (sumOfSizes(direction) == 0) return times(move, wOf(blocker));
    move = along(move, direction, -dot(move, blocker) * (1 - wOf(blocker)));
  }
}

function isAlone(collider: Collider): bool {
  return nearby.count == 1 && collider.shape != MESH && collider == nearbyAt(0);
}

/** Moves the particle as far as nothing but `except` is in the way. */
export function displace(move: v128, except: Collider): void {
  const share: f32 = except && isAlone(except) ? 1 : wOf(firstBlocker(move, except, Infinity));
  flight.position = along(flight.position, move, share);
}

/** A point that was probed, moved onto the surface and never left inside. */
function ontoSurface(collider: Collider, point: v128, probed: v128): v128 {
  let moved = along(point, normalOf(probed), -wOf(probed));
  for (let round = 0; round < 4; round++) {
    const again = probe(collider, moved);
    if (wOf(again) >= 0) break;
    // In a gully each slope's normal leads into the other slope, but the field's own y leads out of both.
    const way = collider.shape == HEIGHTFIELD ? times(axisOf(collider, 1), collider.side) : normalOf(again);
    moved = along(moved, way, (skinOf(collider, moved) * 0.5 - wOf(again)) / dot(way, again));
  }
  return moved;
}

/** Moves the particle onto the surface that it was probed against. Coming out of it, it slides along what is in the way. */
export function settleOn(collider: Collider, probed: v128): void {
  const gap = wOf(probed);
  const isFree = isAlone(collider);
  // A search of a mesh costs more than so small a move is worth.
  if (!isFree && gap >= 0 && collider.shape == MESH && gap <= skinOf(collider, flight.position)) return;
  const target = ontoSurface(collider, flight.position, probed);
  const move = sub(target, flight.position);
  if (isFree || sumOfSizes(move) == 0) flight.position = target;
  else if (gap >= 0) displace(move, collider);
  else flight.position = add(flight.position, deflected(move, normalOf(probed), collider, Infinity));
}

/** The solid that a point is deepest in, by more than rounding. A mesh has no inside. */
function deepestAt(point: v128): Collider {
  let deepest = NO_COLLIDER;
  let least: f32 = 0;
  for (let index = 0; index < nearby.count; index++) {
    const collider = nearbyAt(index);
    if (collider.response != BOUNCES || collider.shape == MESH) continue;
    const gap = wOf(probe(collider, point)) + 4 * skinOf(collider, point);
    if (gap < least) deepest = collider;
    least = min(least, gap);
  }
  return deepest;
}

/** Finds the nearest room along a solid's axes. False if there is none. */
function squeezeOut(solid: Collider): bool {
  const depth = -wOf(probe(solid, flight.position));
  // What it is about as deep in as in this one does not block its way.
  const deepest = depth * 0.25;
  for (let round = 0, distance = depth * 2; round < ESCAPE_ROUNDS; round++, distance *= 2) {
    for (let way = 0; way < 6; way++) {
      const wanted = times(axisOf(solid, way >> 1), way & 1 ? distance : -distance);
      const point = add(flight.position, deflected(wanted, splat(0), solid, deepest));
      if (deepestAt(point)) continue;
      flight.position = point;
      return true;
    }
  }
  return false;
}

/**
 * Takes the particle out of any solid that it has been pressed into, as by a curved support or between two solids
 * that close on it. True if that has taken it further than the nearest surface.
 */
export function leaveSolids(): bool {
  flight.facet = 0;
  let isPushed = false;
  for (let index = 0; index < nearby.count; index++) {
    const collider = nearbyAt(index);
    if (collider.response != BOUNCES || collider.shape == MESH) continue;
    const probed = probe(collider, flight.position);
    if (wOf(probed) >= 0) continue;
    settleOn(collider, probed);
    isPushed = true;
  }
  const solid = isPushed ? deepestAt(flight.position) : NO_COLLIDER;
  return solid != NO_COLLIDER && squeezeOut(solid);
}
