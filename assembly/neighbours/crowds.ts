// Works out, before a step, the pull of each particle's neighbours. Each emitter's particles get a grid of
// their own, so that no emitter changes so much as the order of another's sums.
import { draw } from "../amount";
import { workspace } from "../host";
import { Amount, Crowd, Emitter, OWNER_SLOT, Pool, System } from "../layout";
import { larger, smaller, splat, write } from "../simd";
import { cellAt, streamOf, timerAt, world } from "../state";
import { flock } from "./flock";
import { fluid } from "./fluid";
import { buildGrid, gridBytes } from "./grid";

function setting(amount: Amount, pool: Pool, emitter: Emitter): f32 {
  return <f32>draw(amount, pool, emitter, emitter.seed);
}

function pull(pool: Pool, crowd: Crowd, emitter: Emitter, members: usize, count: i32, room: usize): void {
  const scale: f32 = crowd.scaling == 0 ? 1 : crowd.scaling > 0 ? emitter.scale : 1 / emitter.scale;
  const radius = smaller(larger(setting(crowd.radius, pool, emitter) * scale, 1e-12), 1e12);
  const dt = world.step;
  const first = setting(crowd.first, pool, emitter);
  const second = setting(crowd.second, pool, emitter);
  buildGrid(pool, members, count, room, radius, dt);
  if (crowd.isFluid) fluid(pool, crowd.slot, radius, dt, first, second);
  else flock(pool, crowd.slot, radius, first, smaller(second, 1 / dt), setting(crowd.third, pool, emitter));
}

/** `only` is the emitter that is being replayed, if one is. */
export function consultNeighbours(system: System, pool: Pool, only: Emitter): void {
  const total = pool.count - pool.first;
  const memberBytes: usize = ((total + 4) << 2) | 15;
  const members: usize = total > 0 ? workspace(memberBytes + 1 + gridBytes(total)) : 0;
  if (!members) return;

  // A counting sort by emitter, which keeps the pool's order within each.
  const emitters = only ? 1 : system.emitterCount;
  let next = members;
  for (let index = 0; index < emitters; index++) {
    const stream = streamOf(only ? only : timerAt(system, index).emitter, pool);
    stream.cursor = next;
    next += stream.count << 2;
  }
  for (let index = pool.first; index < pool.count; index++) {
    const stream = streamOf(load<Emitter>(cellAt(pool, OWNER_SLOT, index)), pool);
    store<i32>(stream.cursor, index << 2);
    stream.cursor += 4;
  }
  write(next, splat(0));

  for (let index = 0; index < emitters; index++) {
    const emitter = only ? only : timerAt(system, index).emitter;
    const stream = streamOf(emitter, pool);
    if (stream.count == 0 || emitter.running == 0) continue;
    for (let crowd = pool.crowds; crowd; crowd = crowd.next) {
      pull(
        pool,
        crowd,
        emitter,
        stream.cursor - (stream.count << 2),
        stream.count,
        members + memberBytes + 1,
      );
    }
  }
}
