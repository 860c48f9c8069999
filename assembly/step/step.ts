// An update, as a list of phases.
import { Emitter, Pool, STEP_WORK, System } from "../layout";
import { firstSystem, timerAt, world } from "../state";
import { advance } from "./advance";
import { beginSteps, nextOwnStep, planSteps, worldTimeAt } from "./clock";
import { expireTrails } from "./drain";
import { emit } from "./emit";
import { advanceEnvironments } from "./environment";
import { trackMoves } from "./moves";
import { fitPool, reviewNeeds } from "./needs";
import { carryOutOrders } from "./nursery";
import { advancePose } from "./pose";
import { updateScripts } from "./scripts";
import { spawnChildren } from "./spawn";

export const NOBODY = changetype<Emitter>(0);

/** Adds the children of this step's events to the orders, and carries all of them out. `before` is the pool's count without them. */
export function giveBirth(pool: Pool, before: i32): void {
  for (let feed = pool.feeds; feed; feed = feed.next) spawnChildren(pool, feed);
  carryOutOrders(pool, pool.count - before);
}

/** One step of a list of an effect's emitters, whose clocks and poses are set for it. */
export function stepLayers(system: System, awake: Emitter, areAll: bool): void {
  for (let pool = system.pools; pool; pool = pool.next) {
    world.work += STEP_WORK;
    pool.events.count = 0;
    const isFitted = fitPool(pool);
    if (isFitted && pool.count > 0) advance(pool, awake, areAll);
    const before = pool.count;
    for (let emitter = awake; pool.timeline && emitter; emitter = emitter.nextAwake)
      if (emitter.isEmitting) emit(pool, emitter);
    giveBirth(pool, before);
    if (isFitted && pool.isScripted) updateScripts(pool, awake);
  }
}

function prepare(emitter: Emitter): void {
  if (emitter.moving) advancePose(emitter);
  emitter.nextBirth = Infinity;
}

/** Lists the emitters whose time has come, ready for their first step. */
function wakeEmitters(system: System): Emitter {
  const now = world.time;
  let awake = NOBODY;
  let earliest = Infinity;
  for (let index = system.timers.count - 1; index >= 0; index--) {
    const timer = timerAt(system, index);
    if (timer.wake > now) {
      if (timer.wake < earliest) earliest = timer.wake;
      continue;
    }
    const emitter = timer.emitter;
    beginSteps(emitter);
    prepare(emitter);
    emitter.nextAwake = awake;
    awake = emitter;
  }
  system.wake = earliest;
  return awake;
}

/** Sets the timer of an emitter that has taken its last step, and tells the host if it has finished. */
function putToSleep(system: System, emitter: Emitter): void {
  if (emitter.drains) expireTrails(emitter, emitter.clock);
  const isBusy = emitter.count > 0 || emitter.drains != 0;
  const wake = isBusy || emitter.moving ? 0 : worldTimeAt(emitter, emitter.nextBirth);
  timerAt(system, emitter.timer).wake = wake;
  if (wake < system.wake) system.wake = wake;
  if (isBusy || emitter.isEmitting || emitter.isSettled) return;
  emitter.isSettled = true;
  emitter.nextSettled = world.settled;
  world.settled = emitter;
}

/** Ends a step of the listed emitters, and lists those that take another. */
function endStep(system: System, awake: Emitter): Emitter {
  let again = NOBODY;
  while (awake) {
    const emitter = awake;
    awake = emitter.nextAwake;
    if (emitter.nextBirth == Infinity) emitter.isEmitting = false;
    if (emitter.stepsLeft == 0) putToSleep(system, emitter);
    else {
      nextOwnStep(emitter);
      prepare(emitter);
      emitter.nextAwake = again;
      again = emitter;
    }
  }
  return again;
}

function stepSystem(system: System): void {
  reviewNeeds(system);
  for (
    let awake = wakeEmitters(system), areAll = true;
    awake;
    awake = endStep(system, awake), areAll = false
  ) {
    stepLayers(system, awake, areAll);
  }
}

/** Advances the world by the time that it holds as `requested`. */
export function update(): void {
  const updates = world.updates;
  planSteps();
  if (world.updates == updates) advanceEnvironments(true);
  trackMoves();
  while (world.stepsLeft > 0) {
    world.stepsLeft--;
    world.time += world.dt;
    advanceEnvironments(false);
    for (let system = firstSystem(); system; system = system.next)
      if (system.wake <= world.time) stepSystem(system);
  }
}
