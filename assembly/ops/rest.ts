// Particles that lie on a plane. These two ops give the sweep's result for them at a fraction of its cost.
import { Either, Lanes, Output, Setting } from "../vm/operands";
import { splat, squared3, write } from "../simd";
import { add, below, both, least, magnitude, mul, mulAdd, ratio, root, sub } from "./arithmetic";

/**
 * The acceleration with which a plane holds up the particles that lie on it, given their position, velocity and
 * acceleration along its normal.
 * @unrolled
 */
export function support(position: Lanes, velocity: Lanes, acceleration: Either, offset: Setting): v128 {
  const load = f32x4.neg(acceleration);
  return both(
    load,
    below(add(magnitude(sub(position, offset)), magnitude(velocity)), mul(load, splat(1e-6))),
  );
}

/** Adds Coulomb friction to an acceleration: `grip`, or as much as gives the particle the frame's velocity by the end of the step. */
export function brake(
  brakedX: Output,
  brakedY: Output,
  brakedZ: Output,
  vx: Lanes,
  vy: Lanes,
  vz: Lanes,
  ax: Either,
  ay: Either,
  az: Either,
  grip: Lanes,
  keep: Setting,
  f1: Setting,
  frameX: Setting,
  frameY: Setting,
  frameZ: Setting,
): void {
  const x = sub(mulAdd(vx, keep, mul(ax, f1)), frameX);
  const y = sub(mulAdd(vy, keep, mul(ay, f1)), frameY);
  const z = sub(mulAdd(vz, keep, mul(az, f1)), frameZ);
  const rate = least(ratio(grip, root(squared3(x, y, z))), ratio(splat(1), f1));
  write(brakedX, sub(ax, mul(x, rate)));
  write(brakedY, sub(ay, mul(y, rate)));
  write(brakedZ, sub(az, mul(z, rate)));
}
