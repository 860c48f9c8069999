// A mask is a column with a byte for each vector, and in it a bit for each particle that has passed a test. The few
// that fail need more work: they have died, or may touch a collider.
import { Span } from "../layout";
import { SPAN_OF } from "../vm/list";
import { chunkEnd, Column, current, Output, spanAt } from "../vm/operands";

export function passBoth(result: Output, a: Column, b: Column): void {
  for (let at: usize = 0, end = chunkEnd(); at << 4 < end; at += 16)
    v128.store(result + at, v128.and(v128.load(a + at), v128.load(b + at)));
}

export function passEither(result: Output, a: Column, b: Column): void {
  for (let at: usize = 0, end = chunkEnd(); at << 4 < end; at += 16)
    v128.store(result + at, v128.or(v128.load(a + at), v128.load(b + at)));
}

/** The last op of a step. Those that have not passed are removed. */
export function survive(mask: Column): void {
  current.survivors = mask;
}

/** The offset in its chunk of the particle at this index of a selection. */
export function selectedAt(selection: usize, index: i32): usize {
  return load<u16>(selection + (index << 1));
}

/** Appends the offsets of a span's failed particles to a selection, and gives its new end. It may write four more. */
export function listFailed(mask: usize, span: Span, end: usize): usize {
  const last = <i32>span.end;
  for (let group = <i32>span.start; group < last; group += 256) {
    const nibbles = v128.load(mask + (group >> 4));
    const pairs = v128.and(v128.or(nibbles, i16x8.shr_u(nibbles, 4)), i16x8.splat(0xff));
    let failed: u64 = ~i64x2.extract_lane(i8x16.narrow_i16x8_u(pairs, pairs), 0);
    failed &= (<u64>-1) >> max(64 - ((last - group) >> 2), 0);
    let next = end;
    end += (<usize>popcnt(failed)) << 1;
    // Four at a time, whether or not there are as many, because the processor cannot predict how many.
    do {
      store<u16>(next, group + ((<i32>ctz(failed)) << 2));
      store<u16>(next, group + ((<i32>ctz((failed &= failed - 1))) << 2), 2);
      store<u16>(next, group + ((<i32>ctz((failed &= failed - 1))) << 2), 4);
      store<u16>(next, group + ((<i32>ctz((failed &= failed - 1))) << 2), 6);
      failed &= failed - 1;
      next += 8;
    } while (failed != 0);
  }
  return end;
}

/** Writes the selection of the chunk's failed particles, and gives their number. Four entries of lane 0 follow it. */
export function selectFailed(mask: usize, selection: usize): i32 {
  let end = selection;
  for (let span = current.spans, index = 0; span < current.spansEnd; span += offsetof<Span>(), index += 4) {
    let entry = end;
    end = inline.always(listFailed(mask, spanAt(span), end));
    do v128.store64_lane(entry + SPAN_OF, i16x8.splat(<i16>index), 0);
    while ((entry += 8) < end);
  }
  store<u64>(end, 0);
  store<u64>(end + SPAN_OF, 0);
  return (<i32>(end - selection)) >> 1;
}
