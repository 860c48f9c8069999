import { Lanes, Output, Setting } from "../vm/operands";
import { squared3, write } from "../simd";
import { mul, ratio, root, sub } from "./arithmetic";

/** Pushes counter-clockwise around an axis through the centre: a = strength · unit(axis × d). */
export function vortex(
  ax: Output,
  ay: Output,
  az: Output,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  centerX: Setting,
  centerY: Setting,
  centerZ: Setting,
  axisX: Setting,
  axisY: Setting,
  axisZ: Setting,
  strength: Setting,
): void {
  const dx = sub(x, centerX);
  const dy = sub(y, centerY);
  const dz = sub(z, centerZ);
  const aroundX = sub(mul(axisY, dz), mul(axisZ, dy));
  const aroundY = sub(mul(axisZ, dx), mul(axisX, dz));
  const aroundZ = sub(mul(axisX, dy), mul(axisY, dx));
  const push = ratio(strength, root(squared3(aroundX, aroundY, aroundZ)));
  write(ax, mul(aroundX, push));
  write(ay, mul(aroundY, push));
  write(az, mul(aroundZ, push));
}
