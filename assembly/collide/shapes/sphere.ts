// x, y, z: the centre.
import { anchorOf } from "../records";
import { Collider } from "../../layout";
import { Lanes, Setting } from "../../vm/operands";
import { div, root, sub } from "../../ops/arithmetic";
import { splat, squared3 } from "../../simd";
import { lengthOf, vector, withW } from "../../vector";

/** @unrolled */
export function sphereDistance(
  x: Lanes,
  y: Lanes,
  z: Lanes,
  centerX: Setting,
  centerY: Setting,
  centerZ: Setting,
  radius: Setting,
): v128 {
  return sub(root(squared3(sub(x, centerX), sub(y, centerY), sub(z, centerZ))), radius);
}

/** The probe of a point that is `offset` away from the core of a rounded shape. */
export function probeRounded(offset: v128, radius: f32): v128 {
  const distance = lengthOf(offset);
  return withW(distance > 0 ? div(offset, splat(distance)) : vector(0, 1, 0), distance - radius);
}

export function probeSphere(sphere: Collider, point: v128): v128 {
  return probeRounded(sub(point, anchorOf(sphere)), sphere.radius);
}
