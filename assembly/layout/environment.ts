import { Buffer, Chain } from "./containers";
import { Crowd } from "./step";
import { Code, Program } from "./vm";

/** A box that holds particles in has a collider for each wall. */
export const MOST_WALLS: i32 = 6;

/** The world's behaviours, as they act on effects with two dimensions or on those with three. */
@unmanaged
export class Environment {
  /** The sum of the uniform forces: an acceleration, and a drag. */
  uniform: v128;
  /** The broad phase's grid: its lowest corner, and its cells in a unit of length. */
  gridOrigin: v128;
  gridDensity: v128;
  /** The longest step of its fluids. */
  longestStep: f64;
  /** The roles of all its behaviours. */
  needs: i32;
  behaviors: Chain;
  count: i32;
  /** Their records, in all. */
  colliderCount: i32;
  // Lists of the behaviours' addresses, by role.
  uniforms: Buffer;
  fields: Buffer;
  limits: Buffer;
  crowds: Buffer;
  planes: Buffer;
  solids: Buffer;
  surfaces: Buffer;
  /** The broad phase's bit sets over `solids`. */
  index: Buffer;
  /** Counts the times that a collider has come, gone or moved. */
  changes: i32;
  /** Whether any collider is moving, or is to. */
  hasMotion: bool;
  /** Whether the lists, the index, and all that depends on the time, are up to date. */
  isListed: bool;
  isIndexed: bool;
  isCurrent: bool;
}

/** One of the world's behaviours. The plain numbers of its settings follow it in memory, as f32. */
@unmanaged
export class Behavior {
  /** Its own address in each lane, for its program. */
  owners: v128;
  /** The bounds of a `WORLD_SOLID`, all through the step. */
  low: v128;
  high: v128;
  longestStep: f64;
  previous: Behavior;
  next: Behavior;
  environment: Environment;
  /** Shared by the behaviours that differ in plain numbers alone. */
  program: Program;
  /** That program, linked for each purpose that it has. */
  acting: Code;
  placing: Code;
  touching: Code;
  /** Its roles, the inputs that it reads, and its program's purposes. */
  needs: i32;
  /** Tells its random draws from those of the others. */
  seed: u32;
  crowd: Crowd;
  /** Its records, and then those that its numbers give now, which the first travel to. */
  colliders: usize;
  colliderCount: i32;
  /** At a distance r from its origin, its surface moves by at most `slack` + `turn` · r in this step. */
  slack: f32;
  turn: f32;
  /** The update at whose end it is to be at its targets. */
  arrival: i32;
  isTravelling: bool;
  /** Whether an expression may move it. */
  isAnimated: bool;
  /** Whether no step has seen it yet. */
  isNew: bool;
}

// The columns of a behaviour's program are its `Outputs`, its `Inputs`, and then the fields of its colliders.

/** What the world's programs add to, in the world's axes. */
@unmanaged
export class Outputs {
  ax: f32;
  ay: f32;
  az: f32;
  drag: f32;
  /** The distance to the nearest `WORLD_SURFACE`. */
  clearance: f32;
  /** The largest `particleRadius` among those that differ between particles. */
  margin: f32;
  /** What speed limits multiply the velocity by. */
  factor: f32;
}

/** What they know of a particle, in world coordinates. */
@unmanaged
export class Inputs {
  x: f32;
  y: f32;
  z: f32;
  // READS_MOTION
  vx: f32;
  vy: f32;
  vz: f32;
  dt: f32;
  // READS_KEY
  key: u32;
  stepKey: u32;
  // READS_STATE
  age: f32;
  rotation: f32;
  id: u32;
  life: f32;
  size: f32;
  r: f32;
  g: f32;
  b: f32;
  alpha: f32;
  frame: f32;
  energy: f32;
  /** What `size` is multiplied by to give world units. */
  scale: f32;
}
