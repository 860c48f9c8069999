// Where boxes or triangles meet flush, their edges are no part of the surface that they make together. A particle
// that has met such an edge hits the face beside it instead, or is lifted over it.
import { BOUNCES, BOX, Collider } from "../layout";
import { add, sub } from "../ops/arithmetic";
import { dot, sumOfSizes, times, wOf } from "../vector";
import { firstPart, hasEdges, nextPart, normalOf, probe, skinOf, SQUARE } from "./contact";
import { displace, NO_COLLIDER } from "./displace";
import { flight } from "./flight";
import { surfaceVelocity } from "./mover";
import { nearby, nearbyAt } from "./nearby";
import { squarenessOnBox } from "./shapes/box";
import { squarenessOnMesh } from "./shapes/mesh";
import { carriedVelocity, isSupport, normalAt, supportAt } from "./supports";

/** A particle is lifted over an edge that stands less than this many skins above the surface that it is on. */
const STEP_HEIGHT: f32 = 8;

function isOnEdge(collider: Collider, probed: v128): bool {
  const squareness =
    collider.shape == BOX
      ? squarenessOnBox(collider, probed)
      : squarenessOnMesh(collider, flight.facet, probed);
  return squareness < SQUARE;
}

/** A face that is at least as near as the edge that the particle has met, or else that one's collider. It sets `flight.facet`. */
export function faceInstead(met: Collider): Collider {
  if (!hasEdges(met) || (met.shape == BOX && nearby.count == 1)) return met;
  const position = flight.position;
  const edge = probe(met, position);
  if (!isOnEdge(met, edge)) return met;
  let facet = flight.facet;
  let likeness: f32 = 0.2;
  for (let index = 0; index < nearby.count; index++) {
    const other = nearbyAt(index);
    if (!hasEdges(other)) continue;
    const skin = skinOf(other, position);
    for (let more = firstPart(other, position, position, 0); more; more = flight.facet != 0 && nextPart()) {
      const probed = probe(other, position);
      const isBeside = abs(wOf(probed)) <= max(wOf(edge), 0) + skin && dot(probed, edge) > likeness;
      if (!isBeside || isOnEdge(other, probed) || isSupport(other)) continue;
      likeness = dot(probed, edge);
      met = other;
      facet = flight.facet;
    }
  }
  flight.facet = facet;
  return met;
}

/** Lifts the particle off a surface with this normal, if that clears the part `flight.facet` of `met`. */
function stepOver(met: Collider, surface: Collider, normal: v128): bool {
  const skin = max(skinOf(met, flight.position), skinOf(surface, flight.position));
  const rise = times(normal, STEP_HEIGHT * skin);
  const lifted = probe(met, add(flight.position, rise));
  // In a sharp crease the lift would go right through a thin wall.
  if (wOf(lifted) < 3 * skin || dot(lifted, normal) < 0.8 || dot(probe(met, flight.position), normal) < -0.5)
    return false;
  displace(rise, met);
  flight.lift = STEP_HEIGHT * skin;
  return true;
}

/** What the particle hits where it has met the part `flight.facet` of a collider; or none, if it has been lifted over that. */
export function crossSeam(met: Collider): Collider {
  if (met.response != BOUNCES || !hasEdges(met)) return faceInstead(met);
  for (let index = 0; index < 3 && supportAt(index); index++) {
    const isSliding = sumOfSizes(sub(flight.velocity, carriedVelocity())) > 0;
    if (isSliding && stepOver(met, supportAt(index), normalAt(index))) return NO_COLLIDER;
  }
  const edge = flight.facet;
  const face = faceInstead(met);
  const facet = flight.facet;
  if (face == met && facet == edge) return met;
  const normal = normalOf(probe(face, flight.position));
  if (dot(sub(flight.velocity, surfaceVelocity(face, flight.position)), normal) < 0) return face;
  flight.facet = edge;
  return stepOver(met, face, normal) ? NO_COLLIDER : met;
}
