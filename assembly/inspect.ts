// Looks at particles without changing them.
import { CHUNK, Emitter, OWNER_SLOT, Pool, Program } from "./layout";
import { least, most } from "./ops/arithmetic";
import { run } from "./program";
import { splat } from "./simd";
import { cellAt, columnAt } from "./state";
import { wOf, xOf, yOf, zOf } from "./vector";

/** Fills a pool's columns for drawing. */
export function present(pool: Pool, program: Program): void {
  run(program, pool, pool.columns, 0, pool.count);
}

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

/** The least of a column's first numbers, or the greatest. Overwrites the spare lanes after them. */
export function extreme(column: usize, count: i32, greatest: bool): f32 {
  const end = column + (count << 2);
  let best = splat(load<f32>(column));
  for (let spare = end; spare & 15; spare += 4) store<f32>(spare, load<f32>(column));
  for (let at = column; at < end; at += 16)
    best = greatest ? most(best, v128.load(at)) : least(best, v128.load(at));
  if (greatest) return max(max(xOf(best), yOf(best)), max(zOf(best), wOf(best)));
  return min(min(xOf(best), yOf(best)), min(zOf(best), wOf(best)));
}
