import { ID_SLOT, Pool } from "../layout";
import { add } from "../ops/arithmetic";
import { laneOf, splat, write } from "../simd";
import { cellAt, columnAt, firstSystem, lowestStream, timerAt } from "../state";
import { vector } from "../vector";
import { slotAt } from "./columns";
import { shiftDeadTrails } from "./drain";
import { track } from "./moves";

function shiftColumn(pool: Pool, slot: i32, by: v128): void {
  for (let stream = lowestStream(pool); stream; stream = stream.after) {
    const end = cellAt(pool, slot, stream.start + stream.count);
    for (let at = cellAt(pool, slot, stream.start); at < end; at += 16) write(at, add(v128.load(at), by));
  }
}

/** Adds an offset to all the world coordinates that emitters and particles hold. */
export function shift(x: f32, y: f32, z: f32): void {
  const offset = vector(x, y, z);
  for (let system = firstSystem(); system; system = system.next) {
    for (let index = 0; index < system.timers.count; index++) {
      const emitter = timerAt(system, index).emitter;
      emitter.position = add(emitter.position, offset);
      emitter.previousPosition = add(emitter.previousPosition, offset);
      emitter.targetPosition = add(emitter.targetPosition, offset);
      emitter.lastTarget = add(emitter.lastTarget, offset);
      if (emitter.surface) write(emitter.surface.pose, add(v128.load(emitter.surface.pose), offset));
      emitter.isShifted = system.travellingBytes > 0;
      if (emitter.isShifted) track(emitter);
    }
    for (let pool = system.pools; pool; pool = pool.next) {
      shiftDeadTrails(pool, offset);
      for (let slot = ID_SLOT; slot < pool.stateSlots; slot++) {
        const axis = slotAt(pool, slot).axis;
        if (axis && columnAt(pool.columns, slot)) shiftColumn(pool, slot, splat(laneOf(offset, axis - 1)));
      }
    }
  }
}
