// One particle's way through a step among colliders.
import { positionOf, pullOf, rideOf, velocityOf } from "./fields";
import {
  firstContact,
  gentleSpeed,
  isConvex,
  NO_CONTACT,
  normalOf,
  ontoSurface,
  pathPoint,
  probe,
  skinOf,
} from "./contact";
import { isWanted, raise } from "./events";
import { flight } from "./flight";
import {
  BOUNCES,
  BOX,
  COLLECT,
  COLLECTED,
  Collider,
  COLLISION,
  DIES,
  Motion,
  STICKS,
  Subject,
} from "./layout";
import { add, sub } from "./ops/arithmetic";
import { coastFactor, pushFactor } from "./ops/integrate";
import { hashOne } from "./ops/random";
import { firstLane, larger, smaller, splat } from "./simd";
import { world } from "./state";
import {
  addSupport,
  clearSupports,
  constrain,
  followSupports,
  isSupport,
  isSupported,
  lifted,
  slidingPull,
} from "./supports";
import { countCollected } from "./team";
import { along, dot, lengthOf, sumOfSizes, times, wOf } from "./vector";

/** After this many contacts in one step, a particle waits at the last one for the next step. */
const MAX_CONTACTS = 32;

function colliderAt(colliders: usize, index: i32): Collider {
  return changetype<Collider>(colliders + index * offsetof<Collider>());
}

/** The time in which drag lets a unit speed cover s. */
function timeFor(s: f32, drag: f32): f32 {
  const z = drag * s;
  if (z < 0.02) return s * (1 + z * (0.5 + z * (<f32>(1.0 / 3) + z * 0.25)));
  return z < 1 ? -Mathf.log1p(-z) / drag : Infinity;
}

/** Coulomb friction takes at most `friction` times the impulse along the normal from the speed across it. */
function rebound(collider: Collider, normal: v128, impact: f32, outward: f32): v128 {
  const across = along(flight.velocity, normal, impact);
  const grip = collider.friction * larger(impact + outward, 0);
  const kept: f32 = grip > 0 ? larger(1 - grip / lengthOf(across), 0) : 1;
  return along(times(across, kept), normal, outward);
}

function announce(kind: i32, subject: Subject, motion: Motion, key: u32, incoming: v128): void {
  if (!isWanted(kind, subject)) return;
  const ride = rideOf(motion);
  const position = along(flight.position, ride, flight.spent - motion.dt - world.later);
  raise(
    kind,
    subject,
    key,
    position,
    add(incoming, ride),
    add(flight.velocity, ride),
    subject.timeLeft - flight.spent,
  );
}

/** Applies a contact, and gives the particle's fate. */
function respond(collider: Collider, subject: Subject, motion: Motion, pull: v128, bend: v128): i32 {
  const response = collider.response;
  const incoming = flight.velocity;
  if (response == COLLECTED) {
    countCollected(subject.owner);
    announce(COLLECT, subject, motion, subject.key, incoming);
    return COLLECTED;
  }

  const probed = probe(collider, flight.position);
  const normal = normalOf(probed);
  const impact = -dot(incoming, normal);
  // A graze along a hollow surface would hit it without end.
  const graze: f32 = isConvex(collider) ? 1e-5 : 0.015;
  const load = larger(-smaller(dot(pull, normal), dot(bend, normal) * 2), 0);
  const gentle = gentleSpeed(load, skinOf(collider, flight.position)) + graze * sumOfSizes(incoming);
  flight.position = ontoSurface(collider, flight.position, probed);
  if (impact >= -gentle) {
    const outward = impact * collider.bounce;
    const rests = outward <= gentle;
    flight.velocity = rebound(collider, normal, impact, rests ? 0 : outward);
    if (rests) {
      addSupport(collider, normal);
      flight.velocity = constrain(flight.velocity);
    } else clearSupports();
  }
  if (response == BOUNCES && impact <= gentle) return BOUNCES;

  flight.energy -= collider.energyLoss;
  flight.hitKey = hashOne(flight.hitKey, 1);
  if (larger(impact, 0) >= collider.minImpact) {
    announce(COLLISION, subject, motion, flight.hitKey, incoming);
  }
  if (response == DIES) flight.velocity = incoming;
  if (response == STICKS) flight.velocity = splat(0);
  return flight.energy < motion.minEnergy ? DIES : response;
}

/** Following one curved support can press a particle into another collider. */
function leaveSolids(colliders: usize, count: i32): void {
  for (let index = 0; index < count; index++) {
    const collider = colliderAt(colliders, index);
    if (collider.response != BOUNCES) continue;
    const probed = probe(collider, flight.position);
    if (wOf(probed) < 0) flight.position = ontoSurface(collider, flight.position, probed);
  }
}

/** Moves `flight` from the subject's state to the end of the step, or of its life, and gives its fate. */
export function travel(subject: Subject, motion: Motion, colliders: usize): i32 {
  const count = motion.colliderCount;
  const pull = pullOf(motion);
  const drag = motion.drag;
  const span = smaller(motion.dt, motion.life - motion.age);
  flight.position = positionOf(subject);
  flight.velocity = velocityOf(subject);
  flight.spent = 0;
  clearSupports();
  const middle = along(flight.position, flight.velocity, motion.dt * 0.5);

  for (let contact = 0; contact < MAX_CONTACTS; contact++) {
    const left = span - flight.spent;
    if (!(left > 1e-9)) break;
    const z = drag * left;
    const push: f32 =
      z < 0.02 ? 0.5 - z * (<f32>(1.0 / 6) - z * <f32>(1.0 / 24)) : firstLane(pushFactor(splat(z)));
    const coast: f32 = z < 0.02 ? 1 - z * push : firstLane(coastFactor(splat(z), splat(push)));
    const curvature = push / (coast * coast);
    let s = left * coast;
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
    flight.spent += smaller(timeFor(s, drag), left);
    const fate = respond(met, subject, motion, pull, bend);
    if (fate != BOUNCES) return fate;
  }
  return BOUNCES;
}
