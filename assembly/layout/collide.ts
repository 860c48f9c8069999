import { Emitter } from "./emitter";

// A collider's response, and so a particle's fate after a sweep.
export const BOUNCES: i32 = 0;
export const STICKS: i32 = 1;
export const DIES: i32 = 2;
export const COLLECTED: i32 = 3;

export const PLANE: i32 = 0;
export const SPHERE: i32 = 1;
export const BOX: i32 = 2;
export const CAPSULE: i32 = 3;
export const HEIGHTFIELD: i32 = 4;
export const MESH: i32 = 5;

/** A collider's record is a `Collider`, and then its pose at the start of the step: the same fields from `x` on. */
export const POSE_BYTES: i32 = 64;
export const RECORD_BYTES: i32 = 176;

/** Vectors at the points of a regular grid follow it in memory, x fastest. */
@unmanaged
export class Grid {
  sizeX: f32;
  sizeY: f32;
  sizeZ: f32;
  padding: f32;
}

/** A bounding volume hierarchy over triangles. Its root follows it in memory, and offsets count from its start. */
@unmanaged
export class Mesh {
  low: v128;
  high: v128;
  /** Of its grid: the cells along each axis, those in a unit of length, and the offset of their distances. */
  cells: v128;
  density: f32;
  distances: usize;
  /** Of the whole block. */
  bytes: usize;
  /** The mean of its triangles' areas. */
  area: f32;
  /** More than the thickness of a triangle. */
  rounding: f32;
}

/** The bounds of four children. One that is missing has empty bounds. */
@unmanaged
export class MeshNode {
  lowX: v128;
  lowY: v128;
  lowZ: v128;
  highX: v128;
  highY: v128;
  highZ: v128;
  /** The offset of a node, or minus that of a `Triangle`. */
  children: v128;
}

@unmanaged
export class Triangle {
  /** The unit normal, and in w the plane's distance from the origin. The corners run counter-clockwise about it. */
  plane: v128;
  a: v128;
  b: v128;
  c: v128;
}

// The classes below are what an op sees of a `List`: one particle's value of each operand.

/** The particle that an event is about, in its layer's space. */
@unmanaged
export class Subject {
  x: f32;
  y: f32;
  z: f32;
  vx: f32;
  vy: f32;
  vz: f32;
  r: f32;
  g: f32;
  b: f32;
  owner: Emitter;
  key: u32;
  /** Its part of the step, in seconds. */
  timeLeft: f32;
}

/** What moves a particle through a step. */
@unmanaged
export class Motion {
  ax: f32;
  ay: f32;
  az: f32;
  drag: f32;
  /** The time for which it moves, which is 0 if it is stuck. */
  dt: f32;
  age: f32;
  /** The age at which it expires. */
  life: f32;
}

/** What else a sweep needs. */
@unmanaged
export class Sweep {
  /** The velocity of the frame in which the layer's own colliders stand still. */
  frameX: f32;
  frameY: f32;
  frameZ: f32;
  /** That velocity, less the world's. */
  slipX: f32;
  slipY: f32;
  slipZ: f32;
  /** Seconds from the start of the particle's step until the colliders are where their records say. */
  lead: f32;
  energy: f32;
  minEnergy: f32;
  /** The largest `particleRadius` that the world's colliders work out for this particle. */
  margin: f32;
  /** 0 unless the particle is stuck; see `collide/ride.ts`. */
  hold: f32;
  stamp: f32;
  colliderCount: i32;
}

/** In the layer's space, at the end of the step. Each shape's file says what it keeps in the fields from `x` on. */
@unmanaged
export class Collider {
  shape: i32;
  response: i32;
  /** 1 for an obstacle, -1 for a container. */
  side: f32;
  bounce: f32;
  friction: f32;
  energyLoss: f32;
  minImpact: f32;
  /** The middle of the particle's path is at least this far from it all through the step. For a plane, add the distance. */
  clearance: f32;
  /** The particle's radius. */
  margin: f32;
  /** The address of a heightfield's `Grid`, or of a `Mesh`. */
  table: usize;
  /** All bits if its pose at the start of the step differs; otherwise none. */
  isMoving: i32;
  padding: i32;
  x: f32;
  y: f32;
  z: f32;
  radius: f32;
  u: f32;
  v: f32;
  w: f32;
  // Its own x, y and z axes, which are orthonormal.
  xx: f32;
  xy: f32;
  xz: f32;
  yx: f32;
  yy: f32;
  yz: f32;
  zx: f32;
  zy: f32;
  zz: f32;
}
