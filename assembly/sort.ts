// Sorts records, each a u32 key and a u32 that goes with it.
const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
const TALLY_BYTES = 4 << DIGIT_BITS;
/** Clearing and summing the tallies takes as long as an insertion sort of this many. */
const FEWEST_FOR_RADIX = 96;

function tallyOf(tallies: usize, key: u32, pass: i32): usize {
  return tallies + pass * TALLY_BYTES + (((key >> (pass * DIGIT_BITS)) & DIGIT_MASK) << 2);
}

function increase(tally: usize, by: i32): i32 {
  const before = load<i32>(tally);
  store<i32>(tally, before + by);
  return before;
}

/** Records may be written four at a time. */
function recordBytes(count: i32): usize {
  return ((count + 7) & ~3) << 3;
}

function sortByInsertion(records: usize, count: i32): usize {
  for (let next = records + 8, end = records + (count << 3); next < end; next += 8) {
    const record = load<u64>(next);
    let at = next;
    for (; at > records && load<u32>(at - 8) > <u32>record; at -= 8) store<u64>(at, load<u64>(at - 8));
    store<u64>(at, record);
  }
  return records;
}

/** A stable radix sort by unsigned key. It skips the digits in which all keys agree. */
function sortByRadix(room: usize, count: i32): usize {
  const bytes: usize = count << 3;
  const tallies = room + 2 * recordBytes(count);
  memory.fill(tallies, 0, 3 * TALLY_BYTES);
  for (let at = room; at < room + bytes; at += 8) {
    const key = load<u32>(at);
    increase(tallyOf(tallies, key, 0), 8);
    increase(tallyOf(tallies, key, 1), 8);
    increase(tallyOf(tallies, key, 2), 8);
  }
  let from = room;
  let to = room + recordBytes(count);
  for (let pass = 0; pass < 3; pass++) {
    if (load<usize>(tallyOf(tallies, load<u32>(from), pass)) == bytes) continue;
    const first = tallies + pass * TALLY_BYTES;
    for (let tally = first, next = to; tally < first + TALLY_BYTES; tally += 4) {
      const size = load<usize>(tally);
      store<usize>(tally, next);
      next += size;
    }
    for (let at = from; at < from + bytes; at += 8) {
      const record = load<u64>(at);
      store<u64>(increase(tallyOf(tallies, <u32>record, pass), 8), record);
    }
    const sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

/** The room that `sortRecords` needs, from its records on. */
export function sortingBytes(count: i32): u64 {
  return 2 * <u64>recordBytes(count) + 3 * TALLY_BYTES;
}

/** Stable. Gives where in the room the sorted records are. */
export function sortRecords(room: usize, count: i32): usize {
  return count < FEWEST_FOR_RADIX ? sortByInsertion(room, count) : sortByRadix(room, count);
}
