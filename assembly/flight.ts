import { Collider, Motion, Subject } from "./layout";
import { vector, xOf, yOf, zOf } from "./vector";

// A path is a `Subject` at the start of its step, then its `Motion`, then its colliders.
export const MOTION = offsetof<Subject>();
export const COLLIDERS = MOTION + offsetof<Motion>();

/** The particle that is being swept. These are globals, which threads do not share. */
export class flight {
  static position: v128 = f32x4.splat(0);
  static velocity: v128 = f32x4.splat(0);
  static energy: f32 = 0;
  /** Changes at each hit, so that each starts different children. */
  static hitKey: u32 = 0;
  /** Seconds since the start of the step. */
  static spent: f32 = 0;
}

/** Four particles on their way through a step. */
@unmanaged
export class Flights {
  x: v128;
  y: v128;
  z: v128;
  vx: v128;
  vy: v128;
  vz: v128;
  spent: v128;
}

/** Makes one of the four, by its offset in a vector, the particle in `flight`. */
export function takeUp(flights: Flights, lane: usize): void {
  const at = changetype<usize>(flights) + lane;
  flight.position = vector(load<f32>(at), load<f32>(at, 16), load<f32>(at, 32));
  flight.velocity = vector(load<f32>(at, 48), load<f32>(at, 64), load<f32>(at, 80));
  flight.spent = load<f32>(at, offsetof<Flights>("spent"));
}

/** Stores the particle in `flight` as one of the four, by its offset in a vector. */
export function putDown(flights: Flights, lane: usize): void {
  const at = changetype<usize>(flights) + lane;
  store<f32>(at, xOf(flight.position));
  store<f32>(at, yOf(flight.position), 16);
  store<f32>(at, zOf(flight.position), 32);
  store<f32>(at, xOf(flight.velocity), 48);
  store<f32>(at, yOf(flight.velocity), 64);
  store<f32>(at, zOf(flight.velocity), 80);
}

export function colliderAt(colliders: usize, index: i32): Collider {
  return changetype<Collider>(colliders + index * offsetof<Collider>());
}
