import { Buffer, Chain } from "./containers";
import { System } from "./step";
import { Surface } from "./surface";

/** The step of a prewarm or a seek, in a world without a fixed one. */
export const REPLAY_STEP: f64 = 1.0 / 60;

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
  // `world.viewport`, by the names that expressions read it by.
  viewWidth: f32;
  viewHeight: f32;
  pointerX: f32;
  pointerY: f32;
  hasPointer: f32;
  /** `dt`, for programs. */
  step: f32;
  /** The share of a fixed step by which drawing is behind the simulation. */
  lag: f32;
  /** Steps of this update that follow the current one. */
  stepsLeft: i32;
  /** Updates that have taken time, this one included. */
  updates: i32;
  /** Emitters that have been added. */
  plays: u32;
  count: i32;
  budget: i32;
  threads: i32;
  /** The systems with emitters, in the order in which they began to play. */
  systems: Chain;
  /** The emitters that were lately started or moved. */
  tracked: Chain;
  /** The `Environment` of effects with three dimensions, and then that of those with two. */
  environments: usize;
  /** A list of the emitters that have finished since the host last looked. */
  settled: Emitter;
  /** Events for listeners. */
  queue: Buffer;
  isReplaying: bool;
  /** Set when a worker has died. */
  hasLostWorker: bool;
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
  /** The address of its first `Drain`, while trails of its dead particles are left. */
  drains: usize;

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
  /** Its travel during the current step, over the step's time. */
  velocity: v128;
  /** For `inheritVelocity`, in its own time: the given velocity while there is one, or else the measured one. */
  inheritedVelocity: v128;
  /** 1 or -1 for each axis. */
  mirror: v128;
  /** The length of its scale on each axis, over `scale`. */
  stretch: v128;
  /** Multiplies red, green, blue and alpha. */
  tint: v128;
  /** `targetPosition`, as of the last update or jump. */
  lastTarget: v128;
  // Of what it follows, in the world's time.
  measuredVelocity: v128;
  givenVelocity: v128;

  collected: f64;
  /** After a stop, the time on its clock at which the particles that live for ever are gone. Otherwise 0. */
  fadeEnd: f64;
  /** `clock`, while a fluid winds that back for the parts of its step. */
  stepEnd: f64;
  /** How far drawing is behind: as a share of the world's fixed step, and in steps of its own. */
  lag: f32;
  ownLag: f32;
  /** All bits if its current step, or part of one, is not its first in the world's step; otherwise none. */
  isContinuing: i32;
  /** All bits if it turns during its current step; otherwise none. */
  isTurning: i32;
  /** The update at whose end it is to be at its target. */
  arrival: i32;
  /** The needs that follow from its settings. */
  needs: i32;
  /** Parts of a fluid's step that are still to come. */
  partsLeft: i32;
  system: System;
  surface: Surface;
  nextSettled: Emitter;
  // Its neighbours among the emitters that each update looks at before its steps.
  previousTracked: Emitter;
  nextTracked: Emitter;
  /** Its number among the world's plays. */
  serial: u32;
  /** A view draws lower bands first, and shares no draw call between groups. Each group is a run of bands. */
  band: i32;
  group: i32;
  /** The viewer's `stamp` when those were set, and when `actor` was. */
  placedAt: i32;
  seenAt: i32;
  /** The address of its `Actor`. */
  actor: usize;
  /** The seconds of the updates since the last that moved it. */
  stillFor: f32;
  // The mean time and distance between its moves, if those come less often than updates.
  tickPeriod: f32;
  tickDistance: f32;
  /** How many updates in a row moved it, up to its last move. */
  movesInRow: i32;
  /** The seconds for which `givenVelocity` still holds. */
  givenFor: f32;
  /** Whether `givenVelocity` was set since the last update. */
  isVelocityGiven: bool;
  /** Whether its last move was in time with `tickPeriod`. */
  isTicking: bool;
  isTracked: bool;
  /** Whether no time has passed for it since it was played or started. */
  isFresh: bool;
  /** Whether the origin was shifted since the last update. Kept only where params travel. */
  isShifted: bool;
}
