// Looks at an emitter's particles without changing them.
import { reserve } from "../heap";
import { BOUNDING, Buffer, CHUNK, Emitter, ID_SLOT, Pool, STRIDE } from "../layout";
import { least, most } from "../ops/arithmetic";
import { extremesOf, splat, write } from "../simd";
import { columnAt, setColumn, streamOf } from "../state";
import { vector, xOf, yOf } from "../vector";
import { codeOf } from "../vm/link";
import { current } from "../vm/operands";
import { runLanes } from "../vm/run";
import { fitPool } from "./needs";

const room = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));
const owners = memory.data(16, 16);
const corners = memory.data(32, 16);

/**
 * Runs a pool's view for `READING` or `BOUNDING` on an emitter's particles from `first` on, a chunk at most. Gives a
 * table of their columns, in which its results follow the pool's own slots; or 0 if memory has run out.
 */
export function inspect(pool: Pool, emitter: Emitter, first: i32, purpose: i32): usize {
  const code = fitPool(pool) ? codeOf(pool.view, pool.needs | purpose) : null;
  const stream = streamOf(emitter, pool);
  const count = min(stream.count - first, CHUNK);
  const slots = pool.view.slots;
  const tableBytes: usize = ((slots << 2) + 63) & -64;
  const columnBytes: usize = (((count + STRIDE - 1) & -STRIDE) + STRIDE) << 2;
  if (!code || !reserve(room, tableBytes + (slots - pool.slots) * columnBytes)) return 0;
  for (let slot = ID_SLOT; slot < slots; slot++) {
    if (slot >= pool.slots)
      setColumn(room.data, slot, room.data + tableBytes + (slot - pool.slots) * columnBytes);
    else setColumn(room.data, slot, columnAt(pool.columns, slot) + ((stream.start + first) << 2));
  }
  write(owners, i32x4.splat(changetype<i32>(emitter)));
  current.pool = pool;
  runLanes(code, owners, room.data, 0, count);
  return room.data;
}

/** Of three neighbouring columns, the least or the greatest number in each. */
function cornerOf(columns: usize, count: i32, isHigh: bool): v128 {
  const x = extremesOf(columnAt(columns, 0), count);
  const y = extremesOf(columnAt(columns, 1), count);
  const z = extremesOf(columnAt(columns, 2), count);
  return isHigh ? vector(yOf(x), yOf(y), yOf(z)) : vector(xOf(x), xOf(y), xOf(z));
}

/** The address of the lowest and then the highest corner of the box around its particles; 0 if memory has run out. */
export function boundsOf(emitter: Emitter): usize {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let pool = emitter.system.pools; pool; pool = pool.next) {
    for (let first = 0, total = streamOf(emitter, pool).count; first < total; first += CHUNK) {
      const columns = inspect(pool, emitter, first, BOUNDING);
      if (!columns) return 0;
      const count = min(total - first, CHUNK);
      const results = columns + (pool.slots << 2);
      low = least(low, cornerOf(results, count, false));
      high = most(high, cornerOf(results + 12, count, true));
    }
  }
  write(corners, low);
  write(corners + 16, high);
  return corners;
}
