// Ends the particles that live for ever, once their emitter is stopped. Each gets a deadline: an age at which it
// dies, and before which it fades for `FADE_SECONDS`. Their column exists only under the need `STOPPED`.
import {
  AGE_SLOT,
  BOUNDING,
  CHUNK,
  Emitter,
  Extent,
  FADE_SECONDS,
  ID_SLOT,
  LONGEST_FADE,
  Pool,
  STOPPED,
} from "../layout";
import { add, least, most } from "../ops/arithmetic";
import { extremesOf, splat, write } from "../simd";
import { cellAt, streamOf } from "../state";
import { yOf } from "../vector";
import { clockOf } from "./clock";
import { slotAt } from "./columns";
import { inspect } from "./inspect";
import { fitPool } from "./needs";

function livesForEver(pool: Pool): bool {
  return (pool.step.sensitivity & STOPPED) != 0;
}

/** Has an emitter's particles in one pool die within this many seconds, or a whole fade after their births. */
function setDeadlines(pool: Pool, emitter: Emitter, seconds: f32): void {
  const stream = streamOf(emitter, pool);
  if (stream.count == 0 || !livesForEver(pool)) return;
  pool.system.needs |= STOPPED;
  if (!fitPool(pool)) return;
  let slot = ID_SLOT;
  while (slotAt(pool, slot).needs != STOPPED) slot++;
  for (let lane = stream.start; lane < stream.start + stream.count; lane += 4) {
    const latest = most(add(v128.load(cellAt(pool, AGE_SLOT, lane)), splat(seconds)), splat(FADE_SECONDS));
    write(cellAt(pool, slot, lane), least(v128.load(cellAt(pool, slot, lane)), latest));
  }
}

function longestLifeLeft(pool: Pool, emitter: Emitter): f32 {
  let longest: f32 = 0;
  for (let first = 0, total = streamOf(emitter, pool).count; first < total; first += CHUNK) {
    const columns = inspect(pool, emitter, first, BOUNDING);
    if (!columns) break;
    const lifeLeft = changetype<Extent>(columns + (pool.slots << 2)).lifeLeft;
    const found = yOf(extremesOf(lifeLeft, min(total - first, CHUNK)));
    if (found > longest) longest = found;
  }
  return longest;
}

/** For `stop`. The fade ends with the last mortal particle, so that a basin does not go before its water. */
export function fadeOut(emitter: Emitter): void {
  let pool = emitter.system.pools;
  while (pool && !livesForEver(pool)) pool = pool.next;
  if (!pool || emitter.fadeEnd > 0) return;
  let seconds = FADE_SECONDS;
  for (pool = emitter.system.pools; pool; pool = pool.next)
    if (!livesForEver(pool)) seconds = max(seconds, min(longestLifeLeft(pool, emitter), LONGEST_FADE));
  emitter.fadeEnd = clockOf(emitter) + seconds;
  for (pool = emitter.system.pools; pool; pool = pool.next) setDeadlines(pool, emitter, seconds);
}

/** For `start`. What the last run has left fades at once, as the new run replaces it. */
export function hastenFade(emitter: Emitter): void {
  for (let pool = emitter.system.pools; pool && emitter.fadeEnd > 0; pool = pool.next)
    setDeadlines(pool, emitter, FADE_SECONDS);
  emitter.fadeEnd = 0;
}

/** Before a pool's step. Sub-emitters go on giving birth after a stop, and their children must end too. */
export function fadeChildren(pool: Pool, awake: Emitter): void {
  if (!pool.feeds || !livesForEver(pool)) return;
  for (let emitter = awake; emitter; emitter = emitter.nextAwake) {
    if (emitter.fadeEnd > 0) setDeadlines(pool, emitter, <f32>(emitter.fadeEnd - emitter.clock + emitter.dt));
  }
}
