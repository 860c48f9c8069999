// One particle's way through a step among colliders.
import {
  firstContact,
  isConvex,
  NO_CONTACT,
  normalOf,
  ontoSurface,
  pathPoint,
  probe,
  SHORTEST_RISE,
} from "./contact";
import { raise } from "./events";
import { flight } from "./flight";
import {
  BOUNCES,
  COLLECT,
  COLLECTED,
  Collider,
  COLLISION,
  DIES,
  Emitter,
  Motion,
  STICKS,
  Subject,
} from "./layout";
import { lane, laneBits, laneVector } from "./operands";
import { coastFactor, pushFactor } from "./ops/integrate";
import { hashOne } from "./ops/random";
import { firstLane, splat } from "./simd";
import {
  addSupport,
  clearSupports,
  constrain,
  followSupports,
  isSupport,
  isSupported,
  slidingPull,
} from "./supports";
import { along, dot, lengthOf, times, wOf } from "./vector";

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
  const grip = lane(collider.friction) * max<f32>(impact + outward, 0);
  const kept: f32 = grip > 0 ? max<f32>(1 - grip / lengthOf(across), 0) : 1;
  return along(times(across, kept), normal, outward);
}

/** Applies a contact, and gives the particle's fate. */
function respond(collider: Collider, subject: Subject, motion: Motion, pull: v128): i32 {
  const response = <i32>laneBits(collider.response);
  const incoming = flight.velocity;
  const timeLeft = lane(subject.timeLeft) - flight.spent;
  if (response == COLLECTED) {
    changetype<Emitter>(laneBits(subject.owner)).collected += 1;
    raise(COLLECT, subject, laneBits(subject.key), flight.position, incoming, incoming, timeLeft);
    return COLLECTED;
  }

  const probed = probe(collider, flight.position);
  const normal = normalOf(probed);
  const impact = -dot(incoming, normal);
  // A graze along a hollow surface would hit it without end.
  const graze: f32 = isConvex(collider) ? 1e-5 : 0.02;
  const gentle = max<f32>(-dot(pull, normal), 0) * SHORTEST_RISE + graze * lengthOf(incoming);
  flight.position = ontoSurface(collider, flight.position, probed);
  if (impact >= -gentle) {
    const outward = impact * lane(collider.bounce);
    const rests = outward <= gentle;
    flight.velocity = rebound(collider, normal, impact, rests ? 0 : outward);
    if (rests) {
      addSupport(collider, normal);
      flight.velocity = constrain(flight.velocity);
    } else clearSupports();
  }
  if (response == BOUNCES && impact <= gentle) return BOUNCES;

  flight.energy -= lane(collider.energyLoss);
  flight.hitKey = hashOne(flight.hitKey, 1);
  if (max<f32>(impact, 0) >= lane(collider.minImpact)) {
    raise(COLLISION, subject, flight.hitKey, flight.position, incoming, flight.velocity, timeLeft);
  }
  if (response == DIES) flight.velocity = incoming;
  if (response == STICKS) flight.velocity = splat(0);
  return flight.energy < lane(motion.minEnergy) ? DIES : response;
}

/** Following one curved support can press a particle into another collider. */
function leaveSolids(colliders: usize, count: i32): void {
  for (let index = 0; index < count; index++) {
    const collider = colliderAt(colliders, index);
    if (<i32>laneBits(collider.response) != BOUNCES) continue;
    const probed = probe(collider, flight.position);
    if (wOf(probed) < 0) flight.position = ontoSurface(collider, flight.position, probed);
  }
}

/** Moves `flight` from the subject's state to the end of the step, or of its life, and gives its fate. */
export function travel(subject: Subject, motion: Motion, colliders: usize): i32 {
  const count = <i32>laneBits(motion.colliderCount);
  const pull = laneVector(motion.ax, motion.ay, motion.az);
  const drag = lane(motion.drag);
  const span = min(lane(motion.dt), lane(motion.life) - lane(motion.age));
  flight.position = laneVector(subject.x, subject.y, subject.z);
  flight.velocity = laneVector(subject.vx, subject.vy, subject.vz);
  flight.spent = 0;
  clearSupports();

  for (let contact = 0; contact < MAX_CONTACTS; contact++) {
    const left = span - flight.spent;
    if (!(left > 1e-9)) break;
    const z = splat(drag * left);
    const push = pushFactor(z);
    const coast = firstLane(coastFactor(z, push));
    const curvature = firstLane(push) / (coast * coast);
    let s = left * coast;
    const acceleration = isSupported() ? slidingPull(pull, drag, s) : pull;
    const bend = times(acceleration, curvature);

    let met: Collider | null = null;
    for (let index = 0; index < count; index++) {
      const collider = colliderAt(colliders, index);
      if (isSupport(collider)) continue;
      const at = firstContact(collider, flight.position, flight.velocity, bend, s);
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
    flight.spent += min(timeFor(s, drag), left);
    const fate = respond(met, subject, motion, pull);
    if (fate != BOUNCES) return fate;
  }
  return BOUNCES;
}
