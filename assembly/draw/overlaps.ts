// Finds the latest slice that a piece must follow: one with a piece that it overlaps on the screen and does not commute
// with. A grid keeps the cost for each piece bounded. A crowded cell forgets where its oldest pieces lie, which can only
// cost draw calls.
import { reserveAfresh } from "../heap";
import { BLENDS_IN_ORDER, Buffer } from "../layout";
import { add, div, least, most, mul, sub } from "../ops/arithmetic";
import { splat } from "../simd";
import { Piece, pieceAt, pieces } from "./pieces";

const MOST_CELLS_ACROSS: f32 = 48;
const ENTRIES_IN_CELL = 32;

/** A lane of its vectors holds the latest slice of one blend class. Its entries follow it. */
@unmanaged
class Cell {
  /** Of the pieces that cover it whole or that it has forgotten, and of all. */
  blanket: v128;
  latest: v128;
  added: i32;
  padding1: i32;
  padding2: i32;
  padding3: i32;
}

@unmanaged
class Entry {
  /** The least x and y, and then the greatest, negated. */
  rectangle: v128;
  /** Its slice, in the lane of its class. */
  mark: v128;
}

const CELL_BYTES = offsetof<Cell>() + ENTRIES_IN_CELL * offsetof<Entry>();
const grid = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));

// Each has x and y twice, as a rectangle does.
let corner = splat(0);
let density = splat(0);
let lastCell = splat(0);
let columns = 0;

function swapHalves(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 2, 3, 0, 1);
}

/** Fits the grid to the pieces' centres, with cells no smaller than the mean piece. False if memory has run out. */
export function beginOverlaps(): bool {
  let low = splat(Infinity);
  let high = splat(-Infinity);
  let sizes = splat(0);
  for (let index = 0; index < pieces.count; index++) {
    const rectangle = pieceAt(index).rectangle;
    const centre = mul(add(rectangle, swapHalves(rectangle)), splat(0.5));
    low = least(low, centre);
    high = most(high, centre);
    sizes = add(sizes, f32x4.abs(sub(rectangle, swapHalves(rectangle))));
  }
  const span = add(sub(high, low), splat(1e-9));
  const fitting = div(mul(span, splat(<f32>pieces.count)), add(sizes, splat(1e-9)));
  const cells = f32x4.ceil(least(fitting, splat(min(sqrt(<f32>pieces.count), MOST_CELLS_ACROSS))));
  corner = low;
  density = div(cells, span);
  lastCell = sub(cells, splat(1));
  columns = <i32>f32x4.extract_lane(cells, 0);
  const bytes = columns * <i32>f32x4.extract_lane(cells, 1) * CELL_BYTES;
  if (!reserveAfresh(grid, bytes)) return false;
  for (let at = grid.data; at < grid.data + bytes; at += CELL_BYTES) {
    const cell = changetype<Cell>(at);
    cell.blanket = cell.latest = splat(0);
    cell.added = 0;
  }
  return true;
}

/** The first column and row of a piece, and then the last. */
function cellsOf(piece: Piece): v128 {
  return i32x4.trunc_sat_f32x4_s(least(most(mul(sub(piece.rectangle, corner), density), splat(0)), lastCell));
}

function cellAt(column: i32, row: i32): Cell {
  return changetype<Cell>(grid.data + (row * columns + column) * CELL_BYTES);
}

function entryAt(cell: Cell, number: i32): Entry {
  return changetype<Entry>(
    changetype<usize>(cell) + offsetof<Cell>() + (number & (ENTRIES_IN_CELL - 1)) * offsetof<Entry>(),
  );
}

function isWithin(cells: v128, column: i32, row: i32): bool {
  const here = i32x4(column, row, column, row);
  return i32x4.all_true(v128.shuffle<i32>(i32x4.gt_s(here, cells), i32x4.lt_s(here, cells), 0, 1, 6, 7));
}

function laneOfClass(piece: Piece): v128 {
  return i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(piece.batch ? piece.batch.blendClass : BLENDS_IN_ORDER));
}

function greatestLane(a: v128): v128 {
  const pairs = i32x4.max_s(a, swapHalves(a));
  return i32x4.max_s(pairs, v128.shuffle<i32>(pairs, pairs, 1, 0, 3, 2));
}

/** The index of that slice, or 0. */
export function latestConflict(piece: Piece): i32 {
  const cells = cellsOf(piece);
  const conflicting = v128.or(v128.not(laneOfClass(piece)), i32x4(-1, 0, 0, 0));
  const limits = mul(swapHalves(piece.rectangle), f32x4(1, 1, -1, -1));
  let found = splat(0);
  for (let row = i32x4.extract_lane(cells, 1); row <= i32x4.extract_lane(cells, 3); row++) {
    for (let column = i32x4.extract_lane(cells, 0); column <= i32x4.extract_lane(cells, 2); column++) {
      const cell = cellAt(column, row);
      const latest = v128.and(cell.latest, conflicting);
      if (!v128.any_true(i32x4.gt_s(latest, found))) continue;
      let marks = isWithin(cells, column, row) ? latest : cell.blanket;
      for (let index = min(cell.added, ENTRIES_IN_CELL) - 1; index >= 0; index--) {
        const entry = entryAt(cell, index);
        const isApart = v128.any_true(f32x4.gt(entry.rectangle, limits));
        marks = i32x4.max_s(marks, v128.and(entry.mark, i32x4.splat(i32(isApart) - 1)));
      }
      found = greatestLane(i32x4.max_s(found, v128.and(marks, conflicting)));
    }
  }
  return i32x4.extract_lane(found, 0);
}

/** Notes that a piece is in the slice of this index. */
export function markPiece(piece: Piece, slice: i32): void {
  const cells = cellsOf(piece);
  const mark = v128.and(laneOfClass(piece), i32x4.splat(slice));
  for (let row = i32x4.extract_lane(cells, 1); row <= i32x4.extract_lane(cells, 3); row++) {
    for (let column = i32x4.extract_lane(cells, 0); column <= i32x4.extract_lane(cells, 2); column++) {
      const cell = cellAt(column, row);
      cell.latest = i32x4.max_s(cell.latest, mark);
      if (isWithin(cells, column, row)) {
        cell.blanket = i32x4.max_s(cell.blanket, mark);
        continue;
      }
      const entry = entryAt(cell, cell.added);
      if (cell.added++ >= ENTRIES_IN_CELL) cell.blanket = i32x4.max_s(cell.blanket, entry.mark);
      entry.rectangle = mul(piece.rectangle, f32x4(1, 1, -1, -1));
      entry.mark = mark;
    }
  }
}
