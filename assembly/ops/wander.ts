import { Lanes, Output, Setting } from "../vm/operands";
import { splat, write } from "../simd";
import { mul, ratio, root, sub } from "./arithmetic";
import { random } from "./random";

function kick(stepKey: v128, axis: i32, width: v128): v128 {
  return mul(sub(random(stepKey, i32x4.splat(axis)), splat(0.5)), width);
}

/**
 * A random walk of the velocity: each step adds a kick with variance strength² · dt on each axis.
 * A uniform draw of width w has variance w² / 12.
 */
export function wander(
  ax: Output,
  ay: Output,
  az: Output,
  stepKey: Lanes,
  dt: Setting,
  strength: Setting,
): void {
  const width = mul(strength, root(ratio(splat(12), dt)));
  write(ax, kick(stepKey, 0, width));
  write(ay, kick(stepKey, 1, width));
  write(az, kick(stepKey, 2, width));
}
