// A need is added as soon as an emitter has it, and taken back at a review, once nothing has it any more. So an
// emitter that moves in every other frame does not make its effect switch programs in each.
import { Environment, ID_SLOT, Pool, ROTATED, System } from "../layout";
import { columnAt, firstSystem, timerAt } from "../state";
import { fitColumns, isIdle, slotAt } from "./columns";
import { makeRoomForOwn, refreshEnvironment } from "./environment";
import { compactIfSparse } from "./ranges";

const STEPS_BETWEEN_REVIEWS = 64;

/** Readies a pool's columns for what its emitters and the world need now. False if memory has run out. */
export function fitPool(pool: Pool): bool {
  const environment = changetype<Environment>(pool.environment);
  if (environment && !environment.isCurrent) refreshEnvironment(environment);
  const needs = pool.system.needs | (environment ? environment.needs : 0);
  if (needs == pool.needs && pool.isFitted) return true;
  pool.needs = needs;
  return (pool.isFitted = makeRoomForOwn(pool.colliderCount) && fitColumns(pool, pool.capacity));
}

export function fitPools(): void {
  for (let system = firstSystem(); system; system = system.next)
    for (let pool = system.pools; pool; pool = pool.next) fitPool(pool);
}

/** Those of the `dropped` needs that living particles still have, such as a scale that they were born with. */
function lingeringNeeds(pool: Pool, dropped: i32): i32 {
  let needs = 0;
  for (let slot = ID_SLOT; slot < pool.stateSlots; slot++) {
    const own = slotAt(pool, slot).needs & dropped;
    if (own && columnAt(pool.columns, slot) && !isIdle(pool, slot)) needs |= own;
  }
  return needs;
}

/** Called at each step of the system. */
export function reviewNeeds(system: System): void {
  if (++system.stepsUnreviewed < STEPS_BETWEEN_REVIEWS) return;
  let needs = system.motion;
  for (let index = 0; needs != system.needs && index < system.timers.count; index++) {
    const emitter = timerAt(system, index).emitter;
    // One that turns back to the identity is rotated until it gets there.
    needs |= emitter.needs | (emitter.moving ? system.needs & ROTATED : 0);
  }
  for (let pool = system.pools; pool; pool = pool.next) {
    if (needs != system.needs) needs |= lingeringNeeds(pool, system.needs & ~needs);
    compactIfSparse(pool);
  }
  system.needs = needs;
  system.stepsUnreviewed = 0;
  system.motion = 0;
}
