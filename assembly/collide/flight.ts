import { vector, xOf, yOf, zOf } from "../vector";

/** The particle that is being swept. These are globals, which threads do not share. */
export class flight {
  /** In a frame that moves with the colliders, and that coincides with the layer's space at the end of the step. */
  static position: v128 = f32x4.splat(0);
  static velocity: v128 = f32x4.splat(0);
  static frameVelocity: v128 = f32x4.splat(0);
  static energy: f32 = 0;
  /** Changes at each hit, so that each starts different children. */
  static hitKey: u32 = 0;
  /** Seconds since the start of the step. */
  static spent: f32 = 0;
  /** Seconds from the start of the step until the colliders are where their records say. */
  static lead: f32 = 0;
  /** Of the hit that has killed it. */
  static fatalNormal: v128 = f32x4.splat(0);
  /** The address of the triangle that stands for a mesh in a probe, or 0 for any other shape. */
  static facet: usize = 0;
  /** How far it has just been raised to cross a seam. */
  static lift: f32 = 0;
  /** Its offset in the chunk. */
  static lane: usize = 0;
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
  frameX: v128;
  frameY: v128;
  frameZ: v128;
  spent: v128;
  /** Seconds of the step after the particle's life has ended. */
  unlived: v128;
}

function loadLane(at: usize): v128 {
  return vector(load<f32>(at), load<f32>(at, 16), load<f32>(at, 32));
}

function storeLane(at: usize, value: v128): void {
  store<f32>(at, xOf(value));
  store<f32>(at, yOf(value), 16);
  store<f32>(at, zOf(value), 32);
}

/** Makes one of the four, by its offset in a vector, the particle in `flight`. */
export function takeUp(flights: Flights, lane: usize, offsetInChunk: usize): void {
  const at = changetype<usize>(flights) + lane;
  flight.position = loadLane(at + offsetof<Flights>("x"));
  flight.velocity = loadLane(at + offsetof<Flights>("vx"));
  flight.frameVelocity = loadLane(at + offsetof<Flights>("frameX"));
  flight.spent = load<f32>(at, offsetof<Flights>("spent"));
  flight.lane = offsetInChunk;
}

/** Stores the particle in `flight` as one of the four, by its offset in a vector. */
export function putDown(flights: Flights, lane: usize): void {
  const at = changetype<usize>(flights) + lane;
  storeLane(at + offsetof<Flights>("x"), flight.position);
  storeLane(at + offsetof<Flights>("vx"), flight.velocity);
  storeLane(at + offsetof<Flights>("frameX"), flight.frameVelocity);
  store<f32>(at, flight.spent, offsetof<Flights>("spent"));
}
