// Looks at an emitter's particles without changing them.
import { reserve } from "../heap";
import { Buffer, CHUNK, Emitter, ID_SLOT, Pool, STRIDE } from "../layout";
import { write } from "../simd";
import { columnAt, setColumn, streamOf } from "../state";
import { codeOf } from "../vm/link";
import { current } from "../vm/operands";
import { runLanes } from "../vm/run";
import { fitPool } from "./needs";

const room = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));
const owners = memory.data(16, 16);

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
