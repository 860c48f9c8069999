// A table of columns with a pool's slots, in which particles of any of its emitters lie side by side.
import { reserve } from "../heap";
import { Buffer, ID_SLOT, Pool, STRIDE } from "../layout";
import { setColumn } from "../state";
import { isKept } from "./columns";

const room = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

export class staging {
  static columns: usize = 0;
  /** A column more, for each lane's emitter. */
  static owners: usize = 0;
  /** The length of the columns. */
  static lanes: i32 = 0;
}

/** Makes it hold this many particles, until the next call. False if memory has run out. */
export function stage(pool: Pool, count: i32): bool {
  const slots = pool.stateSlots;
  const tableBytes: usize = ((slots << 2) + 63) & -64;
  // An odd number of cache lines, with room for loops to run over.
  let lanes = ((count + STRIDE + 31) & -32) + STRIDE;
  if (!reserve(room, <u64>tableBytes + ((<u64>lanes * (slots + 1)) << 2))) return false;
  // Scripts keep views of the columns, which then move only when the room grows.
  if (pool.isScripted)
    lanes = ((((<i32>(room.capacity - tableBytes)) >> 2) / (slots + 1) - STRIDE) & -32) + STRIDE;
  staging.columns = room.data;
  staging.owners = room.data + tableBytes;
  staging.lanes = lanes;
  for (let slot = 0; slot < slots; slot++) {
    const isUsed = slot < ID_SLOT || isKept(pool, slot);
    setColumn(room.data, slot, isUsed ? staging.owners + (((slot + 1) * lanes) << 2) : 0);
  }
  return true;
}
