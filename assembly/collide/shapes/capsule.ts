// x, y, z: one end of the core. u, v, w: from there to the other end.
import { anchorOf, spanOf } from "../records";
import { Collider } from "../../layout";
import { Lanes, Setting } from "../../vm/operands";
import { least, most, mul, ratio, sub } from "../../ops/arithmetic";
import { dot3, splat, squared3 } from "../../simd";
import { along, dot } from "../../vector";
import { probeRounded, sphereDistance } from "./sphere";

/** For a core from the origin to (u, v, w). */
export function capsuleDistance(
  x: Lanes,
  y: Lanes,
  z: Lanes,
  u: Setting,
  v: Setting,
  w: Setting,
  radius: Setting,
): v128 {
  const share = least(most(ratio(dot3(x, y, z, u, v, w), squared3(u, v, w)), splat(0)), splat(1));
  return sphereDistance(x, y, z, mul(u, share), mul(v, share), mul(w, share), radius);
}

export function probeCapsule(capsule: Collider, point: v128): v128 {
  const offset = sub(point, anchorOf(capsule));
  const core = spanOf(capsule);
  const length2 = dot(core, core);
  const share: f32 = length2 > 0 ? min<f32>(max<f32>(dot(offset, core) / length2, 0), 1) : 0;
  return probeRounded(along(offset, core, -share), capsule.radius);
}
