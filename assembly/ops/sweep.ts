import { flight } from "../flight";
import { DIES, FLUSH, Motion, Subject } from "../layout";
import { focus } from "../list";
import { Cursor, InOut, Lanes, List, liveLanes, Output, Setting } from "../operands";
import { splat, squared3 } from "../simd";
import { travel } from "../travel";
import { xOf, yOf, zOf } from "../vector";
import { add, below, either, least, magnitude, most, mul, sub } from "./arithmetic";

// A step's path lies in the triangle of its start, its end and its middle, `start + v·dt/2`.

/** The square of the radius about the middle that holds the path. */
export function reachSquared(
  x0: Lanes,
  y0: Lanes,
  z0: Lanes,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  x1: Lanes,
  y1: Lanes,
  z1: Lanes,
): v128 {
  return most(squared3(sub(x0, x), sub(y0, y), sub(z0, z)), squared3(sub(x1, x), sub(y1, y), sub(z1, z)));
}

/**
 * Adds to `near` the paths that may meet a shape at this distance from their middle.
 * @unrolled
 */
export function nearShape(distance: Lanes, reach2: Lanes, near: Lanes): v128 {
  return either(near, f32x4.le(mul(distance, magnitude(distance)), reach2));
}

/**
 * Adds to `near` the paths that may meet a plane, given their three points and its place along its normal.
 * @unrolled
 */
export function nearPlane(start: Lanes, middle: Lanes, end: Lanes, offset: Setting, near: Setting): v128 {
  return either(near, below(least(least(start, middle), end), offset));
}

/**
 * Takes the step again, contact by contact, for the particles that came near a collider.
 * `path` is a `Subject` at the start of the step, its `Motion`, and the colliders.
 * Where it sets a `fate`, `spent` is the time until then; a particle that ends gets a `life` of 0.
 */
export function sweep(
  at: Cursor,
  fate: InOut,
  spent: Output,
  x: InOut,
  y: InOut,
  z: InOut,
  vx: InOut,
  vy: InOut,
  vz: InOut,
  life: InOut,
  energy: InOut,
  hitKey: InOut,
  near: Lanes,
  path: List,
): void {
  if (i32x4.bitmask(near) == 0) return;
  for (let lanes = liveLanes(near, at); lanes != 0; lanes &= lanes - 1) {
    const offset: usize = ctz(lanes) << 2;
    const values = focus(path, at + offset);
    const motion = changetype<Motion>(values + offsetof<Subject>());
    if (motion.dt <= 0) continue;
    flight.energy = load<f32>(energy + offset);
    flight.hitKey = load<u32>(hitKey + offset);
    const outcome = travel(
      changetype<Subject>(values),
      motion,
      changetype<usize>(motion) + offsetof<Motion>(),
    );
    const velocity = sub(add(flight.velocity, splat(FLUSH)), splat(FLUSH));
    // A velocity that has overflowed makes the position NaN, for which the particle is removed.
    const position = sub(flight.position, sub(velocity, velocity));
    store<f32>(fate + offset, <f32>outcome);
    if (outcome >= DIES) store<f32>(life + offset, 0);
    store<f32>(spent + offset, flight.spent);
    store<f32>(x + offset, xOf(position));
    store<f32>(y + offset, yOf(position));
    store<f32>(z + offset, zOf(position));
    store<f32>(vx + offset, xOf(velocity));
    store<f32>(vy + offset, yOf(velocity));
    store<f32>(vz + offset, zOf(velocity));
    store<f32>(energy + offset, flight.energy);
    store<u32>(hitKey + offset, flight.hitKey);
  }
}
