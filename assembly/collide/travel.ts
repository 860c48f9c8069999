// One particle's path through a step among colliders.
import { BOUNCES, BOX, Collider, Motion, PLANE, Subject, Sweep } from "../layout";
import { add, sub } from "../ops/arithmetic";
import { firstLane, larger, smaller, splat } from "../simd";
import { inverseScale, toEmitterAxes } from "../step/space";
import { along, lengthOf, sumOfSizes, times, wOf } from "../vector";
import { current } from "../vm/operands";
import { firstContact, NO_CONTACT, ontoSurface, pathPoint, probe } from "./contact";
import { flight } from "./flight";
import { respond } from "./hit";
import { gatherNearby, nearby, nearbyAt } from "./nearby";
import { curvatureIn, reachIn, timeFor } from "./parabola";
import {
  accelerationOf,
  colliderAt,
  COLLIDERS,
  hasWorldColliders,
  INPUTS,
  positionOf,
  velocityOf,
} from "./records";
import {
  clearSupports,
  followSupports,
  isSupport,
  isSupported,
  lifted,
  slidingAcceleration,
} from "./supports";

/** After this many contacts in one step, a particle waits at the last one for the next step. */
const MAX_CONTACTS = 32;
/** A search for a contact takes about as long as this many particle steps, for each collider. */
const CONTACT_WORK: f64 = 4;

/** The layer's own colliders, which come before the nearby ones of the world. */
let own: usize = 0;
let ownCount = 0;
/** The sphere in which `nearby` is complete. */
let gatheredAt = splat(0);
let gatheredReach: f32 = 0;

function candidateAt(index: i32): Collider {
  return index < ownCount ? colliderAt(own, index) : nearbyAt(index - ownCount);
}

/** Following one curved support can press a particle into another collider. */
function leaveSolids(): void {
  for (let index = 0; index < ownCount + nearby.count; index++) {
    const collider = candidateAt(index);
    if (collider.response != BOUNCES) continue;
    const probed = probe(collider, flight.position);
    if (wOf(probed) < 0) flight.position = ontoSurface(collider, flight.position, probed);
  }
}

function reachOf(velocity: v128, acceleration: v128, seconds: f32): f32 {
  return (lengthOf(velocity) + lengthOf(acceleration) * seconds) * seconds;
}

function gatherAround(subject: Subject, point: v128, reach: f32): void {
  gatheredAt = point;
  gatheredReach = 2 * reach;
  gatherNearby(subject.owner, changetype<usize>(subject) + INPUTS, point, gatheredReach);
}

function isNearOwn(reach: f32): bool {
  for (let index = 0; index < ownCount; index++) {
    const collider = colliderAt(own, index);
    if ((collider.shape == PLANE ? wOf(probe(collider, flight.position)) : collider.clearance) <= reach)
      return true;
  }
  return false;
}

/**
 * Gathers the world's colliders, and gives the velocity to add to the frame's so that those within reach stand
 * still in it. Where they move against the layer's own, and both are within reach, the frame is the layer's space.
 */
function enterWorld(subject: Subject, motion: Motion, sweep: Sweep, acceleration: v128): v128 {
  const emitter = subject.owner;
  const worldVelocity = current.pool.isLocal
    ? times(toEmitterAxes(emitter.velocity, emitter), -inverseScale(emitter))
    : splat(0);
  const change = sub(worldVelocity, flight.frameVelocity);
  const reach = reachOf(flight.velocity, acceleration, motion.dt) + lengthOf(change) * motion.dt;
  gatherAround(subject, along(flight.position, change, sweep.lead - flight.spent), reach);
  if (nearby.count > 0)
    return isNearOwn(2 * reach + lengthOf(flight.frameVelocity) * sweep.lead)
      ? f32x4.neg(flight.frameVelocity)
      : change;
  gatheredAt = flight.position;
  return splat(0);
}

/** Moves `flight` on to the end of the step, or of its life, and gives its fate. */
export function travel(subject: Subject, motion: Motion, sweep: Sweep): i32 {
  const drag = motion.drag;
  const span = smaller(motion.dt, motion.life - motion.age);
  // Where the layer's own clearances are from.
  const middle = along(positionOf(subject), velocityOf(subject), motion.dt * 0.5);
  const isInWorld = hasWorldColliders() && subject.owner.exposure != 0;
  let free = along(accelerationOf(motion), flight.frameVelocity, -drag);
  own = changetype<usize>(subject) + COLLIDERS;
  ownCount = sweep.colliderCount;
  nearby.count = 0;
  if (isInWorld) {
    const change = enterWorld(subject, motion, sweep, free);
    flight.position = along(flight.position, change, sweep.lead - flight.spent);
    flight.velocity = sub(flight.velocity, change);
    flight.frameVelocity = add(flight.frameVelocity, change);
    free = along(free, change, -drag);
  }
  flight.energy = sweep.energy;
  clearSupports();

  for (let contact = 0; contact < MAX_CONTACTS; contact++) {
    const left = span - flight.spent;
    if (!(left > 1e-9)) break;
    if (isInWorld) {
      const reach = reachOf(flight.velocity, free, left);
      // Only a bounce above 1, or a push out of a solid, takes it further than it could first reach.
      if (lengthOf(sub(flight.position, gatheredAt)) + reach > gatheredReach * 1.0001) {
        gatherAround(subject, flight.position, reach);
        clearSupports();
      }
    }
    const curvature = firstLane(curvatureIn(splat(left), splat(drag)));
    let s = firstLane(reachIn(splat(left), splat(drag)));
    const acceleration = isSupported() ? slidingAcceleration(free, drag, s) : free;
    const bend = times(acceleration, curvature);

    const reach =
      sumOfSizes(sub(flight.position, middle)) + (sumOfSizes(flight.velocity) + sumOfSizes(bend) * s) * s;
    let met: Collider | null = null;
    for (let index = 0; index < ownCount + nearby.count; index++) {
      const collider = candidateAt(index);
      if (collider.clearance > reach || isSupport(collider)) continue;
      current.thread.work += CONTACT_WORK;
      // A slide looks for the next contact from just above its supports, and so crosses the seam to a flush neighbour.
      const start = collider.shape == BOX ? lifted(collider, flight.position) : flight.position;
      const at = firstContact(collider, start, flight.velocity, bend, s);
      if (at == NO_CONTACT || (met && at == s)) continue;
      met = collider;
      s = at;
    }

    flight.position = pathPoint(flight.position, flight.velocity, bend, s);
    flight.velocity = along(times(flight.velocity, 1 - drag * s), acceleration, s);
    if (isSupported() && s > 0) {
      followSupports(free, s, curvature * s * s);
      if (!met) leaveSolids();
    }
    if (!met) break;
    flight.spent += smaller(firstLane(timeFor(splat(s), splat(drag))), left);
    const fate = respond(met, subject, sweep, free, bend);
    if (fate != BOUNCES) return fate;
  }
  flight.spent = larger(span, 0);
  return BOUNCES;
}
