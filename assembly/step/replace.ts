// A full layer that replaces its oldest particles. Births are granted beyond its limit, and once they have arrived,
// the front of the range goes in one move for each column, however many orders there were.
import { BIRTH_WORK, Emitter, ID_SLOT, Pool, Stream } from "../layout";
import { cellAt, columnAt, streamOf, world } from "../state";
import { releaseIfEmpty } from "./ranges";
import { countDeaths } from "./remove";

/** The particles that the current orders will replace. They do not count against the budget, but are no more than it. */
let surplus = 0;

/** How many of the wanted births the budget allows. */
export function grantReplacing(pool: Pool, stream: Stream, wanted: f64): i32 {
  const free = max(pool.limit - stream.count - stream.arriving, 0);
  const room = world.budget - world.count + surplus;
  const granted = <i32>min(wanted, room < free ? <f64>room : <f64>free + <f64>(world.budget - surplus));
  surplus += max(granted - free, 0);
  return granted;
}

/** For each emitter that had an order, once all are carried out. */
export function removeReplaced(pool: Pool, emitter: Emitter): void {
  const stream = streamOf(emitter, pool);
  const replaced = stream.count - pool.limit;
  surplus = 0;
  if (replaced <= 0) return;
  for (let slot = ID_SLOT; slot < pool.stateSlots; slot++) {
    if (!columnAt(pool.columns, slot)) continue;
    const first = cellAt(pool, slot, stream.start);
    memory.copy(first, first + (replaced << 2), pool.limit << 2);
  }
  stream.count = pool.limit;
  world.work += <f64>replaced * BIRTH_WORK + pool.limit;
  countDeaths(pool, emitter, replaced);
  releaseIfEmpty(pool, stream);
}
