// x, y, z: the unit normal. radius: the plane's distance from the origin along it.
// Its distance for four particles is a dot product, which programs build from primitives.
import { anchorOf } from "../records";
import { Collider } from "../../layout";
import { dot, withW } from "../../vector";

export function probePlane(plane: Collider, point: v128): v128 {
  const normal = anchorOf(plane);
  return withW(normal, dot(normal, point) - plane.radius);
}
