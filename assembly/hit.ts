// What a contact does to the particle in flight.
import { isConvex, normalOf, ontoSurface, probe, skinOf } from "./contact";
import { isWanted, raise } from "./events";
import { rideOf } from "./fields";
import { flight } from "./flight";
import { BOUNCES, COLLECT, COLLECTED, Collider, COLLISION, DIES, Motion, STICKS, Subject } from "./layout";
import { add } from "./ops/arithmetic";
import { hashOne } from "./ops/random";
import { gentleSpeed } from "./parabola";
import { firstLane, larger, smaller, splat } from "./simd";
import { world } from "./state";
import { addSupport, clearSupports, constrain } from "./supports";
import { countCollected } from "./team";
import { along, dot, lengthOf, sumOfSizes, times } from "./vector";

/** A hit slower than this share of the particle's speed is no hit. */
export const GRAZE: f32 = 1e-5;

/** Coulomb friction takes at most `friction` times the impulse along the normal from the speed across it. */
function rebound(collider: Collider, incoming: v128, normal: v128, impact: f32, outward: f32): v128 {
  let across = along(incoming, normal, impact);
  const grip = collider.friction * (impact + outward);
  if (grip > 0) across = times(across, larger(1 - grip / lengthOf(across), 0));
  return along(across, normal, outward);
}

function announce(kind: i32, subject: Subject, motion: Motion, key: u32, incoming: v128): void {
  const ride = rideOf(motion);
  const position = along(flight.position, ride, flight.spent - subject.timeLeft - world.later);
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

export function announceHit(
  minImpact: f32,
  subject: Subject,
  motion: Motion,
  impact: f32,
  incoming: v128,
): void {
  flight.hitKey = hashOne(flight.hitKey, 1);
  if (larger(impact, 0) >= minImpact) announce(COLLISION, subject, motion, flight.hitKey, incoming);
}

/** Applies a contact, and gives the particle's fate. */
export function respond(collider: Collider, subject: Subject, motion: Motion, pull: v128, bend: v128): i32 {
  const response = collider.response;
  const incoming = flight.velocity;
  if (response == COLLECTED) {
    countCollected(subject.owner);
    if (isWanted(COLLECT, subject)) announce(COLLECT, subject, motion, subject.key, incoming);
    return COLLECTED;
  }

  const probed = probe(collider, flight.position);
  const normal = normalOf(probed);
  const impact = -dot(incoming, normal);
  // A graze along a hollow surface would hit it without end.
  const graze: f32 = isConvex(collider) ? GRAZE : 0.015;
  const load = larger(-smaller(dot(pull, normal), dot(bend, normal) * 2), 0);
  const skin = skinOf(collider, flight.position);
  const gentle = firstLane(gentleSpeed(splat(load), splat(skin))) + graze * sumOfSizes(incoming);
  flight.position = ontoSurface(collider, flight.position, probed);
  if (impact >= -gentle) {
    const outward = impact * collider.bounce;
    const rests = outward <= gentle;
    flight.velocity = rebound(collider, incoming, normal, impact, rests ? 0 : outward);
    if (rests) {
      addSupport(collider, normal);
      flight.velocity = constrain(flight.velocity);
    } else clearSupports();
  }
  if (response == BOUNCES && impact <= gentle) return BOUNCES;

  flight.energy -= collider.energyLoss;
  if (isWanted(COLLISION, subject)) announceHit(collider.minImpact, subject, motion, impact, incoming);
  if (response == DIES) flight.velocity = incoming;
  if (response == STICKS) flight.velocity = splat(0);
  return flight.energy < motion.minEnergy ? DIES : response;
}
