// Gives each emitter's particles one range of their pool's lanes. A range that is full grows where it lies if it
// can, and otherwise moves to the end. The gaps that this leaves are closed when the pool is full or sparse, so
// the cost of room is constant for each birth.
import { append, unlink } from "../chain";
import { ID_SLOT, Pool, Stream, STRIDE } from "../layout";
import { copyLanes } from "../simd";
import { columnAt, lowestStream } from "../state";
import { fitColumns } from "./columns";

/** A copy of whole vectors may write this many lanes beyond the particles. */
const OVERRUN = 3;
/** More lanes than a column could have in 2 GiB. */
const MOST_LANES = 1 << 29;

function roundUp(lanes: i32): i32 {
  return (lanes + STRIDE - 1) & -STRIDE;
}

function lanesFor(stream: Stream): i32 {
  return roundUp(stream.count + stream.arriving + OVERRUN);
}

function withSlack(lanes: i32): i32 {
  return roundUp(lanes + (lanes >> 3));
}

function usedLanes(pool: Pool): i32 {
  const last = changetype<Stream>(pool.byAddress.last);
  return last ? last.start + last.capacity : 0;
}

/** Downward, or to lanes that it does not overlap. */
function moveTo(pool: Pool, stream: Stream, start: i32): void {
  for (let slot = ID_SLOT; stream.count > 0 && start != stream.start && slot < pool.stateSlots; slot++) {
    const column = columnAt(pool.columns, slot);
    if (column) copyLanes(column + (start << 2), column + (stream.start << 2), stream.count << 2);
  }
  stream.start = start;
}

function compactSize(stream: Stream): i32 {
  return min(stream.capacity, withSlack(lanesFor(stream)));
}

/** Closes the gaps between the ranges, and trims those that have shrunk, if that frees a quarter of the lanes in use. */
export function compactIfSparse(pool: Pool): void {
  let lanes = 0;
  for (let stream = lowestStream(pool); stream; stream = stream.after) lanes += compactSize(stream);
  if (lanes > usedLanes(pool) - (usedLanes(pool) >> 2)) return;
  lanes = 0;
  for (let stream = lowestStream(pool); stream; stream = stream.after) {
    moveTo(pool, stream, lanes);
    lanes += stream.capacity = compactSize(stream);
  }
}

/** Where the range would begin as the pool's last. */
function startAtEnd(pool: Pool, stream: Stream): i32 {
  return pool.byAddress.last == changetype<usize>(stream) ? stream.start : usedLanes(pool);
}

function growAtEnd(pool: Pool, stream: Stream): bool {
  const isLast = pool.byAddress.last == changetype<usize>(stream);
  // A range that has had to move is still growing, and moving costs more than the lanes do.
  const lanes = isLast || stream.capacity == 0 ? lanesFor(stream) : withSlack(withSlack(lanesFor(stream)));
  if (startAtEnd(pool, stream) + lanes > pool.capacity) compactIfSparse(pool);
  const start = startAtEnd(pool, stream);
  // An odd number of cache lines with the heap's header, so that a lane of different columns falls in different sets.
  if (
    start + lanes > pool.capacity &&
    !fitColumns(pool, (max(start + lanes, withSlack(pool.capacity)) + 31) & -32)
  )
    return false;
  if (stream.capacity == 0) append(pool.byAge, changetype<usize>(stream), offsetof<Stream>("older"));
  else unlink(pool.byAddress, changetype<usize>(stream), offsetof<Stream>("before"));
  append(pool.byAddress, changetype<usize>(stream), offsetof<Stream>("before"));
  moveTo(pool, stream, start);
  stream.capacity = lanes;
  return true;
}

function grow(pool: Pool, stream: Stream): bool {
  if (stream.count + stream.arriving > MOST_LANES) return false;
  if (stream.capacity == 0 || !stream.after || stream.start + lanesFor(stream) > stream.after.start)
    return growAtEnd(pool, stream);
  stream.capacity = lanesFor(stream);
  return true;
}

/** Adds to a stream's `arriving` as many of the wanted as there is memory for, and gives that number. */
export function makeRoom(pool: Pool, stream: Stream, wanted: i32): i32 {
  const spare = max(stream.capacity - OVERRUN - stream.count - stream.arriving, 0);
  stream.arriving += wanted;
  if (wanted <= spare || grow(pool, stream)) return wanted;
  const granted = max(stream.capacity - OVERRUN - stream.count - (stream.arriving -= wanted), 0);
  stream.arriving += granted;
  return granted;
}

export function releaseIfEmpty(pool: Pool, stream: Stream): void {
  if (stream.capacity == 0 || stream.count + stream.arriving > 0) return;
  unlink(pool.byAddress, changetype<usize>(stream), offsetof<Stream>("before"));
  unlink(pool.byAge, changetype<usize>(stream), offsetof<Stream>("older"));
  stream.capacity = 0;
}
