// A basis is three orthonormal axes, each as its x, y and z: `xy` is the y of its x axis.
import { dot3, splat, squared3, write } from "../simd";
import { Lanes, Output, Setting } from "../vm/operands";
import { add, div, mul, mulAdd, sub } from "./arithmetic";

/** The axes of a quaternion of any length but 0, each multiplied by its `mirror`. */
export function basis(
  xx: Output,
  xy: Output,
  xz: Output,
  yx: Output,
  yy: Output,
  yz: Output,
  zx: Output,
  zy: Output,
  zz: Output,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  w: Lanes,
  mirrorX: Lanes,
  mirrorY: Lanes,
  mirrorZ: Lanes,
): void {
  const one = splat(1);
  const twice = div(splat(2), mulAdd(w, w, squared3(x, y, z)));
  const x2 = mul(x, twice);
  const y2 = mul(y, twice);
  const z2 = mul(z, twice);
  write(xx, mul(sub(one, add(mul(y, y2), mul(z, z2))), mirrorX));
  write(xy, mul(add(mul(x, y2), mul(w, z2)), mirrorX));
  write(xz, mul(sub(mul(x, z2), mul(w, y2)), mirrorX));
  write(yx, mul(sub(mul(x, y2), mul(w, z2)), mirrorY));
  write(yy, mul(sub(one, add(mul(x, x2), mul(z, z2))), mirrorY));
  write(yz, mul(add(mul(y, z2), mul(w, x2)), mirrorY));
  write(zx, mul(add(mul(x, z2), mul(w, y2)), mirrorZ));
  write(zy, mul(sub(mul(y, z2), mul(w, x2)), mirrorZ));
  write(zz, mul(sub(one, add(mul(x, x2), mul(y, y2))), mirrorZ));
}

/** (x · the x axis + y · the y axis + z · the z axis) · scale */
export function transform(
  outX: Output,
  outY: Output,
  outZ: Output,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  xx: Setting,
  xy: Setting,
  xz: Setting,
  yx: Setting,
  yy: Setting,
  yz: Setting,
  zx: Setting,
  zy: Setting,
  zz: Setting,
  scale: Setting,
): void {
  write(outX, mul(dot3(x, y, z, xx, yx, zx), scale));
  write(outY, mul(dot3(x, y, z, xy, yy, zy), scale));
  write(outZ, mul(dot3(x, y, z, xz, yz, zz), scale));
}

/** @unrolled */
export function project(
  x: Lanes,
  y: Lanes,
  z: Lanes,
  ontoX: Setting,
  ontoY: Setting,
  ontoZ: Setting,
  less: Setting,
): v128 {
  return sub(dot3(x, y, z, ontoX, ontoY, ontoZ), less);
}
