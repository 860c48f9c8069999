import { Lanes, Output, Setting } from "../operands";
import { write } from "../simd";
import { add, mul, sub } from "./arithmetic";

/** Rotates by a unit quaternion: v + w·t + q × t, where t = 2 q × v. */
export function turn(
  turnedX: Output,
  turnedY: Output,
  turnedZ: Output,
  x: Lanes,
  y: Lanes,
  z: Lanes,
  qx: Setting,
  qy: Setting,
  qz: Setting,
  qw: Setting,
): void {
  const tx = twice(sub(mul(qy, z), mul(qz, y)));
  const ty = twice(sub(mul(qz, x), mul(qx, z)));
  const tz = twice(sub(mul(qx, y), mul(qy, x)));
  write(turnedX, add(add(x, mul(qw, tx)), sub(mul(qy, tz), mul(qz, ty))));
  write(turnedY, add(add(y, mul(qw, ty)), sub(mul(qz, tx), mul(qx, tz))));
  write(turnedZ, add(add(z, mul(qw, tz)), sub(mul(qx, ty), mul(qy, tx))));
}

function twice(a: v128): v128 {
  return add(a, a);
}
