// The first of the nearby colliders that a stretch of the particle's path meets.
import { COLLECTED, Collider, DIES, HEIGHTFIELD } from "../layout";
import { add, sub } from "../ops/arithmetic";
import { firstLane, smaller, splat } from "../simd";
import { lengthOf, sumOfSizes } from "../vector";
import { current } from "../vm/operands";
import { firstContact, firstPart, march, nextPart, NO_CONTACT, pathPoint } from "./contact";
import { NO_COLLIDER } from "./displace";
import { flight } from "./flight";
import { fitPath, moverOf, resizeAlong, rigidShift } from "./mover";
import { nearby, nearbyAt } from "./nearby";
import { timeFor } from "./parabola";
import { isSupport, slopeOf } from "./supports";

/** A search for a contact takes about as long as this many particle steps, for each collider. */
const CONTACT_WORK: f64 = 4;

/** A stretch of the path from `flight.position`, which a search cuts short at its first contact. */
export class leg {
  static velocity: v128 = f32x4.splat(0);
  static bend: v128 = f32x4.splat(0);
  static drag: f32 = 0;
  static s: f32 = 0;
  static seconds: f32 = 0;
  static end: v128 = f32x4.splat(0);
  /** What it meets there, if anything. */
  static met: Collider = changetype<Collider>(0);
  static facet: usize = 0;
}

/** `whole` is the s that the leg's `seconds` are for. */
function searchOne(collider: Collider, whole: f32): void {
  const start = flight.position;
  let velocity = leg.velocity;
  let bend = leg.bend;
  if (collider.isMoving) {
    velocity = fitPath(moverOf(collider), start, velocity, bend, whole, leg.seconds);
    bend = moverOf(collider).bend;
  }
  const bulge = lengthOf(bend) * leg.s * leg.s * 0.25;
  const end = pathPoint(start, velocity, bend, leg.s);
  for (let more = firstPart(collider, start, end, bulge); more; more = flight.facet != 0 && nextPart()) {
    let at = NO_CONTACT;
    if (!isSupport(collider)) at = firstContact(collider, start, velocity, bend, leg.s);
    else if (collider.shape == HEIGHTFIELD)
      at = march(collider, start, velocity, bend, leg.s, slopeOf(collider, 0), slopeOf(collider, 1));
    current.thread.work += CONTACT_WORK;
    if (at == NO_CONTACT || (leg.met && at == leg.s)) continue;
    leg.met = collider;
    leg.facet = flight.facet;
    leg.s = at;
    leg.end = pathPoint(start, velocity, bend, at);
  }
  if (collider.isMoving) resizeAlong(moverOf(collider), 0);
}

function removes(collider: Collider): bool {
  return collider.response == DIES || collider.response == COLLECTED;
}

/**
 * Cuts the leg short at its first contact. The layer's own clearances are from `middle`. A particle that `isStuck`
 * meets only what removes it.
 */
export function searchLeg(middle: v128, isStuck: bool): void {
  const start = flight.position;
  const reach =
    sumOfSizes(sub(start, middle)) + (sumOfSizes(leg.velocity) + sumOfSizes(leg.bend) * leg.s) * leg.s;
  leg.met = NO_COLLIDER;
  // The path that a mover sees is exact only at its ends, so movers are searched again once it is shorter.
  for (let pass = 0; pass < 2; pass++) {
    const whole = leg.s;
    for (let index = 0; index < nearby.count; index++) {
      const collider = nearbyAt(index);
      if (collider.clearance > reach || (isStuck && !removes(collider))) continue;
      if (pass == 0 || collider.isMoving) searchOne(collider, whole);
    }
    if (!leg.met || leg.s == whole) break;
    leg.seconds = smaller(firstLane(timeFor(splat(leg.s), splat(leg.drag))), leg.seconds);
    if (nearby.movers == 0 || leg.s == 0) break;
    if (pass == 0 && leg.met.isMoving) leg.met = NO_COLLIDER;
  }
  if (!leg.met) leg.end = pathPoint(start, leg.velocity, leg.bend, leg.s);
  else if (leg.met.isMoving) leg.end = add(leg.end, rigidShift(moverOf(leg.met), leg.end, leg.seconds));
}
