// Takes the dead out of a chunk's spans, straight after its step, while it is in the cache.
import { CHUNK, Emitter, ID_SLOT, Pool, Stream } from "../layout";
import { listFailed, selectedAt } from "../ops/masks";
import { columnAt, streamOf, world } from "../state";
import { drainTrails } from "./drain";
import { Chunk, plannedOwner, plannedSpan } from "./plan";
import { releaseIfEmpty } from "./ranges";

/** The selection of one span's dead. */
export const dead = memory.data((CHUNK + 4) * 2, 16);
/** Room for eight bytes for each lane of a chunk. Here they are two offsets in a column, a target and a source. */
export const moves = memory.data(CHUNK * 8, 16);
/** The bytes that the earlier chunks of a long range have lost. */
let gap: usize = 0;

export function countDeaths(pool: Pool, emitter: Emitter, deaths: i32): void {
  emitter.count -= deaths;
  pool.count -= deaths;
  world.count -= deaths;
  world.died += deaths;
}

function slide(from: usize, end: usize, by: usize): void {
  if (by == 0) return;
  for (; from + 16 <= end; from += 16) v128.store(from - by, v128.load(from));
  for (; from < end; from += 4) store<u32>(from - by, load<u32>(from));
}

/** Slides the living of a span over its dead, and over the `gap`. */
function closeGaps(pool: Pool, chunk: usize, start: usize, end: usize, deaths: i32): void {
  for (let slot = ID_SLOT; slot < pool.stateSlots; slot++) {
    if (!columnAt(pool.columns, slot)) continue;
    const column = columnAt(pool.columns, slot) + chunk;
    let from = column + start;
    for (let index = 0; index < deaths; index++) {
      const hole = column + selectedAt(dead, index);
      slide(from, hole, gap + (index << 2));
      from = hole + 4;
    }
    slide(from, column + end, gap + (deaths << 2));
  }
  gap += deaths << 2;
}

/** The dead go from the last to the first, so the range's last particle has had its step, and is alive when it moves. */
function planFills(stream: Stream, chunk: usize, deaths: i32, move: usize): usize {
  let last: usize = (stream.start + stream.count) << 2;
  for (let index = deaths - 1; index >= 0; index--, move += 8) {
    store<usize>(move, chunk + selectedAt(dead, index));
    store<usize>(move, (last -= 4), 4);
  }
  return move;
}

function fillHoles(pool: Pool, end: usize): void {
  for (let slot = ID_SLOT; slot < pool.stateSlots; slot++) {
    const column = columnAt(pool.columns, slot);
    if (!column) continue;
    for (let move = moves; move < end; move += 8)
      store<u32>(column + load<usize>(move), load<u32>(column + load<usize>(move, 4)));
  }
}

export function removeDead(pool: Pool, chunk: Chunk, survivors: usize): void {
  let move = moves;
  for (let index = chunk.firstSpan; index < chunk.endSpan; index++) {
    const span = plannedSpan(index);
    const deaths = (<i32>(inline.always(listFailed(survivors, span, dead)) - dead)) >> 1;
    const emitter = plannedOwner(index);
    const stream = streamOf(emitter, pool);
    if (deaths > 0) drainTrails(pool, emitter, pool.columns, chunk.start, dead, deaths);
    if (pool.keepsOrder) {
      if (chunk.start + span.start == <usize>(stream.start << 2)) gap = 0;
      if (deaths > 0 || gap > 0) closeGaps(pool, chunk.start, span.start, span.end, deaths);
    } else move = planFills(stream, chunk.start, deaths, move);
    stream.count -= deaths;
    countDeaths(pool, emitter, deaths);
    if (stream.count == 0) releaseIfEmpty(pool, stream);
  }
  if (move > moves) fillHoles(pool, move);
}

export function removeAll(pool: Pool, emitter: Emitter): void {
  const stream = streamOf(emitter, pool);
  countDeaths(pool, emitter, stream.count);
  stream.count = 0;
  releaseIfEmpty(pool, stream);
}
