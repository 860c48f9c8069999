// What a contact does to the particle in flight.
import { isConvex, normalOf, probe, skinOf } from "./contact";
import { settleOn } from "./displace";
import { moverOf, surfaceVelocity } from "./mover";
import { countCollected, isWanted, raise } from "../step/events";
import { flight } from "./flight";
import { BOUNCES, COLLECT, COLLECTED, Collider, COLLISION, DIES, STICKS, Subject, Sweep } from "../layout";
import { add, sub } from "../ops/arithmetic";
import { hashOne } from "../ops/random";
import { gentleSpeed } from "./parabola";
import { firstLane, larger, smaller, splat } from "../simd";
import { addSupport, clearSupports, constrainVelocity } from "./supports";
import { along, dot, lengthOf, sumOfSizes, times } from "../vector";

/** A hit slower than this share of the particle's speed is no hit. */
export const GRAZE: f32 = 1e-5;

/** Coulomb friction takes at most `friction` times the impulse along the normal from the speed across it. */
function rebound(collider: Collider, incoming: v128, normal: v128, impact: f32, outward: f32): v128 {
  let across = along(incoming, normal, impact);
  const grip = collider.friction * (impact + outward);
  if (grip > 0) across = times(across, larger(1 - grip / lengthOf(across), 0));
  return along(across, normal, outward);
}

function announce(kind: i32, subject: Subject, sweep: Sweep, key: u32, incoming: v128, normal: v128): void {
  const frame = flight.frameVelocity;
  const position = along(flight.position, frame, flight.spent - sweep.lead);
  const timeLeft = subject.timeLeft - flight.spent;
  raise(
    kind,
    subject,
    flight.lane,
    key,
    position,
    add(incoming, frame),
    add(flight.velocity, frame),
    normal,
    timeLeft,
  );
}

export function announceHit(
  minImpact: f32,
  subject: Subject,
  sweep: Sweep,
  impact: f32,
  incoming: v128,
  normal: v128,
): void {
  flight.hitKey = hashOne(flight.hitKey, 1);
  if (larger(impact, 0) >= minImpact) announce(COLLISION, subject, sweep, flight.hitKey, incoming, normal);
}

/** Applies a contact, and gives the particle's fate. */
export function respond(
  collider: Collider,
  subject: Subject,
  sweep: Sweep,
  acceleration: v128,
  bend: v128,
): i32 {
  const response = collider.response;
  const incoming = flight.velocity;
  if (response == COLLECTED) {
    countCollected(subject.owner);
    if (isWanted(COLLECT, subject.owner)) announce(COLLECT, subject, sweep, subject.key, incoming, splat(0));
    return COLLECTED;
  }

  const probed = probe(collider, flight.position);
  const normal = normalOf(probed);
  const carried = surfaceVelocity(collider, flight.position);
  const relative = sub(incoming, carried);
  const impact = -dot(relative, normal);
  if (collider.isMoving) bend = moverOf(collider).bend;
  // A graze along a hollow surface would hit it without end.
  const graze: f32 = isConvex(collider) ? GRAZE : 0.015;
  const load = larger(-smaller(dot(acceleration, normal), dot(bend, normal) * 2), 0);
  const skin = skinOf(collider, flight.position);
  const gentle =
    firstLane(gentleSpeed(splat(load), splat(skin))) +
    graze * sumOfSizes(relative) +
    GRAZE * sumOfSizes(carried);
  settleOn(collider, probed);
  if (impact >= -gentle) {
    const outward = impact * collider.bounce;
    const rests = outward <= gentle;
    flight.velocity = add(rebound(collider, relative, normal, impact, rests ? 0 : outward), carried);
    if (rests) {
      addSupport(collider, normal);
      constrainVelocity();
    } else clearSupports();
  }
  if (response == BOUNCES && impact <= gentle) return BOUNCES;

  flight.energy -= collider.energyLoss;
  if (isWanted(COLLISION, subject.owner))
    announceHit(collider.minImpact, subject, sweep, impact, incoming, normal);
  if (response == DIES) flight.velocity = incoming;
  if (response == STICKS) flight.velocity = carried;
  if (response != DIES && !(flight.energy < sweep.minEnergy)) return response;
  flight.fatalNormal = normal;
  return DIES;
}
