// Nearly all contacts are plain bounces on one plane with nothing else near. They are a problem in one dimension,
// which spares them the probes of `travel`.
import { firstRoot, gentleSpeed, pathPoint, skinOf } from "./contact";
import { isWanted } from "./events";
import { anchorOf } from "./fields";
import { colliderAt, curvatureIn, flight, timeFor, wayIn } from "./flight";
import { announceHit, GRAZE, rebound } from "./hit";
import { BOUNCES, Collider, COLLISION, Motion, PLANE, Subject } from "./layout";
import { larger, smaller } from "./simd";
import { along, dot, sumOfSizes, times } from "./vector";

const NONE = changetype<Collider>(0);
const MOST_HOPS = 8;

/** The plane that takes no more than a bounce, if no other collider is within `reach`. */
function lonePlane(colliders: usize, count: i32, position: v128, reach: f32): Collider {
  let lone = NONE;
  for (let index = 0; index < count; index++) {
    const collider = colliderAt(colliders, index);
    const isPlane = collider.shape == PLANE;
    if ((isPlane ? dot(anchorOf(collider), position) - collider.radius : collider.clearance) > reach)
      continue;
    if (lone || !isPlane || collider.response != BOUNCES || collider.energyLoss > 0 || collider.bounce > 1)
      return NONE;
    lone = collider;
  }
  return lone;
}

/** Takes `flight` as far through `span` seconds as it can. True if that is all the way. */
export function hop(subject: Subject, motion: Motion, colliders: usize, pull: v128, span: f32): bool {
  let position = flight.position;
  let velocity = flight.velocity;
  // Clearances are from the middle of the step, and bounces add no speed.
  const pace = sumOfSizes(velocity);
  const plane = lonePlane(
    colliders,
    motion.colliderCount,
    position,
    2 * (pace + sumOfSizes(pull) * motion.dt) * motion.dt,
  );
  if (!plane) return false;
  const drag = motion.drag;
  const normal = anchorOf(plane);
  const fall = dot(normal, pull);
  const skin = inline.always(skinOf(plane, position));
  const gentle = gentleSpeed(larger(-fall, 0), skin) + GRAZE * pace;
  let gap = dot(normal, position) - plane.radius;
  let rise = dot(normal, velocity);
  if (!(gap > skin)) return false;

  let left = span;
  let isHeld = false;
  for (let round = 0; round < MOST_HOPS; round++) {
    const way = inline.always(wayIn(left, drag));
    const curvature = inline.always(curvatureIn(left, drag));
    const endGap = gap + (rise + fall * curvature * way) * way;
    // Under a pull toward the plane, a path that ends clear of it was clear all along.
    const contact =
      isHeld || (endGap > 0 && fall <= 0)
        ? <f32>Infinity
        : inline.always(firstRoot(gap, rise, fall * curvature));
    const s = smaller(contact, way);
    position = pathPoint(position, velocity, times(pull, curvature), s);
    velocity = along(times(velocity, 1 - drag * s), pull, s);
    const hits = contact <= way;
    if (hits || endGap < skin) position = along(position, normal, plane.radius - dot(normal, position));
    flight.position = position;
    flight.velocity = velocity;
    if (!hits) return true;

    left -= smaller(inline.always(timeFor(s, drag)), left);
    flight.spent = span - left;
    const impact = -dot(normal, velocity);
    rise = impact * plane.bounce;
    gap = 0;
    if (rise <= gentle) {
      // A slide with friction is for `travel`, which finds this contact again.
      if (plane.friction > 0 || fall > 0) return false;
      isHeld = true;
      rise = 0;
      pull = along(pull, normal, -fall);
    }
    const incoming = velocity;
    flight.velocity = velocity = inline.always(rebound(plane, incoming, normal, impact, rise));
    if (impact > gentle && isWanted(COLLISION, subject))
      announceHit(plane, subject, motion, impact, incoming);
  }
  return false;
}
