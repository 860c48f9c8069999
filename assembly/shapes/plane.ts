// x, y, z: the unit normal. radius: the plane's distance from the origin along it.
// Its distance for four particles is a dot product, which programs build from primitives.
import { Collider } from "../layout";
import { lane, laneVector } from "../operands";
import { dot, withW } from "../vector";

export function probePlane(plane: Collider, point: v128): v128 {
  const normal = laneVector(plane.x, plane.y, plane.z);
  return withW(normal, dot(normal, point) - lane(plane.radius));
}
