// x, y, z: the centre. u, v, w: half the size. xx to zz: its axes.
import { anchorOf, axisOf, fromOwnAxes, inOwnAxes, spanOf } from "../records";
import { Collider } from "../../layout";
import { Lanes, Setting } from "../../vm/operands";
import { add, below, both, magnitude, most, sub } from "../../ops/arithmetic";
import { laneOf, splat } from "../../simd";
import { dot, sumOfSizes, times, vector, withW, wOf, xOf, yOf, zOf } from "../../vector";
import { probeRounded } from "./sphere";

/** For an upright box about the origin. Beyond an edge it gives less than the true distance. */
export function boxDistance(x: Lanes, y: Lanes, z: Lanes, u: Setting, v: Setting, w: Setting): v128 {
  return most(most(sub(magnitude(x), u), sub(magnitude(y), v)), sub(magnitude(z), w));
}

function probeFromInside(beyond: v128): v128 {
  const x = xOf(beyond);
  const y = yOf(beyond);
  const z = zOf(beyond);
  if (y >= x && y >= z) return withW(vector(0, 1, 0), y);
  return x >= z ? withW(vector(1, 0, 0), x) : withW(vector(0, 0, 1), z);
}

/**
 * A box that is thinner than rounding counts as a sheet with a round skin, so that it has two sides, and so that
 * sheets that meet leave no crack.
 */
export function probeBox(box: Collider, point: v128, skin: f32): v128 {
  const local = inOwnAxes(box, sub(point, anchorOf(box)));
  let span = spanOf(box);
  let radius: f32 = 0;
  const isThin = below(span, splat(2 * skin));
  if (i32x4.bitmask(isThin) & 7) {
    span = withW(v128.andnot(add(span, splat(skin)), isThin), 0);
    radius = 2 * skin;
  }
  const beyond = sub(magnitude(local), span);
  const outside = most(beyond, splat(0));
  const probe = dot(outside, outside) > 0 ? probeRounded(outside, 0) : probeFromInside(beyond);
  const normal = v128.xor(withW(probe, 0), both(below(local, splat(0)), splat(-0.0)));
  return withW(fromOwnAxes(box, normal), wOf(probe) - radius);
}

/** The cosine between a normal and the nearest of a box's faces. */
export function squarenessOnBox(box: Collider, normal: v128): f32 {
  const parts = magnitude(inOwnAxes(box, normal));
  return max(max(xOf(parts), yOf(parts)), zOf(parts));
}

/**
 * The one face that lies within `reach` of a point, as its normal with its plane's offset in w. That is -Infinity
 * if no face does, and NaN if an edge may or the point is deep inside.
 */
export function faceNear(box: Collider, point: v128, reach: v128): v128 {
  const local = inOwnAxes(box, sub(point, anchorOf(box)));
  const span = spanOf(box);
  const beyond = sub(magnitude(local), span);
  if (i32x4.bitmask(below(reach, beyond)) & 7) return splat(-Infinity);
  const faces = ~i32x4.bitmask(below(beyond, f32x4.neg(reach))) & 7;
  const axis = ctz(faces);
  // The two sides of a thin box are within each other's skin.
  if (popcnt(faces) != 1 || !(laneOf(span, axis) > sumOfSizes(point) * 1e-5 + 1e-6)) return splat(NaN);
  const normal = times(axisOf(box, axis), laneOf(local, axis) < 0 ? -1 : 1);
  return withW(normal, dot(normal, anchorOf(box)) + laneOf(span, axis));
}
