// x, y, z: the unit normal. radius: the plane's distance from the origin along it. u, v, w: a point of it.
// Its distance for four particles is a dot product, which programs build from primitives.
import { anchorOf, sharedMargin } from "../records";
import { Behavior, Collider } from "../../layout";
import { mulAdd, sub } from "../../ops/arithmetic";
import { sizes3, splat } from "../../simd";
import { dot, withW } from "../../vector";

export function probePlane(plane: Collider, point: v128): v128 {
  const normal = anchorOf(plane);
  return withW(normal, dot(normal, point) - plane.radius);
}

/** How far in front of one of the world's planes these points may be touched by it during the step. */
export function planeMargin(behavior: Behavior, plane: Collider, x: v128, y: v128, z: v128): v128 {
  const margin = sharedMargin(plane);
  if (!plane.isMoving) return splat(margin);
  const lever = sizes3(sub(x, splat(plane.u)), sub(y, splat(plane.v)), sub(z, splat(plane.w)));
  return mulAdd(lever, splat(behavior.turn), splat(margin + behavior.slack));
}
