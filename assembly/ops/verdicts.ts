// Columns with a byte for each vector, and in it a bit for each particle that has passed a test. The few that
// fail need more work: they have died, or may touch a collider.
import { Column, current, Output } from "../operands";

export function passBoth(result: Output, a: Column, b: Column): void {
  for (let at: usize = 0; at << 4 < current.live; at += 16)
    v128.store(result + at, v128.and(v128.load(a + at), v128.load(b + at)));
}

/** Those that have not passed are removed. */
export function survive(verdicts: Column): void {
  for (let at: usize = 0; at << 4 < current.live; at += 16)
    v128.store(current.marks + at, v128.load(verdicts + at));
}

/** Where the particle at this place of a list is in its chunk, in bytes. */
export function listedAt(list: usize, index: i32): usize {
  return load<u16>(list + (index << 1));
}

/** Lists those of a chunk's particles that have failed, and gives their number. It may write four entries more. */
export function listFailed(verdicts: usize, particles: i32, list: usize): i32 {
  let end = list;
  for (let group = 0; group < particles; group += 64) {
    const nibbles = v128.load(verdicts + (group >> 2));
    const pairs = v128.and(v128.or(nibbles, i16x8.shr_u(nibbles, 4)), i16x8.splat(0xff));
    let failed: u64 = ~i64x2.extract_lane(i8x16.narrow_i16x8_u(pairs, pairs), 0);
    if (particles - group < 64) failed &= ((<u64>1) << (particles - group)) - 1;
    let next = end;
    end += (<usize>popcnt(failed)) << 1;
    // Four at a time, whether or not there are as many, because the processor cannot guess how many.
    do {
      store<u16>(next, (group + <i32>ctz(failed)) << 2);
      store<u16>(next, (group + <i32>ctz((failed &= failed - 1))) << 2, 2);
      store<u16>(next, (group + <i32>ctz((failed &= failed - 1))) << 2, 4);
      store<u16>(next, (group + <i32>ctz((failed &= failed - 1))) << 2, 6);
      failed &= failed - 1;
      next += 8;
    } while (failed != 0);
  }
  return (<i32>(end - list)) >> 1;
}
