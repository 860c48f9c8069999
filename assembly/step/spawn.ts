// Grants births, within the limits, as a list of orders. The nursery then carries them out.
import { push } from "../heap";
import { Buffer, Emitter, Event, Feed, LIFE, LifeEvent, MIXED, Pool, Program, STRIDE } from "../layout";
import { streamOf, world } from "../state";
import { draw, drawPrepared, prepareDraw } from "./amount";
import { eventAt } from "./events";
import { makeRoom } from "./ranges";
import { grantReplacing } from "./replace";

/** A count sees its event's time rounded to this many parts of a second, which hides the rounding of ages. */
const EVENT_TICKS: f64 = 1e4;

/** Births that follow each other in one emitter. */
@unmanaged
export class Order {
  emitter: Emitter;
  birth: Program;
  count: i32;
  firstId: u32;
  /** For children. */
  event: usize;
  /** Seconds to the end of the step, from the births or from the start of their flow. */
  timeLeft: f32;
  /**
   * For a flow whose rate changes linearly. The first birth comes when the rate's integral reaches `due`, and the
   * others at each whole number after. A `rate` below 0 stands for births all at once.
   */
  rate: f32;
  slope: f32;
  due: f32;
}

export const orders = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));
/** Takes the fields of an order of which nothing was granted. */
const refused = changetype<Order>(memory.data(offsetof<Order>(), 4));

export function orderAt(index: i32): Order {
  return changetype<Order>(orders.data + index * offsetof<Order>());
}

/** The first of these births, if the last would replace them at once. They are dropped. */
function outrun(pool: Pool, wanted: f64): f64 {
  return pool.replaces ? max(wanted - pool.limit, 0) : 0;
}

export function spawnAtOnce(pool: Pool, emitter: Emitter, wanted: f64, timeLeft: f32): Order {
  const stream = streamOf(emitter, pool);
  let granted = min(pool.limit - stream.count - stream.arriving, world.budget - world.count);
  if (pool.replaces) granted = grantReplacing(pool, stream, wanted - outrun(pool, wanted));
  else if (wanted < granted) granted = <i32>wanted;
  let order = granted > 0 ? changetype<Order>(push(orders, offsetof<Order>())) : refused;
  if (!order) order = refused;
  granted = order == refused ? 0 : makeRoom(pool, stream, granted);
  order.emitter = emitter;
  order.birth = pool.birth;
  order.count = granted;
  order.firstId = stream.births + <u32>(<u64>outrun(pool, wanted));
  order.event = 0;
  order.timeLeft = timeLeft;
  order.rate = -1;
  emitter.count += granted;
  pool.count += granted;
  world.count += granted;
  world.born += granted;
  world.dropped += wanted - granted;
  // Dropped births use up their numbers too, so that a limit changes nothing about the others.
  stream.births += <u32>(<u64>wanted);
  return order;
}

/** Gives the number that were granted. */
export function spawnInTurn(
  pool: Pool,
  emitter: Emitter,
  count: f64,
  due: f32,
  rate: f32,
  slope: f32,
  timeLeft: f32,
): i32 {
  const order = inline.always(spawnAtOnce(pool, emitter, count, timeLeft));
  order.rate = rate;
  order.slope = slope;
  order.due = due + <f32>outrun(pool, count);
  return order.count;
}

function spawnFamily(pool: Pool, feed: Feed, event: Event, count: f64): void {
  if (count < 1) return;
  const order = spawnAtOnce(pool, event.emitter, floor(count), event.timeLeft);
  order.birth = feed.birth;
  order.event = changetype<usize>(event);
}

/** The events whose counts are being worked out together. */
const waiting = memory.data(STRIDE * 4, 4);

/** Children for the events of a feed's source in this step. */
export function spawnChildren(pool: Pool, feed: Feed): void {
  const events = feed.source.events;
  const amount = feed.count;
  for (let index = 0; index < events.count;) {
    let lanes = 0;
    for (; index < events.count && lanes < STRIDE; index++) {
      const event = eventAt(events, index);
      const owner = changetype<usize>(event.emitter);
      if (<i32>event.kind != feed.kind) continue;
      if (feed.kind == LIFE) {
        if (changetype<LifeEvent>(event).feed != feed.index) continue;
        world.dropped += changetype<LifeEvent>(event).dropped;
      }
      if (amount.program) {
        const time = nearest((event.emitter.clock - event.timeLeft) * EVENT_TICKS) / EVENT_TICKS;
        store<Event>(waiting + (lanes << 2), event);
        prepareDraw(amount, lanes++, owner, event.key, time);
      } else spawnFamily(pool, feed, event, draw(amount, owner, event.key));
    }
    const counts = lanes > 0 ? drawPrepared(amount, lanes, lanes > 1 ? MIXED : 0) : 0;
    for (let at: usize = 0; at < <usize>(lanes << 2); at += 4)
      spawnFamily(pool, feed, load<Event>(waiting + at), load<f32>(counts + at));
  }
}
