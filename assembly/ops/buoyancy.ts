import { splat, write } from "../simd";
import { Lanes, Output, Setting } from "../vm/operands";
import { div, least, most, mul, sub } from "./arithmetic";

/** Archimedes' push, and the liquid's drag, both in proportion to the share of the particle that is submerged. */
export function buoyancy(
  ay: Output,
  damping: Output,
  y: Lanes,
  centerY: Setting,
  strength: Setting,
  drag: Setting,
  depth: Setting,
): void {
  const submerged = least(most(div(sub(centerY, y), depth), splat(0)), splat(1));
  write(ay, mul(strength, submerged));
  write(damping, mul(drag, submerged));
}
