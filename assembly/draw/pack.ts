// Writes each batch in the order of its slices, with no gaps. One emitter's range of the columns serves as it is.
import { reserveAfresh } from "../heap";
import { Batch, BATCH_ATTRIBUTES, Drawable, Emitter, NEWEST_FIRST, Pool, Stream, UNSORTED } from "../layout";
import { copyLanes } from "../simd";
import { columnAt, setColumn, streamOf } from "../state";
import { firstPieceOf, Piece } from "./pieces";
import { pixelInputBytes, writeRecord, writeRecords } from "./pixel-inputs";
import { addRibbonsOf } from "./ribbons";
import { drawableOf, shownTable } from "./shown";
import { offsetIn, sortedOrder } from "./sort";
import { beginStrips, endStrips, enterEmitter, verticesIn } from "./strips";
import { addDeadTrails, addTrails } from "./trails";

/** For each column that is being packed, where it is read and where it is written. */
const copies = memory.data(BATCH_ATTRIBUTES * 8, 8);
let copiesEnd: usize = 0;

export function setView(drawable: Drawable, attribute: i32, address: usize, lanes: i32): void {
  if (columnAt(drawable.views, attribute) != address || drawable.lanes != lanes) drawable.version++;
  setColumn(drawable.views, attribute, address);
  drawable.lanes = lanes;
}

/** The first attribute that has the same column. */
function twinOf(shown: usize, attribute: i32): i32 {
  let twin = 0;
  while (columnAt(shown, twin) != columnAt(shown, attribute)) twin++;
  return twin;
}

function columnCount(drawable: Drawable): i32 {
  const shown = shownTable(drawable);
  let columns = 0;
  for (let attribute = 0; attribute < BATCH_ATTRIBUTES; attribute++) {
    if (columnAt(shown, attribute) && twinOf(shown, attribute) == attribute) columns++;
  }
  return columns;
}

export function packedBytes(drawable: Drawable, particles: i32): u64 {
  return (<u64>((particles + 7) & -4) * columnCount(drawable)) << 2;
}

function viewRange(pool: Pool, drawable: Drawable, stream: Stream): void {
  for (let attribute = 0; attribute < BATCH_ATTRIBUTES; attribute++) {
    const column = columnAt(shownTable(drawable), attribute);
    setView(drawable, attribute, column ? column + (stream.start << 2) : 0, pool.capacity - stream.start);
  }
}

/** Gives the batch columns of its own. False if memory has run out. */
function beginColumns(drawable: Drawable, particles: i32): bool {
  const shown = shownTable(drawable);
  const packed = drawable.packed;
  if (!reserveAfresh(packed, packedBytes(drawable, particles))) return false;
  const lanes = (((<i32>packed.capacity) >> 2) / columnCount(drawable)) & -4;
  copiesEnd = copies;
  for (let attribute = 0, to = packed.data; attribute < BATCH_ATTRIBUTES; attribute++) {
    const from = columnAt(shown, attribute);
    const twin = twinOf(shown, attribute);
    setView(drawable, attribute, !from ? 0 : twin < attribute ? columnAt(drawable.views, twin) : to, lanes);
    if (!from || twin < attribute) continue;
    store<usize>(copiesEnd, from);
    store<usize>(copiesEnd, to, 4);
    copiesEnd += 8;
    to += lanes << 2;
  }
  return true;
}

/** `order` is from `sortedOrder`, or 0 for each piece's particles as they lie. */
function addColumns(batch: Batch, first: Piece, end: Piece, order: usize, count: i32): void {
  for (let copy = copies; copy < copiesEnd; copy += 8) {
    const from = load<usize>(copy);
    let to = load<usize>(copy, 4) + (batch.count << 2);
    for (let index = 0; order && index < count; index++)
      store<u32>(to + (index << 2), load<u32>(from + offsetIn(order, index)));
    for (let piece = first; !order && piece != end; piece = piece.nextInSlice) {
      copyLanes(to, from + (piece.start << 2), piece.count << 2);
      to += piece.count << 2;
    }
  }
  batch.count += count;
}

/** As `addColumns`, for a material's inputs. */
function addRecords(batch: Batch, first: Piece, end: Piece, order: usize, count: i32): void {
  const drawable = drawableOf(batch.pool);
  for (let index = 0; order && index < count; index++)
    writeRecord(drawable, batch.count + index, offsetIn(order, index), offsetIn(order, index), 0);
  for (let piece = first, index = batch.count; !order && piece != end; piece = piece.nextInSlice) {
    writeRecords(drawable, index, piece.start << 2, piece.count);
    index += piece.count;
  }
}

/** Makes room for a material's inputs, which trails do not have. False if memory has run out. */
function beginRecords(batch: Batch, drawable: Drawable): bool {
  const strips = batch.strips;
  if (drawable.pixelStride == 0 || (strips && strips == drawable.trail)) return true;
  const records = <u64>batch.particles * (strips ? strips.verticesEach : 1);
  return reserveAfresh(drawable.pixelInputs, pixelInputBytes(drawable, records));
}

/** The dead count as the oldest. */
function addTrailsOf(pool: Pool, first: Piece, end: Piece, order: usize, count: i32): void {
  const drawable = drawableOf(pool);
  const shown = drawable.shown;
  for (let piece = first; piece != end; piece = piece.nextInSlice) {
    if (drawable.sort != NEWEST_FIRST) addDeadTrails(pool, piece.emitter);
    if (!order) addTrails(pool, shown, piece.emitter, piece.start << 2, piece.count);
  }
  for (let index = 0; order && index < count; index++) {
    const at = offsetIn(order, index);
    addTrails(pool, shown, load<Emitter>(shown.owner + at), at, 1);
  }
  for (let piece = first; drawable.sort == NEWEST_FIRST && piece != end; piece = piece.nextInSlice)
    addDeadTrails(pool, piece.emitter);
}

/** Adds a slice's pieces from this one on, as far as they are in one band and so are sorted together. Gives the next. */
function addRun(batch: Batch, first: Piece): Piece {
  const pool = batch.pool;
  const drawable = drawableOf(pool);
  const strips = batch.strips;
  if (strips && strips == drawable.ribbon) {
    enterEmitter(strips, first.emitter);
    addRibbonsOf(pool, strips, streamOf(first.emitter, pool));
    return first.nextInSlice;
  }
  let end = first;
  let count = 0;
  for (; end && end.band == first.band; end = end.nextInSlice) count += end.count;
  const order = drawable.sort != UNSORTED && count > 0 ? sortedOrder(pool, first, end, count) : 0;
  if (!strips && drawable.pixelStride) addRecords(batch, first, end, order, count);
  if (strips) addTrailsOf(pool, first, end, order, count);
  else addColumns(batch, first, end, order, count);
  return end;
}

export function packBatch(batch: Batch): void {
  const pool = batch.pool;
  const drawable = drawableOf(pool);
  const strips = batch.strips;
  const isInPlace = !strips && batch.pieceCount == 1 && drawable.sort == UNSORTED;
  if (!beginRecords(batch, drawable)) return;
  if (strips && !beginStrips(strips, batch.particles + strips.draining)) return;
  if (!strips && !isInPlace && !beginColumns(drawable, batch.particles)) return;
  for (let slice = batch.firstSlice; slice; slice = slice.next) {
    let piece = firstPieceOf(slice);
    slice.first = batch.count;
    if (isInPlace && piece) {
      viewRange(pool, drawable, streamOf(piece.emitter, pool));
      writeRecords(drawable, 0, piece.start << 2, piece.count);
      batch.count = piece.count;
    } else while (piece) piece = addRun(batch, piece);
    if (strips) batch.count = verticesIn(strips);
    slice.count = batch.count - slice.first;
  }
  if (strips) endStrips(strips);
}
