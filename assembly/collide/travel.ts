// One particle's path through a step among colliders.
import { BOUNCES, Motion, STICKS, Subject, Sweep } from "../layout";
import { firstLane, larger, smaller, splat } from "../simd";
import { along, lengthOf, times } from "../vector";
import { displace, leaveSolids, NO_COLLIDER } from "./displace";
import { flight } from "./flight";
import { respond } from "./hit";
import { surfaceShift } from "./mover";
import { gatherNearby, isGathered, nearby, poseMovers } from "./nearby";
import { curvatureIn, reachIn } from "./parabola";
import { accelerationOf, positionOf, velocityOf } from "./records";
import { findHolder, gripOf, ride } from "./ride";
import { leg, searchLeg } from "./search";
import { crossSeam, faceInstead } from "./seams";
import {
  clearSupports,
  followSupports,
  isSupported,
  slidingAcceleration,
  turnWithSupports,
} from "./supports";

/** After this many contacts in one step, a particle waits at the last one for the next step. */
const MAX_CONTACTS = 32;
/** A particle that is squeezed out from between solids may land in others, so many times. */
const MOST_ESCAPES = 3;

function reachOf(acceleration: v128, seconds: f32): f32 {
  return (lengthOf(flight.velocity) + lengthOf(acceleration) * seconds) * seconds;
}

/** Moves the particle to its next contact, or on for this many seconds. `free` is its acceleration without supports. */
function takeLeg(free: v128, drag: f32, seconds: f32, middle: v128): void {
  const start = flight.position;
  const curvature = firstLane(curvatureIn(splat(seconds), splat(drag)));
  leg.s = firstLane(reachIn(splat(seconds), splat(drag)));
  const acceleration = isSupported() ? slidingAcceleration(free, drag, leg.s) : free;
  leg.velocity = flight.velocity;
  leg.bend = times(acceleration, curvature);
  leg.drag = drag;
  leg.seconds = seconds;
  searchLeg(middle, false);
  const s = leg.s;
  if (s == 0) return;
  flight.position = leg.end;
  flight.velocity = along(times(flight.velocity, 1 - drag * s), acceleration, s);
  flight.spent += leg.seconds;
  if (nearby.movers > 0) {
    turnWithSupports(start, leg.seconds);
    poseMovers();
  }
  if (isSupported()) followSupports(free, s, curvature * s * s);
}

function finish(subject: Subject, sweep: Sweep, span: f32, mayBeInside: bool): i32 {
  flight.spent = larger(span, 0);
  if (!mayBeInside && nearby.movers == 0) return BOUNCES;
  poseMovers();
  for (let round = 0; round < MOST_ESCAPES && leaveSolids(); round++) gatherNearby(subject, sweep, 0);
  return BOUNCES;
}

/** Moves `flight` on to the end of the step, or of its life, and gives its fate. */
export function travel(subject: Subject, motion: Motion, sweep: Sweep): i32 {
  const drag = motion.drag;
  const span = smaller(subject.timeLeft, motion.life - motion.age);
  // Where the layer's own clearances are from.
  const middle = along(positionOf(subject), velocityOf(subject), motion.dt * 0.5);
  const free = along(accelerationOf(motion), flight.frameVelocity, -drag);
  const isStuck = sweep.hold != 0;
  flight.lead = sweep.lead;
  flight.energy = sweep.energy;
  clearSupports();
  gatherNearby(subject, sweep, 2 * reachOf(free, subject.timeLeft) + (isStuck ? gripOf(subject) : 0));
  const holder = isStuck ? findHolder(subject) : NO_COLLIDER;
  if (holder) return ride(holder, subject, sweep, middle, span);

  let hasSlid = false;
  for (let contact = 0; contact < MAX_CONTACTS; contact++) {
    const left = span - flight.spent;
    if (!(left > 1e-9)) return finish(subject, sweep, span, hasSlid);
    // Only a gain of speed in a hit, or a push out of a solid, takes it further than it could first reach.
    if (contact > 0 && !isGathered(reachOf(free, left))) {
      gatherNearby(subject, sweep, 2 * reachOf(free, left));
      clearSupports();
    }
    hasSlid = isSupported();
    takeLeg(free, drag, left, middle);
    const wasLifted = flight.lift > 0;
    flight.lift = 0;
    if (!leg.met) {
      if (leg.seconds == left) return finish(subject, sweep, span, hasSlid);
      continue;
    }
    flight.facet = leg.facet;
    const met = wasLifted ? faceInstead(leg.met) : crossSeam(leg.met);
    if (!met) continue;
    const fate = respond(met, subject, sweep, free, leg.bend);
    if (fate == STICKS) return ride(met, subject, sweep, middle, span);
    if (fate != BOUNCES) return fate;
  }
  const carried = leg.met ? surfaceShift(leg.met, flight.position, span - flight.spent) : splat(0);
  flight.facet = leg.facet;
  displace(carried, leg.met);
  return finish(subject, sweep, span, true);
}
