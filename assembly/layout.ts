// Everything that the host and the kernel both read. The build turns this file into the host's ABI.
// A reference may be address 0, for none; linked lists end in it.

/** Particles that pass through all of a program's ops before the next ones start. */
export const CHUNK: i32 = 4096;
/** Loops take up to this many particles at a time, so columns have as many spare lanes, and uniforms as many copies. */
export const STRIDE: i32 = 16;
/** Of working space for a program's ops, since threads would share static data. `Floors` needs the most. */
export const SPARE_BYTES: i32 = 368;
/** Added to a register's address when it holds one vector for all particles. */
export const UNIFORM: u32 = 1;

/** Adding this to a velocity and taking it away again rounds off what would become subnormal, and slow. */
export const FLUSH: f32 = 1.0 / 1073741824;

// Every pool has these columns first.
export const OWNER_SLOT: i32 = 0;
export const ID_SLOT: i32 = 1;
/** Until a newborn's first step, this holds the time left for that step. */
export const AGE_SLOT: i32 = 2;
/** Until a sub-emitter's child is placed, these hold its event and its number among its siblings. */
export const X_SLOT: i32 = 3;
export const Y_SLOT: i32 = 4;
export const VX_SLOT: i32 = 6;

/** The step of a prewarm or a seek, in a world without a fixed one. */
export const REPLAY_STEP: f64 = 1.0 / 60;
/** A step of an empty layer takes about as long as this many particles. */
export const STEP_WORK: i32 = 100;

/** The longest step of a fluid whose stiffness is 1. */
export const FLUID_STEP: f64 = 1.0 / 120;

// Kinds of event, as bits.
export const BIRTH: i32 = 1;
export const DEATH: i32 = 2;
export const COLLISION: i32 = 4;
export const COLLECT: i32 = 8;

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

@unmanaged
export class World {
  /** Seconds, at the end of the current step. */
  time: f64;
  /** The current step. */
  dt: f64;
  /** What the caller asked for: an update's time, or a replay's. */
  requested: f64;
  maxDelta: f64;
  timeScale: f64;
  /** 0 when steps follow the frames. */
  fixedStep: f64;
  /** Time that is too short for another fixed step. */
  backlog: f64;
  born: f64;
  died: f64;
  dropped: f64;
  droppedEvents: f64;
  /** While a layer takes a step in parts, the seconds of the parts after this one. */
  later: f32;
  /** `dt`, for programs. */
  step: f32;
  /** The share of a fixed step by which the picture is behind the simulation. */
  lag: f32;
  /** Steps of this update that follow the current one. */
  stepsLeft: i32;
  /** Updates that have taken time, this one included. */
  updates: i32;
  count: i32;
  budget: i32;
  replaying: bool;
  /** A list of the emitters that may have finished. */
  settled: Emitter;
  /** Events for listeners. */
  queue: Events;
}

/** All the emitters of one effect, and a pool for each of its layers. */
@unmanaged
export class System {
  /** The earliest of the timers. */
  wake: f64;
  timers: usize;
  emitterCount: i32;
  /** The pool that runs first. Parents come before the layers that their events start. */
  pools: Pool;
  /** The emitter, while there is only one. */
  sole: usize;
}

/** Apart from its emitter, so that a scan of thousands stays in the cache. */
@unmanaged
export class Timer {
  /** The world's time at which the emitter next needs attention. */
  wake: f64;
  emitter: Emitter;
  padding: u32;
}

/** One `Stream` for each layer follows it in memory, and then its params. */
@unmanaged
export class Emitter {
  // The pose at the end of the current step, at its start, and at the end of the update.
  position: v128;
  rotation: v128;
  previousPosition: v128;
  previousRotation: v128;
  targetPosition: v128;
  targetRotation: v128;
  velocity: v128;
  /** The emitter's clock, less the world's. */
  clockOffset: f64;
  /** The emitter's clock when its births last began. */
  runStart: f64;
  /** The world's time at which its layers next give birth. */
  nextBirth: f64;
  collected: f64;
  scale: f32;
  /** 1, or 0 while paused. */
  running: f32;
  /** Its clock while it is paused, which `clockOffset` makes up for only when it resumes. */
  pausedClock: f32;
  seed: u32;
  count: i32;
  /** Its place among its system's timers. */
  timer: i32;
  /** The kinds of event that have listeners. */
  listening: i32;
  nextDue: Emitter;
  nextSettled: Emitter;
  /** Steps for which the pose still needs work. */
  moving: i32;
  /** The update at whose end it is to be at its target. */
  arrival: i32;
  /** Changes whenever a ribbon must begin afresh. */
  strip: u32;
  emitting: bool;
  isSettled: bool;
  /** Whether its births last began with a prewarm. */
  isPrewarmed: bool;
}

/** One emitter's part in one layer. */
@unmanaged
export class Stream {
  /** The rate's integral, less the births that it has given. */
  owed: f64;
  owedForDistance: f64;
  /** In the layer's time. */
  nextBurst: f64;
  births: u32;
  count: i32;
  /** Used while particles are grouped by emitter. */
  cursor: usize;
}

@unmanaged
export class Pool {
  /** The living take shorter steps than the world where this says so. */
  longestStep: f64;
  timeline: Timeline;
  crowds: Crowd;
  next: Pool;
  /** The layer's index in its effect. */
  layer: i32;
  /** Where its `Stream` is in an emitter. */
  stream: usize;
  /** A table of addresses: the particles' state, then columns for drawing. */
  columns: usize;
  stateColumns: i32;
  count: i32;
  capacity: i32;
  /** Steps leave the particles before this one alone, so that a replay moves its own emitter's only. */
  first: i32;
  /** Most particles for one emitter. */
  limit: i32;
  /** The verdicts of the last step, which those pass that live on. */
  marks: usize;
  advance: Program;
  /** A table with an `advance` for each thread, if threads may share it. */
  copies: usize;
  birth: Program;
  firstStep: Program;
  feeds: Feed;
  /** This step's events, for sub-emitters. */
  events: Events;
  /** The kinds of event that start other layers. */
  feeding: i32;
  keepsOrder: bool;
  isLocal: bool;
  isFlat: bool;
  isScripted: bool;
}

/** When a layer gives birth. Times count from the end of its delay. */
@unmanaged
export class Timeline {
  delay: f64;
  /** Added to the delay in a run that begins with a prewarm, for a layer whose own is shorter. */
  wait: f64;
  /** Infinite where the effect gives none. */
  duration: f64;
  /** The end of all births: the duration, unless it loops. */
  end: f64;
  perDistance: Amount;
  rate: Amount;
  /** Pairs of f64, time in 0..1 and factor, from 0 to 1. Address 0 for a steady rate. */
  curve: usize;
  bursts: Burst;
  salt: u32;
}

@unmanaged
export class Burst {
  time: f64;
  interval: f64;
  cycles: f64;
  count: Amount;
  next: Burst;
}

/** A number, range, pick or expression that is worked out for an emitter or an event rather than for a particle. */
@unmanaged
export class Amount {
  low: f64;
  high: f64;
  /** With picks, the address of that many f64. */
  picks: usize;
  /** For an expression. */
  program: Program;
  pickCount: i32;
  salt: u32;
}

/** A flock or a fluid. */
@unmanaged
export class Crowd {
  next: Crowd;
  radius: Amount;
  /** Separation, alignment and cohesion; or stiffness and viscosity. */
  first: Amount;
  second: Amount;
  third: Amount;
  /** The first of the three columns that get its pull. */
  slot: i32;
  /** The power of the emitter's scale that takes the radius to the layer's space. */
  scaling: i32;
  isFluid: bool;
}

/** A sub-emitter, seen from the layer that it starts. */
@unmanaged
export class Feed {
  source: Pool;
  kind: i32;
  count: Amount;
  birth: Program;
  next: Feed;
}

@unmanaged
export class Events {
  records: usize;
  count: i32;
  capacity: i32;
}

@unmanaged
export class Event {
  /** In world coordinates. */
  position: v128;
  velocity: v128;
  color: v128;
  emitter: Emitter;
  key: u32;
  /** Seconds from the event to the end of the step. */
  timeLeft: f32;
  kind: u16;
  layer: u16;
}

@unmanaged
export class Program {
  /** Ops that run once, on one vector. Each is its number and its operands; -1 ends the list. */
  prologue: usize;
  /** Ops that run on every chunk. */
  body: usize;
  /** An address for each operand. */
  registers: usize;
  /** The first registers are columns; this has their slots. */
  slots: usize;
  slotCount: i32;
  spare: usize;
}

/** The threads of a world. */
@unmanaged
export class Team {
  /** Changes when there is work. */
  signal: i32;
  /** Counts of the chunks of `pool`. */
  untaken: i32;
  unfinished: i32;
  chunks: i32;
  pool: Pool;
  /** Set when a worker has died. */
  isBroken: bool;
}

/** Vectors at the points of a regular grid follow it in memory, x fastest. */
@unmanaged
export class Grid {
  sizeX: f32;
  sizeY: f32;
  sizeZ: f32;
  padding: f32;
}

// The classes below are what an op sees of a `List`: one particle's value of each operand.

/** The particle that an event is about. */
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
  /** Seconds from this state to the end of the step. */
  timeLeft: f32;
}

/** What moves a particle through a step. */
@unmanaged
export class Motion {
  ax: f32;
  ay: f32;
  az: f32;
  /** The velocity of the colliders. The sweep rides along with them, and events are given without it. */
  rideX: f32;
  rideY: f32;
  rideZ: f32;
  drag: f32;
  dt: f32;
  age: f32;
  life: f32;
  energy: f32;
  minEnergy: f32;
  colliderCount: i32;
}

/** In the layer's space. Each shape's file says what it keeps in the fields from `x` on. */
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
  /** The particle is at least this far from it at the middle of its step. */
  clearance: f32;
  x: f32;
  y: f32;
  z: f32;
  radius: f32;
  u: f32;
  v: f32;
  w: f32;
  qx: f32;
  qy: f32;
  qz: f32;
  qw: f32;
  grid: Grid;
}

// Drawing.

export const MOST_LIGHTS: i32 = 8;
/** Numbers in a vertex of a ribbon, as `DrawBatch.vertices` has them. */
export const VERTEX_FLOATS: i32 = 10;
/** Even pieces of a trail's curves. */
export const TRAIL_INTERVALS: i32 = 60;

export const UNSORTED: i32 = 0;
export const BY_DEPTH: i32 = 1;
export const NEWEST_FIRST: i32 = 2;

/** One for each world. Each matrix is four columns. */
@unmanaged
export class Viewer {
  view0: v128;
  view1: v128;
  view2: v128;
  view3: v128;
  projection0: v128;
  projection1: v128;
  projection2: v128;
  projection3: v128;
  /** The addresses of `DrawLights`' two arrays. */
  lightPlaces: usize;
  lightColors: usize;
  lightCount: i32;
  /** False when the matrices are not this frame's. */
  isLooking: bool;
}

/** How a pool is drawn. A name of an attribute stands for the slot of its column, or -1 for none. */
@unmanaged
export class Picture {
  x: i32;
  y: i32;
  z: i32;
  /** A particle reaches no further than `reach` times this column, and `stretch` times its velocity. */
  size: i32;
  ux: i32;
  uy: i32;
  uz: i32;
  /** For ribbons and trails, with curves applied. */
  ribbonAge: i32;
  ribbonWidth: i32;
  ribbonR: i32;
  ribbonG: i32;
  ribbonB: i32;
  ribbonA: i32;
  /** A ribbon joins only particles that agree in it. */
  strip: i32;
  /** The first of a trail's columns: x, y and z of each remembered place. */
  history: i32;
  lightR: i32;
  lightG: i32;
  lightB: i32;
  lightRadius: i32;
  reach: f32;
  stretch: f32;
  sort: i32;
  /** Pairs of slots: a column, and the one that gets it in sorted order. */
  sorted: usize;
  sortedCount: i32;
  /** The most lights for each emitter. */
  lightCount: i32;
  ribbon: Strips;
  trail: Strips;
  isVisible: bool;
}

/** The vertices of a layer's ribbons, or of its trails. */
@unmanaged
export class Strips {
  vertices: usize;
  capacity: i32;
  count: i32;
  /** A trail's factors from head to tail: r, g, b, a, then width and three spare numbers. */
  curve: usize;
  duration: f32;
  /** A trail remembers a place at each whole age · rate, and keeps the last `places` of them. */
  rate: f32;
  places: i32;
  inheritsColor: bool;
  isVisible: bool;
}
