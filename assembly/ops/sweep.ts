// A step among colliders. Two tests clear nearly all particles, and those are integrated as if there were none.
// `sweep` takes the others through their contacts beforehand, and `amend` puts in what it has found.
// A step's path lies in the triangle of its start, its end and its middle, `start + v·dt/2`.
import { COLLIDERS, flight, Flights, MOTION, putDown, takeUp } from "../flight";
import { hop } from "../hop";
import { DIES, FLUSH, Motion, Subject } from "../layout";
import { focus } from "../list";
import {
  Column,
  current,
  Either,
  Immediate,
  InOut,
  Lanes,
  List,
  Output,
  Setting,
  Verdict,
} from "../operands";
import { sizes3, splat, write } from "../simd";
import { travel } from "../travel";
import { add, atMost, below, least, mul, sub } from "./arithmetic";
import { listedAt, listFailed } from "./verdicts";

/**
 * Given the motion along the plane's normal.
 * @unrolled
 */
export function missesPlane(
  place: Lanes,
  velocity: Lanes,
  acceleration: Either,
  offset: Setting,
  half: Setting,
  f1: Setting,
  f2: Setting,
): Verdict {
  const toEnd = add(mul(velocity, f1), mul(acceleration, f2));
  return atMost(offset, add(place, least(least(mul(velocity, half), toEnd), splat(0))));
}

/**
 * `clearance` is the distance from the middle to the nearest collider that is no plane.
 * @unrolled
 */
export function missesSolids(
  clearance: Lanes,
  vx: Lanes,
  vy: Lanes,
  vz: Lanes,
  ax: Either,
  ay: Either,
  az: Either,
  half: Setting,
  f2: Setting,
): Verdict {
  return below(add(mul(sizes3(vx, vy, vz), half), mul(sizes3(ax, ay, az), f2)), clearance);
}

function storeAxis(position: usize, velocity: usize, x: v128, v: v128): void {
  const flushed = sub(add(v, splat(FLUSH)), splat(FLUSH));
  // A velocity that has overflowed makes the position NaN, for which the particle is removed.
  write(position, sub(x, sub(flushed, flushed)));
  write(velocity, flushed);
}

/**
 * `path` is a `Subject` at the start of the step, its `Motion`, and the colliders. `swept` gets the number of the
 * particles that have not been cleared and their list, and the next six their ends, in that order.
 * Where it sets a `fate`, `spent` is the time until then; a particle that ends gets a `life` of 0.
 */
export function sweep(
  swept: Output,
  endX: Output,
  endY: Output,
  endZ: Output,
  endVx: Output,
  endVy: Output,
  endVz: Output,
  fate: InOut,
  spent: Output,
  life: InOut,
  energy: InOut,
  hitKey: InOut,
  cleared: Column,
  isHeard: Immediate,
  path: List,
): void {
  const list = swept + 4;
  const count = listFailed(cleared, (<i32>current.live) >> 2, list);
  store<i32>(swept, count);
  // The last group is filled up with the chunk's first particle.
  store<u64>(list + (count << 1), 0);
  const flights = changetype<Flights>(current.spare);
  // Events are raised in the order of their particles, which then go one at a time.
  const width = isHeard ? 1 : 4;
  for (let index = 0; index < count; index += width) {
    const first = listedAt(list, index);
    if (isHeard) flight.hitKey = load<u32>(hitKey + first);
    const arrived = hop(flights, path, list + (index << 1), isHeard != 0);
    if (isHeard) store<u32>(hitKey + first, flight.hitKey);
    for (let left = ~arrived & ((1 << min(width, count - index)) - 1); left != 0; left &= left - 1) {
      const lane = ctz(left);
      const at = listedAt(list, index + lane);
      const values = focus(path, at);
      takeUp(flights, lane << 2);
      flight.hitKey = load<u32>(hitKey + at);
      const outcome = travel(
        changetype<Subject>(values),
        changetype<Motion>(values + MOTION),
        values + COLLIDERS,
      );
      putDown(flights, lane << 2);
      store<f32>(fate + at, <f32>outcome);
      if (outcome >= DIES) store<f32>(life + at, 0);
      store<f32>(spent + at, flight.spent);
      store<f32>(energy + at, flight.energy);
      store<u32>(hitKey + at, flight.hitKey);
    }
    const at: usize = index << 2;
    storeAxis(endX + at, endVx + at, flights.x, flights.vx);
    storeAxis(endY + at, endVy + at, flights.y, flights.vy);
    storeAxis(endZ + at, endVz + at, flights.z, flights.vz);
  }
}

/** Replaces one axis of the particles in `swept` by their ends. */
export function amend(swept: Column, endX: Column, endV: Column, x: InOut, v: InOut): void {
  for (let index = 0, count = load<i32>(swept); index < count; index++) {
    const at = listedAt(swept + 4, index);
    store<u32>(x + at, load<u32>(endX + (index << 2)));
    store<u32>(v + at, load<u32>(endV + (index << 2)));
  }
}
