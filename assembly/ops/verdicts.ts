// Columns of one bit for each particle, which is set for those that have passed a test. The few that fail
// need more work: they have died, or may touch a collider.
import { Column, current, Output } from "../operands";

/** The bits of sixteen particles. */
export function packed(first: v128, second: v128, third: v128, fourth: v128): i32 {
  return i8x16.bitmask(
    i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(first, second), i16x8.narrow_i32x4_s(third, fourth)),
  );
}

export function passBoth(result: Output, a: Column, b: Column): void {
  for (let at: usize = 0; at << 5 < current.live; at += 16)
    v128.store(result + at, v128.and(v128.load(a + at), v128.load(b + at)));
}

/** Those that have not passed are removed. */
export function survive(verdicts: Column): void {
  for (let at: usize = 0; at << 5 < current.live; at += 16)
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
    let failed = ~load<u64>(verdicts + (group >> 3));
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
