// One particle's way through a step among colliders.
import { firstContact, NO_CONTACT, ontoSurface, pathPoint, probe } from "./contact";
import { positionOf, pullOf, velocityOf } from "./fields";
import { colliderAt, flight } from "./flight";
import { respond } from "./hit";
import { BOUNCES, BOX, Collider, Motion, Subject } from "./layout";
import { sub } from "./ops/arithmetic";
import { curvatureIn, timeFor, wayIn } from "./parabola";
import { firstLane, smaller, splat } from "./simd";
import { clearSupports, followSupports, isSupport, isSupported, lifted, slidingPull } from "./supports";
import { along, sumOfSizes, times, wOf } from "./vector";

/** After this many contacts in one step, a particle waits at the last one for the next step. */
const MAX_CONTACTS = 32;

/** Following one curved support can press a particle into another collider. */
function leaveSolids(colliders: usize, count: i32): void {
  for (let index = 0; index < count; index++) {
    const collider = colliderAt(colliders, index);
    if (collider.response != BOUNCES) continue;
    const probed = probe(collider, flight.position);
    if (wOf(probed) < 0) flight.position = ontoSurface(collider, flight.position, probed);
  }
}

/** Moves `flight` on to the end of the step, or of its life, and gives its fate. */
export function travel(subject: Subject, motion: Motion, colliders: usize): i32 {
  const count = motion.colliderCount;
  const pull = pullOf(motion);
  const drag = motion.drag;
  const span = smaller(motion.dt, motion.life - motion.age);
  const middle = along(positionOf(subject), velocityOf(subject), motion.dt * 0.5);
  flight.energy = motion.energy;
  clearSupports();

  for (let contact = 0; contact < MAX_CONTACTS; contact++) {
    const left = span - flight.spent;
    if (!(left > 1e-9)) break;
    const curvature = firstLane(curvatureIn(splat(left), splat(drag)));
    let s = firstLane(wayIn(splat(left), splat(drag)));
    const acceleration = isSupported() ? slidingPull(pull, drag, s) : pull;
    const bend = times(acceleration, curvature);

    const reach =
      sumOfSizes(sub(flight.position, middle)) + (sumOfSizes(flight.velocity) + sumOfSizes(bend) * s) * s;
    let met: Collider | null = null;
    for (let index = 0; index < count; index++) {
      const collider = colliderAt(colliders, index);
      if (collider.clearance > reach || isSupport(collider)) continue;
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
      followSupports(pull, s, curvature * s * s);
      if (!met) leaveSolids(colliders, count);
    }
    if (!met) break;
    flight.spent += smaller(firstLane(timeFor(splat(s), splat(drag))), left);
    const fate = respond(met, subject, motion, pull, bend);
    if (fate != BOUNCES) return fate;
  }
  return BOUNCES;
}
