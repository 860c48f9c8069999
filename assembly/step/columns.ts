// The memory of a pool's columns. A column that holds one constant unless some need is set exists only while it is.
import { enlarge, free, release } from "../heap";
import { ID_SLOT, Pool, Slot } from "../layout";
import { splat, write } from "../simd";
import { cellAt, columnAt, lowestStream, setColumn } from "../state";

export function slotAt(pool: Pool, slot: i32): Slot {
  return changetype<Slot>(pool.slotInfo + slot * offsetof<Slot>());
}

export function isKept(pool: Pool, slot: i32): bool {
  const needs = slotAt(pool, slot).needs;
  return needs == 0 || (needs & pool.needs) != 0;
}

/** False if memory has run out. */
export function sizeColumn(pool: Pool, slot: i32, lanes: i32): bool {
  const column = enlarge(columnAt(pool.columns, slot), (<u64>lanes) << 2);
  if (column) setColumn(pool.columns, slot, column);
  return column != 0;
}

export function dropColumn(pool: Pool, slot: i32): void {
  free(columnAt(pool.columns, slot));
  setColumn(pool.columns, slot, 0);
}

/** Gives the pool the state's columns that it needs and no others, and all its columns this many lanes. False if memory has run out. */
export function fitColumns(pool: Pool, lanes: i32): bool {
  for (let slot = ID_SLOT; slot < pool.stateSlots; slot++) {
    if (!isKept(pool, slot) || lanes == 0) {
      dropColumn(pool, slot);
      continue;
    }
    const isNew = columnAt(pool.columns, slot) == 0;
    if (!sizeColumn(pool, slot, lanes)) return false;
    const idle = splat(slotAt(pool, slot).idle);
    for (let lane = 0; isNew && lane < pool.capacity; lane += 4) write(cellAt(pool, slot, lane), idle);
  }
  for (let slot = pool.stateSlots; slot < pool.slots; slot++) {
    if (columnAt(pool.columns, slot) && !sizeColumn(pool, slot, lanes)) return false;
  }
  pool.capacity = lanes;
  return true;
}

/** Whether every particle holds the slot's `idle` value, so that its column could go. */
export function isIdle(pool: Pool, slot: i32): bool {
  const idle = slotAt(pool, slot).idle;
  for (let stream = lowestStream(pool); stream; stream = stream.after) {
    const end = cellAt(pool, slot, stream.start + stream.count);
    let at = cellAt(pool, slot, stream.start);
    for (; at + 16 <= end; at += 16) if (v128.any_true(f32x4.ne(v128.load(at), splat(idle)))) return false;
    for (; at < end; at += 4) if (load<f32>(at) != idle) return false;
  }
  return true;
}

/** For a pool without particles. */
export function freeColumns(pool: Pool): void {
  for (let slot = ID_SLOT; slot < pool.slots; slot++) dropColumn(pool, slot);
  pool.capacity = 0;
  release(pool.events);
  for (let crowd = pool.crowds; crowd; crowd = crowd.next) release(crowd.pull);
}
