// Particles that are stuck. One keeps no link to its collider, but only a `hold`: the stamp that the colliders had
// when it was last found on a sticky one that stood still. The stamp changes whenever a collider comes, goes or moves,
// and only then is the particle swept again, to ride along or to fall.
import { Collider, STICKS, Subject, Sweep } from "../layout";
import { add } from "../ops/arithmetic";
import { splat } from "../simd";
import { sumOfSizes, times, wOf } from "../vector";
import { current } from "../vm/operands";
import { firstPart, nextPart, probe, skinOf } from "./contact";
import { NO_COLLIDER, settleOn } from "./displace";
import { flight } from "./flight";
import { respond } from "./hit";
import { surfaceShift, surfaceVelocity } from "./mover";
import { gatherNearby, isGathered, nearby, nearbyAt, poseMovers } from "./nearby";
import { leg, searchLeg } from "./search";

/** Stamps are from 1 up to 2, so this hold matches none. */
const RIDING: f32 = 3;
/** A particle is on a surface within this distance, in its emitter's units. A shift of the origin rounds by far more than a skin. */
const GRIP: f32 = 0.01;

export function gripOf(subject: Subject): f32 {
  return current.pool.isLocal ? GRIP : GRIP * subject.owner.scale;
}

/** The sticky collider that the particle is on, with its part in `flight.facet`, if there is one. */
export function findHolder(subject: Subject): Collider {
  const position = flight.position;
  const grip = gripOf(subject);
  let holder = NO_COLLIDER;
  let facet: usize = 0;
  let least: f32 = Infinity;
  for (let index = 0; index < nearby.count; index++) {
    const collider = nearbyAt(index);
    if (collider.response != STICKS) continue;
    for (
      let more = firstPart(collider, position, position, grip);
      more;
      more = flight.facet != 0 && nextPart()
    ) {
      const distance = abs(wOf(probe(collider, position)));
      if (distance >= least || distance > grip + 16 * skinOf(collider, position)) continue;
      least = distance;
      holder = collider;
      facet = flight.facet;
    }
  }
  flight.facet = facet;
  return holder;
}

/** Carries the particle on its holder until `span` seconds of its step are spent, and gives its fate. */
export function ride(holder: Collider, subject: Subject, sweep: Sweep, middle: v128, span: f32): i32 {
  const left = span - flight.spent;
  const shift = surfaceShift(holder, flight.position, left);
  if (!isGathered(sumOfSizes(shift))) {
    gatherNearby(subject, sweep, 2 * sumOfSizes(shift) + gripOf(subject));
    holder = findHolder(subject);
    if (!holder) return STICKS;
  }
  const facet = flight.facet;
  if (left > 1e-9) {
    flight.velocity = leg.velocity = times(shift, 1 / left);
    leg.bend = splat(0);
    leg.drag = 0;
    leg.s = leg.seconds = left;
    searchLeg(middle, true);
    flight.position = leg.met ? leg.end : add(flight.position, shift);
    flight.spent += leg.seconds;
    poseMovers();
    flight.facet = leg.facet;
    if (leg.met) return respond(leg.met, subject, sweep, splat(0), splat(0));
  }
  flight.facet = facet;
  const probed = probe(holder, flight.position);
  if (abs(wOf(probed)) > 2 * skinOf(holder, flight.position) || (holder.isMoving && wOf(probed) < 0))
    settleOn(holder, probed);
  flight.velocity = surfaceVelocity(holder, flight.position);
  return STICKS;
}

/** One that has a velocity is swept once more, which takes that away when its holder stops. */
export function holdAfterRide(sweep: Sweep): f32 {
  return sumOfSizes(add(flight.velocity, flight.frameVelocity)) > 0 ? RIDING : sweep.stamp;
}
