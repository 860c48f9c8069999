// Carries out a step's orders. Most emitters have a birth or two in a step, so the newborns of all of them are staged
// side by side, get their start values and their first step there, and only then go to their own ranges.
import { runScripts } from "../host";
import {
  CHUNK,
  Emitter,
  EVENT_SLOT,
  ID_SLOT,
  MIXED,
  NEWBORN,
  Pool,
  Program,
  SIBLING_SLOT,
  TIME_LEFT_SLOT,
} from "../layout";
import { add, least, most, mul, ratio, root, sub } from "../ops/arithmetic";
import { listFailed, selectedAt } from "../ops/masks";
import { copyLanes, fillLanes, splat, write } from "../simd";
import { columnAt, streamOf } from "../state";
import { codeOf } from "../vm/link";
import { current, IN_NURSERY, spanAt } from "../vm/operands";
import { runLanes, soleSpan } from "../vm/run";
import { drainTrails } from "./drain";
import { flushEvents } from "./events";
import { releaseIfEmpty } from "./ranges";
import { countDeaths, dead, moves } from "./remove";
import { removeReplaced } from "./replace";
import { Order, orderAt, orders } from "./spawn";
import { stage, staging } from "./staging";

/** A move is a target in the pool and, in two u16, a source in the staged chunk and a length. All are in bytes. */
const MOVE_BYTES: usize = 8;

/** Whether the staged newborns have more than one emitter. */
let isMixed = false;

function ownerAt(at: usize): Emitter {
  return load<Emitter>(staging.owners + at);
}

/** The seconds that the births numbered `turns` in an order have left of their step. */
function timesLeft(order: Order, turns: v128): v128 {
  if (order.rate < 0) return splat(order.timeLeft);
  // rate·t + slope·t²/2 = integral, in the form that holds for a slope of 0.
  const integral = add(f32x4.convert_i32x4_s(turns), splat(order.due));
  let meanRate = splat(order.rate);
  if (order.slope != 0) {
    const finalRate = root(
      most(add(mul(meanRate, meanRate), mul(integral, splat(2 * order.slope))), splat(0)),
    );
    meanRate = mul(add(meanRate, finalRate), splat(0.5));
  }
  return least(
    most(sub(splat(order.timeLeft), ratio(integral, meanRate)), splat(0)),
    splat(order.emitter.step),
  );
}

/** Writes whole vectors: what runs over is overwritten by the next order, or lies in the spare lanes. */
function stageBirths(order: Order, skipped: i32, lane: i32, count: i32): void {
  const columns = staging.columns;
  let turns = i32x4.add(i32x4.splat(skipped), i32x4(0, 1, 2, 3));
  for (let at: usize = lane << 2, end: usize = (lane + count) << 2; at < end; at += 16) {
    write(staging.owners + at, i32x4.splat(changetype<i32>(order.emitter)));
    write(columnAt(columns, TIME_LEFT_SLOT) + at, timesLeft(order, turns));
    write(columnAt(columns, ID_SLOT) + at, i32x4.add(turns, i32x4.splat(order.firstId)));
    if (order.event) {
      write(columnAt(columns, EVENT_SLOT) + at, i32x4.splat(<i32>order.event));
      write(columnAt(columns, SIBLING_SLOT) + at, turns);
    }
    turns = i32x4.add(turns, i32x4.splat(4));
  }
}

/** Runs a program on some of the staged lanes, a chunk at most. False if there is no memory for its code. */
function runStaged(pool: Pool, program: Program, first: i32, count: i32): bool {
  const code = codeOf(program, pool.needs | NEWBORN | (isMixed ? MIXED : 0));
  if (!code) return false;
  current.pool = pool;
  current.poolOffset = IN_NURSERY;
  runLanes(code, staging.owners + (first << 2), staging.columns, first, count);
  return true;
}

function giveStartValues(pool: Pool, birth: Program, first: i32, end: i32): bool {
  // Programs follow the addresses in the spare lanes too.
  fillLanes(staging.owners + (end << 2), splat(0), 16);
  fillLanes(columnAt(staging.columns, EVENT_SLOT) + (end << 2), splat(0), 16);
  for (; first < end; first += CHUNK)
    if (!runStaged(pool, birth, first, min(end - first, CHUNK))) return false;
  return true;
}

/** The end of the run of one emitter's lanes that begins here, up to `limit`. */
function endOfRun(at: usize, limit: usize): usize {
  const owner = v128.load32_splat(staging.owners + at);
  for (at += 4; at < limit; at += 16) {
    const others = i32x4.bitmask(i32x4.ne(v128.load(staging.owners + at), owner));
    if (others) return min(at + (ctz(others) << 2), limit);
  }
  return limit;
}

function discard(pool: Pool, emitter: Emitter, count: i32): void {
  streamOf(emitter, pool).arriving -= count;
  countDeaths(pool, emitter, count);
  releaseIfEmpty(pool, streamOf(emitter, pool));
}

/** Appends a staged chunk's survivors to their ranges. `dead` holds the others. */
function deliver(pool: Pool, chunk: usize, bytes: usize, deaths: i32): void {
  let end = moves;
  for (let at: usize = 0, death = 0; at < bytes; death++, at += 4) {
    const limit = death < deaths ? selectedAt(dead, death) : bytes;
    while (at < limit) {
      const length = endOfRun(chunk + at, chunk + limit) - chunk - at;
      const stream = streamOf(ownerAt(chunk + at), pool);
      store<usize>(end, (stream.start + stream.count) << 2);
      store<u32>(end, at | (length << 16), 4);
      stream.count += <i32>(length >> 2);
      stream.arriving -= <i32>(length >> 2);
      end += MOVE_BYTES;
      at += length;
    }
    if (at >= bytes) break;
    drainTrails(pool, ownerAt(chunk + at), staging.columns, chunk, dead + (death << 1), 1);
    discard(pool, ownerAt(chunk + at), 1);
  }
  for (let slot = ID_SLOT; slot < pool.stateSlots; slot++) {
    const to = columnAt(pool.columns, slot);
    const from = columnAt(staging.columns, slot) + chunk;
    for (let move = moves; to && move < end; move += MOVE_BYTES) {
      copyLanes(to + load<usize>(move), from + load<u16>(move, 4), load<u16>(move, 6));
    }
  }
}

function takeFirstSteps(pool: Pool, count: i32, areSound: bool): void {
  for (let first = 0; first < count; first += CHUNK) {
    const lanes = min(count - first, CHUNK);
    if (areSound && runStaged(pool, pool.step, first, lanes)) {
      flushEvents(pool);
      const deaths = (<i32>(listFailed(current.survivors, spanAt(soleSpan(lanes)), dead) - dead)) >> 1;
      deliver(pool, first << 2, lanes << 2, deaths);
    } else for (let lane = first; lane < first + lanes; lane++) discard(pool, ownerAt(lane << 2), 1);
  }
}

/** Where memory has run out, the births that were granted die at once. */
function discardOrders(pool: Pool): void {
  for (let index = 0; index < orders.count; index++)
    discard(pool, orderAt(index).emitter, orderAt(index).count);
}

function stageOrders(pool: Pool, total: i32): void {
  // A script's `onSpawn` is called once for all of them.
  const batch = pool.isScripted ? total : min(total, CHUNK);
  if (!stage(pool, batch)) return discardOrders(pool);
  for (let index = 0, skipped = 0; total > 0;) {
    const count = min(total, batch);
    let areSound = true;
    isMixed = false;
    for (let lane = 0, unborn = 0; lane < count;) {
      const order = orderAt(index);
      const taken = min(order.count - skipped, count - lane);
      stageBirths(order, skipped, lane, taken);
      if (taken > 0 && order.emitter != ownerAt(0)) isMixed = true;
      lane += taken;
      skipped += taken;
      if (skipped == order.count) {
        index++;
        skipped = 0;
      }
      if (lane < count && orderAt(index).birth == order.birth) continue;
      if (!giveStartValues(pool, order.birth, unborn, lane)) areSound = false;
      unborn = lane;
    }
    if (pool.isScripted && areSound) runScripts(pool, 0, staging.columns, staging.lanes, 0, count);
    takeFirstSteps(pool, count, areSound);
    total -= count;
  }
}

/** `count` is the number of births that the orders hold. */
export function carryOutOrders(pool: Pool, count: i32): void {
  if (count > 0) stageOrders(pool, count);
  for (let index = 0; pool.replaces && index < orders.count; index++)
    removeReplaced(pool, orderAt(index).emitter);
  orders.count = 0;
}
