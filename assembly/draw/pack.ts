// A batch's columns have no gaps. One emitter's range serves as it is; several are copied side by side.
import { reserveAfresh } from "../heap";
import { BATCH_ATTRIBUTES, Drawable, Pool, Stream } from "../layout";
import { copyLanes } from "../simd";
import { columnAt, oldestStream, setColumn } from "../state";
import { isShown, shownTable } from "./shown";
import { offsetIn } from "./sort";

function setView(drawable: Drawable, attribute: i32, address: usize, lanes: i32): void {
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

function joinRanges(pool: Pool, to: usize, from: usize): void {
  for (let stream = oldestStream(pool); stream; stream = stream.newer) {
    if (!isShown(pool, stream)) continue;
    copyLanes(to, from + (stream.start << 2), stream.count << 2);
    to += stream.count << 2;
  }
}

function arrange(to: usize, from: usize, order: usize, count: i32): void {
  for (let index = 0; index < count; index++)
    store<u32>(to + (index << 2), load<u32>(from + offsetIn(order, index)));
}

function viewRange(pool: Pool, drawable: Drawable, stream: Stream): void {
  for (let attribute = 0; attribute < BATCH_ATTRIBUTES; attribute++) {
    const column = columnAt(shownTable(drawable), attribute);
    setView(drawable, attribute, column ? column + (stream.start << 2) : 0, pool.capacity - stream.start);
  }
}

/** `order` is from `sortedOrder`, or 0 for each emitter's particles in turn. */
export function packBatch(pool: Pool, drawable: Drawable, order: usize): void {
  let first = oldestStream(pool);
  while (!isShown(pool, first)) first = first.newer;
  if (!order && first.count == drawable.count) return viewRange(pool, drawable, first);
  const shown = shownTable(drawable);
  const packed = drawable.packed;
  if (!reserveAfresh(packed, packedBytes(drawable, drawable.count))) {
    drawable.count = 0;
    return;
  }
  const lanes = (((<i32>packed.capacity) >> 2) / columnCount(drawable)) & -4;
  for (let attribute = 0, to = packed.data; attribute < BATCH_ATTRIBUTES; attribute++) {
    const from = columnAt(shown, attribute);
    const twin = twinOf(shown, attribute);
    setView(drawable, attribute, !from ? 0 : twin < attribute ? columnAt(drawable.views, twin) : to, lanes);
    if (!from || twin < attribute) continue;
    if (drawable.isVisible && order) arrange(to, from, order, drawable.count);
    else if (drawable.isVisible) joinRanges(pool, to, from);
    to += lanes << 2;
  }
}
