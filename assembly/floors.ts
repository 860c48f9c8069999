// The planes on which four particles hop, and their motion along those.
import { COLLIDERS, Flights, MOTION } from "./flight";
import { BOUNCES, Collider, Motion, PLANE } from "./layout";
import { lanesOf } from "./list";
import { List } from "./operands";
import { add, below, both, choose, div, either, most, mul, mulAdd, root, sub } from "./ops/arithmetic";
import { dot3, splat, squared3 } from "./simd";

/** `slide` and `pull` are the parts of the first velocity and of the acceleration that lie along the plane. */
@unmanaged
export class Floors extends Flights {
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
}

/** Finds the planes. Gives the lanes whose plane takes no more than a bounce, with no other collider within `reach`. */
export function findFloors(floors: Floors, path: List, group: usize, reach: v128): v128 {
  const zero = splat(0);
  let found = zero;
  let spoiled = zero;
  const count = i32x4.extract_lane(lanesOf(path, MOTION + offsetof<Motion>("colliderCount"), group), 0);
  for (let index = 0, at = COLLIDERS; index < count; index++, at += offsetof<Collider>()) {
    if (i32x4.extract_lane(lanesOf(path, at + offsetof<Collider>("shape"), group), 0) != PLANE) {
      const clearance = lanesOf(path, at + offsetof<Collider>("clearance"), group);
      spoiled = either(spoiled, v128.not(below(reach, clearance)));
      continue;
    }
    const x = lanesOf(path, at + offsetof<Collider>("x"), group);
    const y = lanesOf(path, at + offsetof<Collider>("y"), group);
    const z = lanesOf(path, at + offsetof<Collider>("z"), group);
    const offset = lanesOf(path, at + offsetof<Collider>("radius"), group);
    const near = v128.not(below(reach, sub(dot3(x, y, z, floors.x, floors.y, floors.z), offset)));
    if (!v128.any_true(near)) continue;
    const bounce = lanesOf(path, at + offsetof<Collider>("bounce"), group);
    const isSpecial = either(
      i32x4.ne(lanesOf(path, at + offsetof<Collider>("response"), group), i32x4.splat(BOUNCES)),
      either(
        below(zero, lanesOf(path, at + offsetof<Collider>("energyLoss"), group)),
        below(splat(1), bounce),
      ),
    );
    spoiled = either(spoiled, both(near, either(found, isSpecial)));
    floors.normalX = choose(found, floors.normalX, x);
    floors.normalY = choose(found, floors.normalY, y);
    floors.normalZ = choose(found, floors.normalZ, z);
    floors.offset = choose(found, floors.offset, offset);
    floors.bounce = choose(found, floors.bounce, bounce);
    floors.friction = choose(
      found,
      floors.friction,
      lanesOf(path, at + offsetof<Collider>("friction"), group),
    );
    floors.minImpact = choose(
      found,
      floors.minImpact,
      lanesOf(path, at + offsetof<Collider>("minImpact"), group),
    );
    found = either(found, near);
  }
  return v128.andnot(found, spoiled);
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
