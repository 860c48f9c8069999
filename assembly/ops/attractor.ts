import { Either, Immediate, Lanes, Output, Setting } from "../vm/operands";
import { splat, squared3, write } from "../simd";
import { add, both, div, mul, root, sub } from "./arithmetic";

// In the order of the format's `falloff`.
const INVERSE_SQUARE = 0;
const LINEAR = 1;

/** Keeps the pull finite, and so 0, at the very centre. */
const CORE: f32 = 1e-16;

/**
 * Pulls toward the centre: by default a = strength · d / (|d|² + softening²)^1.5.
 * A force whose op takes `onto` adds to it, which saves the program a pass for each axis.
 */
export function attractor(
  ax: Output,
  ay: Output,
  az: Output,
  ontoX: Either,
  ontoY: Either,
  ontoZ: Either,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  centerX: Setting,
  centerY: Setting,
  centerZ: Setting,
  strength: Setting,
  softening: Setting,
  radius: Setting,
  falloff: Immediate,
): void {
  const dx = sub(centerX, x);
  const dy = sub(centerY, y);
  const dz = sub(centerZ, z);
  const distance2 = add(squared3(dx, dy, dz), splat(CORE));
  const softening2 = mul(softening, softening);
  let pull: v128;
  if (falloff == INVERSE_SQUARE) {
    const softened = add(distance2, softening2);
    pull = div(strength, mul(softened, root(softened)));
  } else {
    pull = div(strength, root(distance2));
    if (falloff == LINEAR) pull = sub(pull, div(strength, radius));
  }
  pull = both(pull, f32x4.le(distance2, mul(radius, radius)));
  write(ax, add(ontoX, mul(dx, pull)));
  write(ay, add(ontoY, mul(dy, pull)));
  write(az, add(ontoZ, mul(dz, pull)));
}
