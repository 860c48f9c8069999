import { flight } from "../flight";
import { Motion, Subject } from "../layout";
import { current, Cursor, InOut, lane, Lanes, List, liveLanes, Output } from "../operands";
import { splat, squared3, write } from "../simd";
import { travel } from "../travel";
import { xOf, yOf, zOf } from "../vector";
import { most, root, sub } from "./arithmetic";
import { withoutTiny } from "./integrate";

/**
 * A step's path lies in the triangle of its start, its end and `start + v·f1/2`, the middle.
 * This is the radius about the middle that holds it.
 */
export function reach(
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
  return root(
    most(squared3(sub(x0, x), sub(y0, y), sub(z0, z)), squared3(sub(x1, x), sub(y1, y), sub(z1, z))),
  );
}

/**
 * Takes the step again, contact by contact, for the particles that came near a collider.
 * `spent` is the time until a particle's end, and is set only where `fate` is.
 */
export function sweep(
  at: Cursor,
  fate: Output,
  spent: Output,
  x: InOut,
  y: InOut,
  z: InOut,
  vx: InOut,
  vy: InOut,
  vz: InOut,
  energy: InOut,
  hitKey: InOut,
  near: Lanes,
  start: List,
  motion: List,
  colliders: List,
): void {
  write(fate, splat(0));
  if (!v128.any_true(near)) return;
  for (let lanes = liveLanes(near, at); lanes != 0; lanes &= lanes - 1) {
    const offset: usize = ctz(lanes) << 2;
    current.particle = at + offset;
    if (lane(changetype<Motion>(motion).dt) <= 0) continue;
    flight.energy = load<f32>(energy + offset);
    flight.hitKey = load<u32>(hitKey + offset);
    const outcome = travel(changetype<Subject>(start), changetype<Motion>(motion), colliders);
    const velocity = withoutTiny(flight.velocity);
    store<f32>(fate + offset, <f32>outcome);
    store<f32>(spent + offset, flight.spent);
    store<f32>(x + offset, xOf(flight.position));
    store<f32>(y + offset, yOf(flight.position));
    store<f32>(z + offset, zOf(flight.position));
    store<f32>(vx + offset, xOf(velocity));
    store<f32>(vy + offset, yOf(velocity));
    store<f32>(vz + offset, zOf(velocity));
    store<f32>(energy + offset, flight.energy);
    store<u32>(hitKey + offset, flight.hitKey);
  }
}
