// Reynolds's three rules, over the neighbours within one radius:
// a = cohesion · (their centre - x) + alignment · (their mean velocity - v)
//   + separation · Σ max(radius / 3 - distance, 0) · away
import { add, below, both, div, least, root, sub, mul } from "../ops/arithmetic";
import { larger, splat, squared3 } from "../simd";
import { along, lengthOf, times, wOf } from "../vector";
import { before, findRuns, relative, runs, runsEnd, sorted, storePull, sums, velocityAt } from "./grid";

/** In radii. */
const PERSONAL_SPACE: f32 = 1.0 / 3;

export function flock(radius: f32, separation: f32, alignment: f32, cohesion: f32): void {
  const xs = sorted.x,
    ys = sorted.y,
    zs = sorted.z;
  const vxs = sorted.vx,
    vys = sorted.vy,
    vzs = sorted.vz;
  const zero = splat(0),
    one = splat(1);
  for (let particle: usize = 0; particle < sorted.bytes; particle += 4) {
    findRuns(particle);
    const x = v128.load32_splat(xs + particle),
      y = v128.load32_splat(ys + particle),
      z = v128.load32_splat(zs + particle);
    // What is averaged, and what is summed.
    let meanX = zero,
      meanY = zero,
      meanZ = zero,
      count = zero;
    let awayX = zero,
      awayY = zero,
      awayZ = zero;
    for (let run = runs; run < runsEnd; run += 8) {
      const end = load<usize>(run, 4);
      for (let at = load<usize>(run); at < end; at += 16) {
        const dx = relative(xs, at, x),
          dy = relative(ys, at, y),
          dz = relative(zs, at, z);
        const distance2 = squared3(dx, dy, dz);
        const isNear = both(both(below(distance2, one), below(zero, distance2)), before(at, end));
        const push = both(isNear, least(sub(one, div(splat(PERSONAL_SPACE), root(distance2))), zero));
        const follow = both(isNear, splat(alignment)),
          gather = both(isNear, splat(cohesion));
        meanX = add(meanX, add(mul(dx, gather), mul(v128.load(vxs + at), follow)));
        meanY = add(meanY, add(mul(dy, gather), mul(v128.load(vys + at), follow)));
        meanZ = add(meanZ, add(mul(dz, gather), mul(v128.load(vzs + at), follow)));
        count = add(count, both(isNear, one));
        awayX = add(awayX, mul(dx, push));
        awayY = add(awayY, mul(dy, push));
        awayZ = add(awayZ, mul(dz, push));
      }
    }
    const total = sums(meanX, meanY, meanZ, count);
    let pull = zero;
    if (wOf(total) > 0) {
      const velocity = velocityAt(particle);
      // However many press on a bird, they push no harder than three that touch it.
      const away = sums(awayX, awayY, awayZ, zero);
      pull = along(
        along(times(total, 1 / wOf(total)), velocity, -alignment),
        away,
        separation / larger(lengthOf(away), 1),
      );
    }
    storePull(particle, times(pull, radius));
  }
}
