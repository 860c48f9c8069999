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

// The work of a replay is counted in particle steps. These are the costs of other work in that unit.
/** A step of an empty layer. */
export const STEP_WORK: i32 = 100;
/** A particle's search for its neighbours, if it has few. */
export const NEIGHBOUR_WORK: i32 = 50;
/** This many colliders, or fields and speed limits of the world, add one step to a particle's. */
export const COLLIDERS_PER_WORK: i32 = 4;
/** A sample of a rate, an event along a parent's path, or the birth of a particle that replaces another. */
export const BIRTH_WORK: i32 = 10;

/** The kind of a `LifeEvent`. It follows those in `event.ts`, and no listener hears it. */
export const LIFE: i32 = 16;
/** How often in a second a rate's `random()` is drawn. */
export const RANDOM_FREQUENCY: f64 = 30;

/** The longest step of a fluid whose stiffness is 1. */
export const FLUID_STEP: f64 = 1.0 / 120;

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
  /** The address of its first `Batch`. */
  batches: usize;
  emitterBytes: usize;
  /** Where an emitter's params are in it. */
  paramsOffset: usize;
  /** Their size, if they place a collider and so travel as the pose does; otherwise 0. */
  travellingBytes: usize;
  /** What its emitters use, or did at the last review. */
  needs: i32;
  /** Steps since that review. */
  stepsUnreviewed: i32;
  /** `MOVING` and `TURNING`, if an emitter has had them since. */
  motion: i32;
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
  owedForDistance: f32;
  /** What `rateScale` has left of the bursts' counts, after rounding. */
  owedForBursts: f32;
  births: u32;
  /** Births that the timeline has been granted since it last began. */
  emitted: u32;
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
  /** Whether births beyond the `limit` take the place of the oldest. It then keeps its order. */
  replaces: bool;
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
  /** The most births of one run, or infinity. */
  total: f64;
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
  /** For a rate: how often in a second it is sampled. */
  frequency: f64;
  /** With picks, the address of that many f64. */
  picks: usize;
  /** For an expression. It reads a key in slot 0 and the emitter's time in slot 2, and leaves its result in slot 1. */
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
  /** Its place among its source's sub-emitters. */
  index: i32;
  count: Amount;
  birth: Program;
  next: Feed;
}

/** A parent's step, for a sub-emitter that gives birth along its path. In a `List`, it follows a `Subject` for each end. */
@unmanaged
export class LifeStep {
  ax: f32;
  ay: f32;
  az: f32;
  drag: f32;
  /** The time for which it moves. */
  moving: f32;
  /** At the start of the step. */
  age: f32;
  /** As `sweep` leaves it. */
  life: f32;
  /** The share of an event that earlier steps have gathered. */
  owed: f32;
  /** Events a second, and those that the distance of this step adds. */
  rate: f32;
  forDistance: f32;
  startSpeed: f32;
  endSpeed: f32;
  /** The `index` of its `Feed`. */
  feed: i32;
}

/** An `Event` of the kind `LIFE`. These fields lie over `arriving`, which only listeners read. */
@unmanaged
export class LifeEvent {
  position: v128;
  /** The parent's key. */
  parent: u32;
  feed: i32;
  /** Later events of the step that were not raised, as there were more than the world's budget. */
  dropped: f32;
}
