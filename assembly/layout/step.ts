import { Buffer, Chain } from "./containers";
import { Program } from "./vm";

// The slots that begin every table of columns. Only the nursery has the first three.
/** Seconds from a birth to the end of the step. */
export const TIME_LEFT_SLOT: i32 = 0;
/** For a sub-emitter's child: the address of its event, and its number among that event's children. */
export const EVENT_SLOT: i32 = 1;
export const SIBLING_SLOT: i32 = 2;
export const ID_SLOT: i32 = 3;
export const AGE_SLOT: i32 = 4;
export const X_SLOT: i32 = 5;
export const VX_SLOT: i32 = 8;

/** The step of a prewarm or a seek, in a world without a fixed one. */
export const REPLAY_STEP: f64 = 1.0 / 60;
// The work of a replay is counted in particle steps. These are the costs of other work in that unit.
/** A step of an empty layer. */
export const STEP_WORK: i32 = 100;
/** A particle's search for its neighbours, if it has few. */
export const NEIGHBOUR_WORK: i32 = 50;
/** This many colliders, or fields and speed limits of the world, add one step to a particle's. */
export const COLLIDERS_PER_WORK: i32 = 4;

/** The longest step of a fluid whose stiffness is 1. */
export const FLUID_STEP: f64 = 1.0 / 120;

// Kinds of event, as bits.
export const BIRTH: i32 = 1;
export const DEATH: i32 = 2;
export const COLLISION: i32 = 4;
export const COLLECT: i32 = 8;

/** Events for listeners in one update. More are counted in `droppedEvents`. */
export const MOST_QUEUED_EVENTS: i32 = 65536;

@unmanaged
export class World {
  /** The sum of all shifts of the origin. */
  origin: v128;
  /** Seconds, at the end of the current step. */
  time: f64;
  /** The current step. */
  dt: f64;
  /** What the caller asked for: an update's time. */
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
  /** Particle steps since the current replay began. */
  work: f64;
  /** The size of the memory when the heap last found no more. */
  shortAt: f64;
  /** `dt`, for programs. */
  step: f32;
  /** The share of a fixed step by which drawing is behind the simulation. */
  lag: f32;
  /** Steps of this update that follow the current one. */
  stepsLeft: i32;
  /** Updates that have taken time, this one included. */
  updates: i32;
  count: i32;
  budget: i32;
  threads: i32;
  /** The systems with emitters, in the order in which they began to play. */
  systems: Chain;
  /** A list of the emitters that have finished since the host last looked. */
  settled: Emitter;
  /** Events for listeners. */
  queue: Buffer;
  isReplaying: bool;
  /** Set when a worker has died. */
  hasLostWorker: bool;
}

/** All the emitters of one effect, and a pool for each of its layers. */
@unmanaged
export class System {
  previous: System;
  next: System;
  /** The earliest of the timers. */
  wake: f64;
  /** A `Timer` for each emitter. */
  timers: Buffer;
  /** The pool that runs first. Parents come before the layers that their events start. */
  pools: Pool;
  emitterBytes: usize;
  /** What its emitters use, or did at the last review. */
  needs: i32;
  /** Steps since that review. */
  stepsUnreviewed: i32;
  hasMoved: bool;
}

/** Apart from its emitter, so that a scan of thousands stays in the cache. */
@unmanaged
export class Timer {
  /** The world's time at which the emitter next needs a step. */
  wake: f64;
  emitter: Emitter;
  padding: u32;
}

/** One `Stream` for each layer follows it in memory, and then its params. What every step reads comes first. */
@unmanaged
export class Emitter {
  /** Its own time, at the end of its current step: `anchorClock` + (the world's time - `anchorTime`) · `timeScale`. */
  clock: f64;
  anchorClock: f64;
  anchorTime: f64;
  /** 0 while it is paused. */
  timeScale: f64;
  /** Its current step, in its own time. */
  dt: f64;
  /** The time on its clock at which its layers next give birth. */
  nextBirth: f64;
  /** `dt` for programs or, while a fluid takes that in parts, one part. */
  step: f32;
  /** The seconds of such parts after the current one. */
  later: f32;
  count: i32;
  nextAwake: Emitter;

  /** The time on its clock when its births last began. */
  runStart: f64;
  rateScale: f64;
  /** The world's time at the end of its last step. */
  steppedAt: f64;
  /** The steps of its own that it takes in one of the world's, and those that follow the current one. */
  steps: i32;
  stepsLeft: i32;
  /** Its index among its system's timers. */
  timer: i32;
  /** Steps for which the pose still needs work. */
  moving: i32;
  seed: u32;
  /** The kinds of event that have listeners. */
  listening: i32;
  /** All bits, or none if it ignores the world's behaviours. */
  exposure: i32;
  /** Changes whenever a ribbon must begin afresh. */
  strip: u32;
  /** The mean length of its scale. */
  scale: f32;
  isEmitting: bool;
  /** Whether its births last began with a prewarm. */
  isPrewarmed: bool;
  isSettled: bool;
  isVisible: bool;

  // The pose at the end of the current step, at its start, and at the end of the update.
  position: v128;
  rotation: v128;
  previousPosition: v128;
  previousRotation: v128;
  targetPosition: v128;
  targetRotation: v128;
  velocity: v128;
  /** 1 or -1 for each axis. */
  mirror: v128;
  /** The length of its scale on each axis, over `scale`. */
  stretch: v128;
  /** Multiplies red, green, blue and alpha. */
  tint: v128;

  collected: f64;
  /** `clock`, while a fluid winds that back for the parts of its step. */
  stepEnd: f64;
  /** How far drawing is behind: as a share of the world's fixed step, and in steps of its own. */
  lag: f32;
  ownLag: f32;
  /** All bits if its current step, or part of one, is not its first in the world's step; otherwise none. */
  isContinuing: i32;
  /** The update at whose end it is to be at its target. */
  arrival: i32;
  /** The needs that follow from its settings. */
  needs: i32;
  /** Parts of a fluid's step that are still to come. */
  partsLeft: i32;
  system: System;
  nextSettled: Emitter;
}

/** One emitter's part in one layer: its range of the pool's lanes, and the state of its births. */
@unmanaged
export class Stream {
  start: i32;
  count: i32;
  /** 0 while it has no range. */
  capacity: i32;
  /** Births that have been granted, and are not yet in the range. */
  arriving: i32;
  // Its neighbours in the pool's two chains.
  before: Stream;
  after: Stream;
  older: Stream;
  newer: Stream;
  /** The rate's integral, less the births that it has given. */
  owed: f64;
  /** In the layer's time. */
  nextBurst: f64;
  owedForDistance: f64;
  /** What `rateScale` has left of the bursts' counts, after rounding. */
  owedForBursts: f32;
  births: u32;
}

/** The particles of one layer. Each emitter that has any owns one range of lanes, in every column. */
@unmanaged
export class Pool {
  /** The living take shorter steps than their emitter where this says so. */
  longestStep: f64;
  system: System;
  next: Pool;
  /** The layer's index in its effect. */
  layer: i32;
  /** Where its `Stream` is in an emitter. */
  stream: usize;
  /** None for a layer that only sub-emitters and `burst` give birth in. */
  timeline: Timeline;
  crowds: Crowd;
  feeds: Feed;
  birth: Program;
  step: Program;
  view: Program;
  /** The address of its `Drawable`, unless nothing of it is seen. */
  drawable: usize;
  /** The address of the `Environment` that acts on it, if one does. */
  environment: usize;

  /** A table with an address for each slot, or 0 for a column that is not needed now. */
  columns: usize;
  /** The particles' state is in the slots from `ID_SLOT` up to this one. The rest are for drawing. */
  stateSlots: i32;
  slots: i32;
  /** A `Slot` for each of the state's. */
  slotInfo: usize;
  /** The needs that the columns and programs are fitted to. */
  needs: i32;
  /** Lanes in each column. */
  capacity: i32;
  /** The streams that have ranges, by their position in the columns and by when they got them. */
  byAddress: Chain;
  byAge: Chain;
  count: i32;
  /** Most particles for one emitter. */
  limit: i32;
  /** Its own colliders and collectors. */
  colliderCount: i32;
  /** This step's events, for sub-emitters. */
  events: Buffer;
  /** The kinds of event that start other layers. */
  feeding: i32;
  keepsOrder: bool;
  isLocal: bool;
  isFlat: bool;
  isScripted: bool;
  /** Whether it has all the columns of its `needs`. */
  isFitted: bool;
}

/** How a column of the particles' state is kept. */
@unmanaged
export class Slot {
  /** Unless this is 0, the column exists only while one of these is needed. Its particles hold `idle` otherwise. */
  needs: i32;
  idle: f32;
  /** 1, 2 or 3 if it holds an x, y or z in world coordinates. */
  axis: i32;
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
  /** For an expression. It reads a key in slot 0, and leaves its result in slot 1. */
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
  /** Three columns with the acceleration that neighbours give each lane of a pool. Its `count` is their length. */
  pull: Buffer;
  /** Whether the radius is in the emitter's units rather than the world's. */
  isLocal: bool;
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
export class Event {
  /** In world coordinates. */
  position: v128;
  /** Listeners hear the velocity at which the particle arrived, and children inherit the one at which it leaves. */
  arriving: v128;
  leaving: v128;
  color: v128;
  emitter: Emitter;
  key: u32;
  /** Seconds from the event to the end of the step. */
  timeLeft: f32;
  kind: u8;
  layer: u8;
  /** The particle's offset in its chunk. */
  lane: u16;
}
