// Makes room for newborns and says when each is born. Birth programs give them the rest.
import { draw } from "./amount";
import { eventAt } from "./events";
import { growPool } from "./host";
import { AGE_SLOT, Emitter, Feed, ID_SLOT, OWNER_SLOT, Pool, STRIDE, X_SLOT, Y_SLOT } from "./layout";
import { add, least, most, mul, ratio, root, sub } from "./ops/arithmetic";
import { splat, write } from "./simd";
import { cellAt, streamOf, world } from "./state";

// These two write whole vectors; every column has spare lanes at its end for that.
function fill(pool: Pool, slot: i32, first: i32, value: v128): void {
  const end = cellAt(pool, slot, pool.count);
  for (let at = cellAt(pool, slot, first); at < end; at += 16) write(at, value);
}

function enumerate(pool: Pool, slot: i32, first: i32, from: u32): void {
  const end = cellAt(pool, slot, pool.count);
  let numbers = i32x4.add(i32x4.splat(from), i32x4(0, 1, 2, 3));
  for (let at = cellAt(pool, slot, first); at < end; at += 16) {
    write(at, numbers);
    numbers = i32x4.add(numbers, i32x4.splat(4));
  }
}

/** Appends as many of the wanted particles as the limits allow, and gives the index of the first. */
function admit(pool: Pool, emitter: Emitter, wanted: f64): i32 {
  const stream = streamOf(emitter, pool);
  const first = pool.count;
  let granted = min(pool.limit - stream.count, world.budget - world.count);
  if (wanted < granted) granted = <i32>wanted;
  if (first + granted > pool.capacity) {
    growPool(pool, first + granted);
    granted = min(granted, pool.capacity - first);
  }
  pool.count += granted;
  stream.count += granted;
  emitter.count += granted;
  world.count += granted;
  world.born += granted;
  world.dropped += wanted - granted;
  fill(pool, OWNER_SLOT, first, i32x4.splat(changetype<i32>(emitter)));
  enumerate(pool, ID_SLOT, first, stream.births);
  // Dropped births use up their numbers too, so that a limit changes nothing about the others.
  stream.births += <u32>(<u64>wanted);
  return first;
}

export function spawnAtOnce(pool: Pool, emitter: Emitter, count: f64, timeLeft: f32): i32 {
  const first = admit(pool, emitter, count);
  fill(pool, AGE_SLOT, first, splat(timeLeft));
  return first;
}

/**
 * Births at a rate that changes linearly, from `timeLeft` before the end of the step. The first comes when
 * the rate's integral reaches `due`, and the others at each whole number after.
 */
export function spawnInTurn(
  pool: Pool,
  emitter: Emitter,
  count: f64,
  due: f32,
  rate: f32,
  slope: f32,
  timeLeft: f32,
): void {
  const first = admit(pool, emitter, count);
  const end = cellAt(pool, AGE_SLOT, pool.count);
  let turn = f32x4(0, 1, 2, 3);
  for (let at = cellAt(pool, AGE_SLOT, first); at < end; at += 16) {
    // rate·t + slope·t²/2 = integral, in the form that holds for a slope of 0.
    const integral = add(turn, splat(due));
    let meanRate = splat(rate);
    if (slope != 0) {
      const finalRate = root(most(add(splat(rate * rate), mul(integral, splat(2 * slope))), splat(0)));
      meanRate = mul(add(meanRate, finalRate), splat(0.5));
    }
    write(at, least(most(sub(splat(timeLeft), ratio(integral, meanRate)), splat(0)), splat(world.step)));
    turn = add(turn, splat(4));
  }
}

/** Children for the events of a feed's source in this step. */
export function spawnChildren(pool: Pool, feed: Feed): void {
  const events = feed.source.events;
  for (let index = 0; index < events.count; index++) {
    const event = eventAt(events, index);
    if (<i32>event.kind != feed.kind) continue;
    const first = spawnAtOnce(
      pool,
      event.emitter,
      floor(draw(feed.count, pool, event.emitter, event.key)),
      event.timeLeft,
    );
    fill(pool, X_SLOT, first, i32x4.splat(changetype<i32>(event)));
    enumerate(pool, Y_SLOT, first, 0);
  }
  // The birth program follows the addresses in the spare lanes too.
  for (let spare = 0; spare < STRIDE; spare += 4) write(cellAt(pool, X_SLOT, pool.count + spare), splat(0));
}
