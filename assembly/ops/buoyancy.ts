import { splat, write } from "../simd";
import { Lanes, Output, Setting } from "../vm/operands";
import { add, below, choose, div, least, magnitude, most, mul, sub } from "./arithmetic";

/**
 * Archimedes' push, and the liquid's drag, both in proportion to the share of the particle that is submerged. That is
 * a mean over the heights that the step can reach, so that a sharp surface neither adds energy nor shakes what floats.
 */
export function buoyancy(
  ay: Output,
  damping: Output,
  y: Lanes,
  vy: Lanes,
  centerY: Setting,
  strength: Setting,
  drag: Setting,
  depth: Setting,
  dt: Setting,
): void {
  const half = mul(dt, splat(0.5));
  const reach = mul(most(magnitude(vy), mul(magnitude(strength), half)), half);
  const shallow = div(sub(sub(centerY, y), reach), depth);
  const deep = div(add(sub(centerY, y), reach), depth);
  const first = least(most(shallow, splat(0)), splat(1));
  const last = least(most(deep, splat(0)), splat(1));
  const partly = mul(mul(sub(last, first), add(last, first)), splat(0.5));
  const wholly = sub(most(deep, splat(1)), most(shallow, splat(1)));
  const submerged = choose(below(shallow, deep), div(add(partly, wholly), sub(deep, shallow)), first);
  write(ay, mul(strength, submerged));
  write(damping, mul(drag, submerged));
}
