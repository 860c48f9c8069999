import { flight } from "../flight";
import { DIES, FLUSH, Motion, Subject } from "../layout";
import { focus } from "../list";
import { current, Cursor, Either, InOut, Lanes, List, Output, Setting } from "../operands";
import { splat, write } from "../simd";
import { travel } from "../travel";
import { xOf, yOf, zOf } from "../vector";
import { add, below, least, magnitude, mul, sub } from "./arithmetic";
import { integrate } from "./integrate";

// A step's path lies in the triangle of its start, its end and its middle, `start + v·dt/2`.

/**
 * Takes away the `clearance` of the paths that may meet a plane, given their motion along its normal.
 * @unrolled
 */
export function nearPlane(
  place: Lanes,
  velocity: Lanes,
  acceleration: Either,
  clearance: Either,
  offset: Setting,
  half: Setting,
  f1: Setting,
  f2: Setting,
): v128 {
  const toEnd = add(mul(velocity, f1), mul(acceleration, f2));
  const lowest = add(place, least(least(mul(velocity, half), toEnd), splat(0)));
  // All bits set is NaN, which is not clear of anything.
  return v128.or(clearance, below(lowest, offset));
}

/** Replaces some lanes of x, y, z, vx, vy and vz, which are in the spare vectors, by what `travel` finds. */
function sweepLanes(
  at: usize,
  near: i32,
  path: List,
  fate: usize,
  spent: usize,
  life: usize,
  energy: usize,
  hitKey: usize,
): void {
  for (let lanes = near; lanes != 0; lanes &= lanes - 1) {
    const offset: usize = ctz(lanes) << 2;
    if (at + offset >= current.live) return;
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
    const lane = current.spare + offset;
    store<f32>(lane, xOf(position));
    store<f32>(lane, yOf(position), 16);
    store<f32>(lane, zOf(position), 32);
    store<f32>(lane, xOf(velocity), 48);
    store<f32>(lane, yOf(velocity), 64);
    store<f32>(lane, zOf(velocity), 80);
    store<f32>(fate + offset, <f32>outcome);
    if (outcome >= DIES) store<f32>(life + offset, 0);
    store<f32>(spent + offset, flight.spent);
    store<f32>(energy + offset, flight.energy);
    store<u32>(hitKey + offset, flight.hitKey);
  }
}

function sumOfSizes(x: v128, y: v128, z: v128): v128 {
  return add(add(magnitude(x), magnitude(y)), magnitude(z));
}

/**
 * Integrates, but takes the step contact by contact where its middle is within reach of a collider.
 * `path` is a `Subject` at the start of the step, its `Motion`, and the colliders.
 * Where it sets a `fate`, `spent` is the time until then; a particle that ends gets a `life` of 0.
 */
export function sweep(
  at: Cursor,
  nextX: Output,
  nextY: Output,
  nextZ: Output,
  nextVx: Output,
  nextVy: Output,
  nextVz: Output,
  fate: InOut,
  spent: Output,
  life: InOut,
  energy: InOut,
  hitKey: InOut,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  vx: Lanes,
  vy: Lanes,
  vz: Lanes,
  ax: Either,
  ay: Either,
  az: Either,
  clearance: Lanes,
  keep: Setting,
  half: Setting,
  f1: Setting,
  f2: Setting,
  flush: Setting,
  path: List,
): void {
  const reach = add(mul(sumOfSizes(vx, vy, vz), half), mul(sumOfSizes(ax, ay, az), f2));
  const near = i32x4.bitmask(below(reach, clearance)) ^ 15;
  if (near == 0) {
    inline.always(integrate(nextX, nextVx, x, vx, ax, keep, f1, f2, flush));
    inline.always(integrate(nextY, nextVy, y, vy, ay, keep, f1, f2, flush));
    inline.always(integrate(nextZ, nextVz, z, vz, az, keep, f1, f2, flush));
    return;
  }
  // The results may replace columns that `path` reads, so they wait in the spare vectors.
  const spare = current.spare;
  inline.always(integrate(spare, spare + 48, x, vx, ax, keep, f1, f2, flush));
  inline.always(integrate(spare + 16, spare + 64, y, vy, ay, keep, f1, f2, flush));
  inline.always(integrate(spare + 32, spare + 80, z, vz, az, keep, f1, f2, flush));
  sweepLanes(at, near, path, fate, spent, life, energy, hitKey);
  write(nextX, v128.load(spare));
  write(nextY, v128.load(spare, 16));
  write(nextZ, v128.load(spare, 32));
  write(nextVx, v128.load(spare, 48));
  write(nextVy, v128.load(spare, 64));
  write(nextVz, v128.load(spare, 80));
}
