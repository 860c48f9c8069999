// Looks at particles without changing them.
import { CHUNK, Emitter, OWNER_SLOT, Pool, Program } from "./layout";
import { run } from "./program";
import { cellAt, columnAt } from "./state";

/**
 * Copies the next `count` of an emitter's particles, a chunk at most, from index `from` on into a table of
 * short columns, and runs a program on those. Gives the index at which to go on.
 */
export function extract(
  pool: Pool,
  emitter: Emitter,
  from: i32,
  count: i32,
  program: Program,
  columns: usize,
): i32 {
  const owner = i32x4.splat(changetype<i32>(emitter));
  let index = from;
  for (let found = 0; found < min(count, CHUNK); found++, index++) {
    let owned: i32;
    while ((owned = i32x4.bitmask(i32x4.eq(v128.load(cellAt(pool, OWNER_SLOT, index)), owner))) == 0)
      index += 4;
    index += ctz(owned);
    for (let slot = 0; slot < pool.stateColumns; slot++) {
      store<u32>(columnAt(columns, slot) + (found << 2), load<u32>(cellAt(pool, slot, index)));
    }
  }
  run(program, pool, columns, 0, min(count, CHUNK));
  return index;
}
