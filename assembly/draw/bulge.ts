// How far smooth ribbons may leave the box of their particles.
import { LIFE, Pool } from "../layout";
import { most, sub } from "../ops/arithmetic";
import { extremesOf, foldExtremes, splat, squared3 } from "../simd";
import { lengthOf, vector, xOf, yOf } from "../vector";

/** Parents that give birth along their paths take turns, so the particles of one ribbon are not side by side. */
export function areInterleaved(pool: Pool): bool {
  for (let feed = pool.feeds; feed; feed = feed.next) if (feed.kind == LIFE) return true;
  return false;
}

function spreadOf(column: usize, count: i32): f32 {
  const extremes = extremesOf(column, count);
  return yOf(extremes) - xOf(extremes);
}

function gapsAt(at: usize): v128 {
  return sub(v128.load(at, 4), v128.load(at));
}

/** The furthest that smooth ribbons through these positions stray from straight ones: half the longest gap. */
export function bulgeOf(pool: Pool, x: usize, y: usize, z: usize, count: i32): f32 {
  if (areInterleaved(pool))
    return 0.5 * lengthOf(vector(spreadOf(x, count), spreadOf(y, count), spreadOf(z, count)));
  let longest = splat(0);
  for (let left = count - 1, at: usize = 0; left > 0; left -= 4, at += 16) {
    const isLive = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(left));
    longest = most(longest, v128.and(squared3(gapsAt(x + at), gapsAt(y + at), gapsAt(z + at)), isLive));
  }
  return 0.5 * sqrt(yOf(foldExtremes(longest, longest)));
}
