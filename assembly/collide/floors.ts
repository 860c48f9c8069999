// The planes on which four particles hop, and their motion along those.
import {
  Behavior,
  BOUNCES,
  BOX,
  Collider,
  Emitter,
  MESH,
  PLANE,
  RECORD_BYTES,
  Subject,
  Sweep,
} from "../layout";
import { add, below, both, choose, div, either, most, mul, mulAdd, root, sub } from "../ops/arithmetic";
import { gather } from "../ops/lookup";
import { dot3, laneOf, sizes3, splat, squared3 } from "../simd";
import { vector, withW, wOf, xOf, yOf, zOf } from "../vector";
import { lanesOf } from "../vm/list";
import { current, List } from "../vm/operands";
import { query } from "./broad-phase";
import { skinOf } from "./contact";
import { Flights } from "./flight";
import {
  anchorOf,
  behaviorAt,
  colliderOf,
  COLLIDERS,
  currentEnvironment,
  hasWorldColliders,
  sharedMargin,
  SWEEP,
} from "./records";
import { faceNear } from "./shapes/box";
import { triangleNear } from "./shapes/mesh";
import { planeMargin } from "./shapes/plane";

/** `slide` and `pull` are the parts of the first velocity and of the acceleration that lie along the plane. */
@unmanaged
export class Floors extends Flights {
  found: v128;
  spoiled: v128;
  normalX: v128;
  normalY: v128;
  normalZ: v128;
  offset: v128;
  bounce: v128;
  friction: v128;
  minImpact: v128;
  startX: v128;
  startY: v128;
  startZ: v128;
  slideX: v128;
  slideY: v128;
  slideZ: v128;
  pullX: v128;
  pullY: v128;
  pullZ: v128;
  /** The velocity before a hit that is announced. */
  incomingX: v128;
  incomingY: v128;
  incomingZ: v128;
}

/** Makes a plane the floor of the `near` lanes. A second plane, or one that does more than bounce, spoils them. */
function takeFloor(
  floors: Floors,
  near: v128,
  isSpecial: v128,
  x: v128,
  y: v128,
  z: v128,
  offset: v128,
  bounce: v128,
  friction: v128,
  minImpact: v128,
): void {
  const found = floors.found;
  floors.spoiled = either(
    floors.spoiled,
    both(near, either(either(found, isSpecial), below(splat(1), bounce))),
  );
  floors.normalX = choose(found, floors.normalX, x);
  floors.normalY = choose(found, floors.normalY, y);
  floors.normalZ = choose(found, floors.normalZ, z);
  floors.offset = choose(found, floors.offset, offset);
  floors.bounce = choose(found, floors.bounce, bounce);
  floors.friction = choose(found, floors.friction, friction);
  floors.minImpact = choose(found, floors.minImpact, minImpact);
  floors.found = either(found, near);
}

function isNear(floors: Floors, x: v128, y: v128, z: v128, offset: v128, reach: v128): v128 {
  return v128.not(below(reach, sub(dot3(x, y, z, floors.x, floors.y, floors.z), offset)));
}

function findOwnFloors(floors: Floors, path: List, entry: usize, reach: v128): void {
  const count = i32x4.extract_lane(lanesOf(path, SWEEP + offsetof<Sweep>("colliderCount"), entry), 0);
  for (let index = 0, at = COLLIDERS; index < count; index++, at += RECORD_BYTES) {
    const clearance = lanesOf(path, at + offsetof<Collider>("clearance"), entry);
    if (i32x4.extract_lane(lanesOf(path, at + offsetof<Collider>("shape"), entry), 0) != PLANE) {
      floors.spoiled = either(floors.spoiled, v128.not(below(reach, clearance)));
      continue;
    }
    const x = lanesOf(path, at + offsetof<Collider>("x"), entry);
    const y = lanesOf(path, at + offsetof<Collider>("y"), entry);
    const z = lanesOf(path, at + offsetof<Collider>("z"), entry);
    const radius = lanesOf(path, at + offsetof<Collider>("radius"), entry);
    const near = isNear(floors, x, y, z, radius, sub(reach, clearance));
    if (!v128.any_true(near)) continue;
    const offset = add(radius, lanesOf(path, at + offsetof<Collider>("margin"), entry));
    const isSpecial = either(
      either(
        i32x4.ne(lanesOf(path, at + offsetof<Collider>("response"), entry), i32x4.splat(BOUNCES)),
        lanesOf(path, at + offsetof<Collider>("isMoving"), entry),
      ),
      below(splat(0), lanesOf(path, at + offsetof<Collider>("energyLoss"), entry)),
    );
    const bounce = lanesOf(path, at + offsetof<Collider>("bounce"), entry);
    const friction = lanesOf(path, at + offsetof<Collider>("friction"), entry);
    const minImpact = lanesOf(path, at + offsetof<Collider>("minImpact"), entry);
    inline.always(takeFloor(floors, near, isSpecial, x, y, z, offset, bounce, friction, minImpact));
  }
}

function takeWorldFloor(
  floors: Floors,
  near: v128,
  isMoving: v128,
  behavior: Behavior,
  collider: Collider,
  plane: v128,
): void {
  const isSpecial =
    collider.response != BOUNCES ||
    collider.energyLoss > 0 ||
    collider.isMoving != 0 ||
    changetype<usize>(behavior.touching) != 0;
  inline.always(
    takeFloor(
      floors,
      near,
      isSpecial ? near : isMoving,
      splat(xOf(plane)),
      splat(yOf(plane)),
      splat(zOf(plane)),
      splat(wOf(plane) + collider.margin),
      splat(collider.bounce),
      splat(collider.friction),
      splat(collider.minImpact),
    ),
  );
}

function faceOf(solid: Collider, point: v128, reach: f32): v128 {
  if (solid.isMoving) return splat(NaN);
  if (solid.shape == BOX) return faceNear(solid, point, splat(reach));
  return solid.shape == MESH ? triangleNear(solid, point, reach, skinOf(solid, point)) : splat(NaN);
}

/** The face of a box or a mesh is a floor, if no edge of it is within reach. Any other solid spoils its lane. */
function findFaces(floors: Floors, exposed: v128, isMoving: v128, reach: v128): void {
  const list = current.thread.near.data;
  for (let lanes = i32x4.bitmask(exposed); lanes != 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const position = vector(laneOf(floors.x, lane), laneOf(floors.y, lane), laneOf(floors.z, lane));
    const radius = splat(laneOf(reach, lane));
    const end = query(currentEnvironment(), sub(position, radius), add(position, radius), list);
    const near = i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane));
    for (let entry = list; entry < end; entry += 4) {
      const solid = colliderOf(load<Behavior>(entry), 0);
      const face = faceOf(solid, position, laneOf(reach, lane) + sharedMargin(solid));
      if (isNaN(wOf(face))) floors.spoiled = either(floors.spoiled, near);
      else if (wOf(face) > -Infinity)
        takeWorldFloor(floors, near, isMoving, load<Behavior>(entry), solid, face);
    }
  }
}

/** The world's records are of use as they are only to a particle whose frame is the world's. */
function findWorldFloors(floors: Floors, path: List, entry: usize, reach: v128): void {
  const environment = currentEnvironment();
  const exposed = gather(lanesOf(path, offsetof<Subject>("owner"), entry), offsetof<Emitter>("exposure"));
  if (current.pool.isLocal || environment.surfaces.count > 0) {
    floors.spoiled = either(floors.spoiled, exposed);
    return;
  }
  reach = add(reach, lanesOf(path, SWEEP + offsetof<Sweep>("margin"), entry));
  const isMoving = below(splat(0), sizes3(floors.frameX, floors.frameY, floors.frameZ));
  if (environment.solids.count > 0) findFaces(floors, v128.andnot(exposed, floors.spoiled), isMoving, reach);
  for (let index = 0; index < environment.planes.count; index++) {
    const behavior = behaviorAt(environment.planes, index);
    for (let wall = 0; wall < behavior.colliderCount; wall++) {
      const plane = colliderOf(behavior, wall);
      const near = both(
        exposed,
        isNear(
          floors,
          splat(plane.x),
          splat(plane.y),
          splat(plane.z),
          splat(plane.radius),
          add(reach, planeMargin(behavior, plane, floors.x, floors.y, floors.z)),
        ),
      );
      if (v128.any_true(near))
        takeWorldFloor(floors, near, isMoving, behavior, plane, withW(anchorOf(plane), plane.radius));
    }
  }
}

/** Finds the planes. Gives the lanes whose plane takes no more than a bounce, with no other collider within `reach`. */
export function findFloors(floors: Floors, path: List, entry: usize, reach: v128): v128 {
  floors.found = floors.spoiled = splat(0);
  findOwnFloors(floors, path, entry, reach);
  if (hasWorldColliders()) findWorldFloors(floors, path, entry, reach);
  return v128.andnot(floors.found, floors.spoiled);
}

/** Puts the chosen lanes at start + slide·slid + pull·pulled, and then `gap` above their planes. */
export function setPositions(floors: Floors, chosen: v128, slid: v128, pulled: v128, gap: v128): void {
  const x = add(floors.startX, mulAdd(floors.slideX, slid, mul(floors.pullX, pulled)));
  const y = add(floors.startY, mulAdd(floors.slideY, slid, mul(floors.pullY, pulled)));
  const z = add(floors.startZ, mulAdd(floors.slideZ, slid, mul(floors.pullZ, pulled)));
  const lift = sub(add(floors.offset, gap), dot3(floors.normalX, floors.normalY, floors.normalZ, x, y, z));
  floors.x = choose(chosen, mulAdd(floors.normalX, lift, x), floors.x);
  floors.y = choose(chosen, mulAdd(floors.normalY, lift, y), floors.y);
  floors.z = choose(chosen, mulAdd(floors.normalZ, lift, z), floors.z);
}

/** Gives the chosen lanes the velocity slide·kept + pull·gained + normal·rise. */
export function setVelocities(floors: Floors, chosen: v128, kept: v128, gained: v128, rise: v128): void {
  floors.vx = choose(
    chosen,
    dot3(floors.slideX, floors.pullX, floors.normalX, kept, gained, rise),
    floors.vx,
  );
  floors.vy = choose(
    chosen,
    dot3(floors.slideY, floors.pullY, floors.normalY, kept, gained, rise),
    floors.vy,
  );
  floors.vz = choose(
    chosen,
    dot3(floors.slideZ, floors.pullZ, floors.normalZ, kept, gained, rise),
    floors.vz,
  );
}

/** The share of the speed along the plane that Coulomb friction leaves; see `rebound` in `hit.ts`. */
export function leftByFriction(floors: Floors, kept: v128, gained: v128, grip: v128): v128 {
  const x = mulAdd(floors.slideX, kept, mul(floors.pullX, gained));
  const y = mulAdd(floors.slideY, kept, mul(floors.pullY, gained));
  const z = mulAdd(floors.slideZ, kept, mul(floors.pullZ, gained));
  const share = most(sub(splat(1), div(grip, root(squared3(x, y, z)))), splat(0));
  return choose(below(splat(0), grip), share, splat(1));
}
