// What the host does to an emitter between updates.
import { append, unlink } from "../chain";
import { expectParticles, freeDrawing, prepareView } from "../draw/present";
import { allocate, free, push, release } from "../heap";
import { Emitter, MOVING, REPLAY_STEP, System, Timer } from "../layout";
import { timerAt, world } from "../state";
import { codeOf } from "../vm/link";
import { threadAt } from "../vm/threads";
import { clockOf, inTicks, setOwnStep, STEP_TOLERANCE } from "./clock";
import { freeColumns } from "./columns";
import { expireTrails } from "./drain";
import { rewind } from "./emit";
import { hastenFade } from "./fade";
import { track, untrack } from "./moves";
import { fitPool } from "./needs";
import { arrive, jump } from "./pose";
import { removeAll } from "./remove";
import { spawnAtOnce } from "./spawn";
import { giveBirth, NOBODY, stepLayers } from "./step";
import { inherit } from "./velocity";

/** One step to arrive, and one to come to rest. */
const STEPS_OF_A_MOVE = 2;

/** Makes its timer due at the next step, unless it is paused. */
export function wake(emitter: Emitter): void {
  if (emitter.timeScale == 0) return;
  timerAt(emitter.system, emitter.timer).wake = 0;
  emitter.system.wake = 0;
}

/** Allocates a zeroed emitter, which is thus paused and empty. Address 0 if memory has run out. */
export function addEmitter(system: System): Emitter {
  const emitter = changetype<Emitter>(allocate(system.emitterBytes));
  const timer = changetype<Timer>(emitter ? push(system.timers, offsetof<Timer>()) : 0);
  if (!timer) {
    free(changetype<usize>(emitter));
    return NOBODY;
  }
  if (system.timers.count == 1)
    append(world.systems, changetype<usize>(system), offsetof<System>("previous"));
  timer.emitter = emitter;
  timer.wake = Infinity;
  emitter.system = system;
  emitter.timer = system.timers.count - 1;
  emitter.isFresh = true;
  emitter.serial = world.plays++;
  return emitter;
}

/** Links the programs that every playing effect needs, so that it can be stepped and drawn even if memory runs out. */
export function linkPrograms(system: System): void {
  for (let pool = system.pools; pool; pool = pool.next) {
    fitPool(pool);
    codeOf(pool.step, pool.needs);
    if (pool.drawable) prepareView(pool);
  }
}

/** Frees an emitter that has no particles and, if it was its effect's last, the pools' columns. */
export function removeEmitter(emitter: Emitter): void {
  const system = emitter.system;
  const last = timerAt(system, --system.timers.count);
  timerAt(system, emitter.timer).wake = last.wake;
  timerAt(system, emitter.timer).emitter = last.emitter;
  last.emitter.timer = emitter.timer;
  untrack(emitter);
  free(changetype<usize>(emitter));
  if (system.timers.count > 0) return;
  unlink(world.systems, changetype<usize>(system), offsetof<System>("previous"));
  release(system.timers);
  for (let pool = system.pools; pool; pool = pool.next) {
    freeColumns(pool);
    freeDrawing(pool);
  }
}

/** Sends it to its target during the next update. It is there at once if it has yet to run, or its time stands still. */
export function depart(emitter: Emitter): void {
  track(emitter);
  if (emitter.isFresh || emitter.timeScale == 0 || world.timeScale == 0) {
    jump(emitter);
    return;
  }
  emitter.arrival = world.updates + 1;
  emitter.moving = STEPS_OF_A_MOVE;
  emitter.system.needs |= MOVING;
  emitter.system.motion |= MOVING;
  wake(emitter);
}

function anchorClock(emitter: Emitter, clock: f64): void {
  emitter.clock = emitter.anchorClock = clock;
  emitter.anchorTime = world.time;
}

/** 0 pauses it, and it then has no steps in which to travel. */
export function setTimeScale(emitter: Emitter, timeScale: f64): void {
  anchorClock(emitter, clockOf(emitter));
  emitter.timeScale = timeScale;
  track(emitter);
  wake(emitter);
  if (timeScale != 0) return;
  timerAt(emitter.system, emitter.timer).wake = Infinity;
  emitter.step = 0;
  arrive(emitter);
}

/** Begins its births from the start of its timelines, at its target. */
export function restart(emitter: Emitter, isPrewarmed: bool): void {
  arrive(emitter);
  track(emitter);
  for (let pool = emitter.system.pools; pool; pool = pool.next) if (pool.timeline) rewind(pool, emitter);
  hastenFade(emitter);
  emitter.runStart = clockOf(emitter);
  emitter.isPrewarmed = isPrewarmed;
  emitter.isEmitting = true;
  emitter.strip++;
  wake(emitter);
}

/** Births outside a step, with the children that those start. They are at its target pose; a move goes on. */
export function burst(emitter: Emitter, layer: i32, count: f64): void {
  const position = emitter.position;
  const rotation = emitter.rotation;
  emitter.position = emitter.targetPosition;
  emitter.rotation = emitter.targetRotation;
  emitter.clock = clockOf(emitter);
  if (emitter.isVelocityGiven) inherit(emitter, emitter.givenVelocity);
  emitter.fadeEnd = 0;
  for (let pool = emitter.system.pools; pool; pool = pool.next) {
    pool.events.count = 0;
    fitPool(pool);
    const before = pool.count;
    if (pool.layer == layer) spawnAtOnce(pool, emitter, count, 0);
    giveBirth(pool, before);
  }
  emitter.position = position;
  emitter.rotation = rotation;
  wake(emitter);
}

/** Removes its particles and trails, without events. */
export function kill(emitter: Emitter): void {
  for (let pool = emitter.system.pools; pool; pool = pool.next) removeAll(pool, emitter);
  expireTrails(emitter, Infinity);
}

/** The work since the last call, on all threads. */
function takeWork(): f64 {
  let work = world.work;
  world.work = 0;
  for (let index = 0; index < world.threads; index++) {
    work += threadAt(index).work;
    threadAt(index).work = 0;
  }
  return work;
}

function playAlone(emitter: Emitter, seconds: f64, allowed: f64): f64 {
  const whole = world.fixedStep > 0 ? world.fixedStep : REPLAY_STEP;
  const steps = floor(seconds / whole + STEP_TOLERANCE);
  const rest = seconds - steps * whole;
  const total = rest > whole * STEP_TOLERANCE ? steps + 1 : steps;
  for (
    let index: f64 = 0;
    index < total && allowed >= 0 && (emitter.isEmitting || emitter.count > 0 || emitter.drains != 0);
    index++
  ) {
    setOwnStep(emitter, inTicks(index < steps ? whole : rest));
    emitter.clock += emitter.dt;
    emitter.nextBirth = Infinity;
    stepLayers(emitter.system, emitter, false);
    expireTrails(emitter, emitter.clock);
    if (emitter.nextBirth == Infinity) emitter.isEmitting = false;
    allowed -= takeWork();
  }
  return allowed;
}

/** Plays it on for these seconds while the world stands still. False if that took more particle steps than are `allowed`. */
export function fastForward(emitter: Emitter, seconds: f64, allowed: f64): bool {
  emitter.clock = clockOf(emitter);
  emitter.isFresh = false;
  arrive(emitter);
  return playApart(emitter, 0, seconds, allowed);
}

/**
 * Starts it afresh, and plays its prewarm and then `seconds` while the world stands still. False if it gave up, as
 * that took more particle steps than are `allowed`.
 */
export function replay(emitter: Emitter, prewarm: f64, seconds: f64, allowed: f64): bool {
  kill(emitter);
  anchorClock(emitter, 0);
  restart(emitter, true);
  return playApart(emitter, prewarm, seconds, allowed);
}

function playApart(emitter: Emitter, prewarm: f64, seconds: f64, allowed: f64): bool {
  takeWork();
  emitter.nextAwake = NOBODY;
  emitter.steps = 1;
  emitter.isContinuing = 0;
  world.isReplaying = true;
  const left = playAlone(emitter, seconds, playAlone(emitter, prewarm, allowed));
  world.isReplaying = false;
  for (let pool = emitter.system.pools; pool; pool = pool.next) if (pool.count > 0) expectParticles(pool);
  anchorClock(emitter, emitter.clock);
  emitter.steppedAt = world.time;
  if (emitter.timeScale == 0) emitter.step = 0;
  return left >= 0;
}
