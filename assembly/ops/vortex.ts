import { Lanes, Output, Setting } from "../operands";
import { squared3, write } from "../simd";
import { mul, ratio, root, sub } from "./arithmetic";

/** Pushes counter-clockwise around an axis through the origin: a = strength · unit(axis × p). */
export function vortex(
  ax: Output,
  ay: Output,
  az: Output,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  axisX: Setting,
  axisY: Setting,
  axisZ: Setting,
  strength: Setting,
): void {
  const aroundX = sub(mul(axisY, z), mul(axisZ, y));
  const aroundY = sub(mul(axisZ, x), mul(axisX, z));
  const aroundZ = sub(mul(axisX, y), mul(axisY, x));
  const push = ratio(strength, root(squared3(aroundX, aroundY, aroundZ)));
  write(ax, mul(aroundX, push));
  write(ay, mul(aroundY, push));
  write(az, mul(aroundZ, push));
}
