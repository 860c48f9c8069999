// The step of a pool's living particles.
import { COLLIDERS_PER_WORK, Emitter, Environment, Pool, WORLD_CROWD } from "../layout";
import { consultNeighbours } from "../neighbours/crowds";
import { emitterOf, lowestStream, streamOf, world } from "../state";
import { codeOf } from "../vm/link";
import { current } from "../vm/operands";
import { stepsIn } from "./clock";
import { flushEvents } from "./events";
import { fadeChildren } from "./fade";
import { beginPlan, chunkAt, NO_CHUNK, plan, plannedOwner, planStream, runChunk } from "./plan";
import { removeDead } from "./remove";
import { advanceTogether } from "./workers";

/** The particle steps that one particle's step counts as. A contact adds to it, as do the solids that are near. */
function workOfStep(pool: Pool, emitter: Emitter): i32 {
  const environment = changetype<Environment>(pool.environment);
  if (!environment || !emitter.exposure) return 1 + pool.colliderCount / COLLIDERS_PER_WORK;
  const shared = environment.planes.count + environment.fields.count + environment.limits.count;
  return 1 + (pool.colliderCount + shared) / COLLIDERS_PER_WORK;
}

function advancePlanned(pool: Pool): void {
  const code = codeOf(pool.step, pool.needs);
  // Work counts only in a replay, which has one emitter.
  world.work += <f64>plan.particles * workOfStep(pool, plannedOwner(0));
  if (!code || advanceTogether(pool, code)) return;
  for (let index = 0; index < plan.chunkCount; index++) {
    runChunk(code, pool, chunkAt(index), index > 0 ? chunkAt(index - 1) : NO_CHUNK);
    flushEvents(pool);
    removeDead(pool, chunkAt(index), current.survivors);
  }
}

function partsOf(pool: Pool, emitter: Emitter): f64 {
  const isExposed = pool.needs & WORLD_CROWD & emitter.exposure;
  return stepsIn(
    emitter.dt,
    min(pool.longestStep, isExposed ? changetype<Environment>(pool.environment).longestStep : Infinity),
  );
}

/** A fluid takes its step in parts, and the pull of a particle's neighbours is worked out before each. */
function advanceCrowds(pool: Pool, awake: Emitter): void {
  for (let emitter = awake; emitter; emitter = emitter.nextAwake) {
    emitter.partsLeft = <i32>partsOf(pool, emitter);
    emitter.stepEnd = emitter.clock;
  }
  while (beginPlan(pool)) {
    for (let emitter = awake; emitter; emitter = emitter.nextAwake) {
      if (emitter.partsLeft == 0 || streamOf(emitter, pool).count == 0) continue;
      const parts = partsOf(pool, emitter);
      const part = emitter.dt / parts;
      if (<f64>emitter.partsLeft < parts) emitter.isContinuing = -1;
      emitter.clock = emitter.stepEnd - --emitter.partsLeft * part;
      emitter.step = <f32>part;
      emitter.later = <f32>emitter.partsLeft * emitter.step;
      consultNeighbours(pool, emitter);
      planStream(pool, streamOf(emitter, pool), !pool.keepsOrder);
    }
    if (plan.particles == 0) break;
    advancePlanned(pool);
  }
  for (let emitter = awake; emitter; emitter = emitter.nextAwake) {
    emitter.clock = emitter.stepEnd;
    emitter.step = <f32>emitter.dt;
    emitter.later = 0;
    emitter.isContinuing = -i32(emitter.stepsLeft < emitter.steps - 1);
  }
}

/** Advances the particles of the `awake` emitters. With `areAll`, those are all that have any and are not paused. */
export function advance(pool: Pool, awake: Emitter, areAll: bool): void {
  fadeChildren(pool, awake);
  if (pool.crowds || pool.needs & WORLD_CROWD) return advanceCrowds(pool, awake);
  if (!beginPlan(pool)) return;
  const isBackward = !pool.keepsOrder;
  if (areAll) {
    // In the order of their addresses, the ranges fill their chunks.
    for (let stream = lowestStream(pool); stream; stream = stream.after) {
      if (emitterOf(stream, pool).timeScale != 0) inline.always(planStream(pool, stream, isBackward));
    }
  } else {
    for (let emitter = awake; emitter; emitter = emitter.nextAwake)
      planStream(pool, streamOf(emitter, pool), isBackward);
  }
  if (plan.particles > 0) advancePlanned(pool);
}
