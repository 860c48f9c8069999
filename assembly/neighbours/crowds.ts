// Works out, before a step, the pull of each particle's neighbours. Each emitter's particles get a grid of their own.
import { behaviorAt } from "../collide/records";
import { reserve } from "../heap";
import { Amount, Crowd, Emitter, Environment, NEIGHBOUR_WORK, Pool, WORLD_CROWD } from "../layout";
import { larger, smaller } from "../simd";
import { streamOf, world } from "../state";
import { draw } from "../step/amount";
import { toWorldAxes } from "../step/space";
import { vector } from "../vector";
import { flock } from "./flock";
import { fluid } from "./fluid";
import { buildGrid, sorted, storePull } from "./grid";

function setting(amount: Amount, owner: usize, emitter: Emitter): f32 {
  return <f32>draw(amount, owner, emitter.seed);
}

/** `owner` is the emitter, or the world's behaviour. False if memory has run out, and there is then no pull. */
function findPull(pool: Pool, emitter: Emitter, crowd: Crowd, owner: usize): bool {
  const stream = streamOf(emitter, pool);
  const scale: f32 = crowd.isLocal == pool.isLocal ? 1 : crowd.isLocal ? emitter.scale : 1 / emitter.scale;
  const radius = smaller(larger(setting(crowd.radius, owner, emitter) * scale, 1e-12), 1e12);
  const dt = emitter.step;
  const isBuilt = reserve(crowd.pull, <u64>pool.capacity * 12) && buildGrid(pool, stream, radius, dt, 0);
  crowd.pull.count = isBuilt ? pool.capacity : 0;
  if (!isBuilt) return false;
  const first = setting(crowd.first, owner, emitter);
  const second = setting(crowd.second, owner, emitter);
  sorted.pull = crowd.pull.data;
  sorted.pullStride = pool.capacity << 2;
  if (crowd.isFluid) fluid(radius, dt, first, second);
  else flock(radius, first, smaller(second, 1 / dt), setting(crowd.third, owner, emitter));
  // Four pairs take about as long as a particle's step.
  world.work += <f64>stream.count * NEIGHBOUR_WORK + <f64>(sorted.visited >> 2);
  return true;
}

/** The world's programs work in the world's axes. */
function pullToWorldAxes(emitter: Emitter): void {
  for (let particle: usize = 0; particle < sorted.bytes; particle += 4) {
    const at = sorted.pull + load<usize>(sorted.source + particle);
    const pull = vector(
      load<f32>(at),
      load<f32>(at + sorted.pullStride),
      load<f32>(at + 2 * sorted.pullStride),
    );
    storePull(particle, toWorldAxes(pull, emitter));
  }
}

export function consultNeighbours(pool: Pool, emitter: Emitter): void {
  for (let crowd = pool.crowds; crowd; crowd = crowd.next)
    findPull(pool, emitter, crowd, changetype<usize>(emitter));
  if (!(pool.needs & WORLD_CROWD & emitter.exposure)) return;
  const behaviors = changetype<Environment>(pool.environment).crowds;
  for (let index = 0; index < behaviors.count; index++) {
    const behavior = behaviorAt(behaviors, index);
    if (findPull(pool, emitter, behavior.crowd, changetype<usize>(behavior)) && pool.isLocal)
      pullToWorldAxes(emitter);
  }
}
