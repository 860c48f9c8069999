import { setStep, STEP_TOLERANCE } from "./clock";
import { emit, rewind } from "./emit";
import { runScripts } from "./host";
import { Emitter, Pool, Program, REPLAY_STEP, STEP_WORK, System } from "./layout";
import { consultNeighbours } from "./neighbours/crowds";
import { advancePose } from "./pose";
import { run } from "./program";
import { NO_PROGRAM, removeOwned, runAndRemove } from "./remove";
import { spawnAtOnce, spawnChildren } from "./spawn";
import { settleIfDone, timerAt, world } from "./state";
import { advanceTogether } from "./team";

const NOBODY = changetype<Emitter>(0);

/** Runs a step's program on the particles from `first` on, and removes those that die. */
function advance(pool: Pool, program: Program, first: i32): void {
  runAndRemove(program == pool.advance && advanceTogether(pool) ? NO_PROGRAM : program, pool, first);
}

/** The world's clock is wound back, so that each part of the step sees its own time. */
function advanceCrowds(system: System, pool: Pool, only: Emitter): void {
  const end = world.time;
  const parts = max(ceil(world.dt / pool.longestStep - STEP_TOLERANCE), 1);
  world.step = <f32>(world.dt / parts);
  for (let left = parts - 1; left >= 0; left--) {
    world.later = <f32>left * world.step;
    world.time = end - (left * world.dt) / parts;
    consultNeighbours(system, pool, only);
    advance(pool, pool.advance, pool.first);
  }
  world.step = <f32>world.dt;
}

/** Places the particles from `first` on, adds the children of this step's events, and moves them all. */
function raiseNewborn(pool: Pool, first: i32): void {
  run(pool.birth, pool, pool.columns, first, pool.count);
  for (let feed = pool.feeds; feed; feed = feed.next) {
    const firstChild = pool.count;
    spawnChildren(pool, feed);
    run(feed.birth, pool, pool.columns, firstChild, pool.count);
  }
  if (pool.isScripted && first < pool.count) runScripts(pool, 0, first, pool.count);
  advance(pool, pool.firstStep, first);
}

function stepPools(system: System, due: Emitter): void {
  for (let pool = system.pools; pool; pool = pool.next) {
    pool.events.count = 0;
    if (pool.crowds) advanceCrowds(system, pool, world.replaying ? due : NOBODY);
    else advance(pool, pool.advance, pool.first);
    const first = pool.count;
    for (let emitter = due; emitter; emitter = emitter.nextDue) if (emitter.emitting) emit(pool, emitter);
    raiseNewborn(pool, first);
    if (pool.isScripted && pool.first < pool.count) runScripts(pool, 1, pool.first, pool.count);
  }
}

/** Lists the emitters whose time has come, in their poses for this step. */
function wakeEmitters(system: System): Emitter {
  const now = world.time;
  if (now < system.wake) return NOBODY;
  let due = NOBODY;
  let earliest = Infinity;
  for (let index = system.emitterCount - 1; index >= 0; index--) {
    const timer = timerAt(system, index);
    if (timer.wake > now) {
      if (timer.wake < earliest) earliest = timer.wake;
      continue;
    }
    const emitter = timer.emitter;
    if (emitter.moving) advancePose(emitter);
    emitter.nextBirth = Infinity;
    emitter.nextDue = due;
    due = emitter;
  }
  system.wake = earliest;
  return due;
}

function putToSleep(system: System, due: Emitter): void {
  for (let emitter = due; emitter; emitter = emitter.nextDue) {
    const wake = emitter.moving ? 0 : emitter.nextBirth;
    timerAt(system, emitter.timer).wake = wake;
    if (wake < system.wake) system.wake = wake;
    if (emitter.nextBirth == Infinity) {
      emitter.emitting = false;
      settleIfDone(emitter);
    }
  }
}

/** One step of all the emitters of an effect. */
export function step(system: System): void {
  const due = wakeEmitters(system);
  stepPools(system, due);
  putToSleep(system, due);
}

/** Begins an emitter's births from the start of its timelines. */
export function restart(system: System, emitter: Emitter): void {
  for (let pool = system.pools; pool; pool = pool.next) rewind(pool, emitter);
  emitter.emitting = true;
}

/** Births outside a step, with the children that those births start. */
export function burst(system: System, layer: i32, emitter: Emitter, count: f64): void {
  for (let pool = system.pools; pool; pool = pool.next) {
    pool.events.count = 0;
    const first = pool.count;
    if (pool.layer == layer) spawnAtOnce(pool, emitter, count, 0);
    raiseNewborn(pool, first);
  }
}

export function kill(system: System, emitter: Emitter): void {
  for (let pool = system.pools; pool; pool = pool.next) removeOwned(pool, emitter);
}

/** Sets the other emitters' particles aside for `replay`. The emitter to replay must have none. */
export function isolate(system: System, isolated: bool): void {
  world.replaying = isolated;
  for (let pool = system.pools; pool; pool = pool.next) pool.first = isolated ? pool.count : 0;
}

/**
 * Plays one emitter for the requested time while the world's clock stands still. Gives what is left of
 * the `work` allowed, in particle steps, which is negative if it gave up.
 */
export function replay(system: System, emitter: Emitter, work: f64): f64 {
  const whole = world.fixedStep > 0 ? world.fixedStep : REPLAY_STEP;
  const steps = floor(world.requested / whole + STEP_TOLERANCE);
  const rest = world.requested - steps * whole;
  const total = rest > whole * STEP_TOLERANCE ? steps + 1 : steps;
  emitter.nextDue = NOBODY;
  for (let index: f64 = 0; index < total && (emitter.emitting || emitter.count > 0); index++) {
    for (let pool = system.pools; pool; pool = pool.next) work -= pool.count - pool.first + STEP_WORK;
    if (work < 0) break;
    setStep(index < steps ? whole : rest);
    emitter.clockOffset += world.dt;
    emitter.nextBirth = Infinity;
    stepPools(system, emitter);
    if (emitter.nextBirth == Infinity) emitter.emitting = false;
  }
  return work;
}
