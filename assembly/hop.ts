// Nearly all contacts are plain bounces on one plane with nothing else near. They are a problem in one dimension,
// which four particles solve at once, and which spares them the probes of `travel`.
import { isWanted } from "./events";
import { flight } from "./flight";
import { announceHit, GRAZE } from "./hit";
import { BOUNCES, Collider, COLLISION, Motion, PLANE, Subject } from "./layout";
import { focus, lanesOf } from "./list";
import { List } from "./operands";
import {
  add,
  atMost,
  below,
  both,
  choose,
  div,
  either,
  least,
  magnitude,
  most,
  mul,
  mulAdd,
  root,
  sub,
} from "./ops/arithmetic";
import { listedAt } from "./ops/verdicts";
import { curvatureIn, firstRoot, gentleSpeed, skinAt, timeFor, wayIn } from "./parabola";
import { dot3, firstLane, sizes3, splat, squared3 } from "./simd";
import { vector } from "./vector";

const MOST_HOPS = 8;
/** Where a path's `Motion` and its colliders are. */
export const MOTION = offsetof<Subject>();
export const COLLIDERS = MOTION + offsetof<Motion>();

/** Four particles on their way through a step. */
@unmanaged
export class Flights {
  x: v128;
  y: v128;
  z: v128;
  vx: v128;
  vy: v128;
  vz: v128;
  spent: v128;
}

/** Four particles' planes, and the parts of their velocity and acceleration that lie along them. */
@unmanaged
class Floors extends Flights {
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
function findFloors(floors: Floors, path: List, group: usize, reach: v128): v128 {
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
function setPositions(floors: Floors, chosen: v128, slid: v128, pulled: v128, gap: v128): void {
  const x = add(floors.startX, mulAdd(floors.slideX, slid, mul(floors.pullX, pulled)));
  const y = add(floors.startY, mulAdd(floors.slideY, slid, mul(floors.pullY, pulled)));
  const z = add(floors.startZ, mulAdd(floors.slideZ, slid, mul(floors.pullZ, pulled)));
  const lift = sub(add(floors.offset, gap), dot3(floors.normalX, floors.normalY, floors.normalZ, x, y, z));
  floors.x = choose(chosen, mulAdd(floors.normalX, lift, x), floors.x);
  floors.y = choose(chosen, mulAdd(floors.normalY, lift, y), floors.y);
  floors.z = choose(chosen, mulAdd(floors.normalZ, lift, z), floors.z);
}

/** Gives the chosen lanes the velocity slide·kept + pull·gained + normal·rise. */
function setVelocities(floors: Floors, chosen: v128, kept: v128, gained: v128, rise: v128): void {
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

/** Makes one of the four, by its offset in a vector, the particle in `flight`. */
export function takeUp(flights: Flights, lane: usize): void {
  const at = changetype<usize>(flights) + lane;
  flight.position = vector(load<f32>(at), load<f32>(at, 16), load<f32>(at, 32));
  flight.velocity = vector(load<f32>(at, 48), load<f32>(at, 64), load<f32>(at, 80));
  flight.spent = load<f32>(at, offsetof<Flights>("spent"));
}

/** The share of the speed along the plane that Coulomb friction leaves; see `rebound` in `hit.ts`. */
function leftByFriction(floors: Floors, kept: v128, gained: v128, grip: v128): v128 {
  const x = mulAdd(floors.slideX, kept, mul(floors.pullX, gained));
  const y = mulAdd(floors.slideY, kept, mul(floors.pullY, gained));
  const z = mulAdd(floors.slideZ, kept, mul(floors.pullZ, gained));
  const share = most(sub(splat(1), div(grip, root(squared3(x, y, z)))), splat(0));
  return choose(below(splat(0), grip), share, splat(1));
}

/** Tells of the first lane's hit, which has turned `incoming` into the velocity that it now has. */
function announceHop(floors: Floors, path: List, group: usize, impact: f32, incoming: v128): void {
  const subject = changetype<Subject>(focus(path, listedAt(group, 0)));
  if (!isWanted(COLLISION, subject)) return;
  takeUp(floors, 0);
  const motion = changetype<Motion>(changetype<usize>(subject) + MOTION);
  announceHit(firstLane(floors.minImpact), subject, motion, impact, incoming);
}

/**
 * Takes the four particles that are listed at `group` as far through their step as it can, and gives a bit for each
 * that has got all the way. With `isHeard`, the hits of the first are events. `flights` has `SPARE_BYTES` of room.
 */
export function hop(flights: Flights, path: List, group: usize, isHeard: bool): i32 {
  const floors = changetype<Floors>(flights);
  const zero = splat(0);
  const x = (floors.startX = floors.x = lanesOf(path, offsetof<Subject>("x"), group));
  const y = (floors.startY = floors.y = lanesOf(path, offsetof<Subject>("y"), group));
  const z = (floors.startZ = floors.z = lanesOf(path, offsetof<Subject>("z"), group));
  const vx = (floors.vx = lanesOf(path, offsetof<Subject>("vx"), group));
  const vy = (floors.vy = lanesOf(path, offsetof<Subject>("vy"), group));
  const vz = (floors.vz = lanesOf(path, offsetof<Subject>("vz"), group));
  const ax = lanesOf(path, MOTION + offsetof<Motion>("ax"), group);
  const ay = lanesOf(path, MOTION + offsetof<Motion>("ay"), group);
  const az = lanesOf(path, MOTION + offsetof<Motion>("az"), group);
  const dt = lanesOf(path, MOTION + offsetof<Motion>("dt"), group);
  floors.spent = zero;

  // Clearances are from the middle of the step, and bounces add no speed.
  const pace = sizes3(vx, vy, vz);
  const isPlain = findFloors(floors, path, group, mul(mulAdd(sizes3(ax, ay, az), dt, pace), add(dt, dt)));
  if (!v128.any_true(isPlain)) return 0;
  const nx = floors.normalX;
  const ny = floors.normalY;
  const nz = floors.normalZ;
  let gap = sub(dot3(nx, ny, nz, x, y, z), floors.offset);
  let rise = dot3(nx, ny, nz, vx, vy, vz);
  let fall = dot3(nx, ny, nz, ax, ay, az);
  floors.slideX = sub(vx, mul(nx, rise));
  floors.slideY = sub(vy, mul(ny, rise));
  floors.slideZ = sub(vz, mul(nz, rise));
  floors.pullX = sub(ax, mul(nx, fall));
  floors.pullY = sub(ay, mul(ny, fall));
  floors.pullZ = sub(az, mul(nz, fall));

  const drag = lanesOf(path, MOTION + offsetof<Motion>("drag"), group);
  const life = lanesOf(path, MOTION + offsetof<Motion>("life"), group);
  const span = least(dt, sub(life, lanesOf(path, MOTION + offsetof<Motion>("age"), group)));
  const skin = skinAt(add(add(sizes3(x, y, z), sizes3(nx, ny, nz)), magnitude(floors.offset)));
  const gentle = mulAdd(pace, splat(GRAZE), gentleSpeed(most(sub(zero, fall), zero), skin));
  const taken = both(isPlain, both(below(skin, gap), below(splat(1e-9), span)));

  // Along the plane, place and velocity stay sums of multiples of `slide` and `pull`.
  let slid = zero;
  let pulled = zero;
  let kept = splat(1);
  let gained = zero;
  let going = taken;
  let arrived = zero;
  for (let round = 0; round < MOST_HOPS; round++) {
    const left = both(sub(span, floors.spent), going);
    const curvature = inline.always(curvatureIn(left, drag));
    const bend = mul(fall, curvature);
    let s = inline.always(wayIn(left, drag));
    const endGap = mulAdd(mulAdd(bend, s, rise), s, gap);
    // Under a pull toward the plane, a path that ends clear of it was clear all along.
    let hits = v128.andnot(going, both(atMost(zero, endGap), atMost(fall, zero)));
    if (v128.any_true(hits)) {
      const contact = inline.always(firstRoot(gap, rise, bend));
      hits = both(hits, atMost(contact, s));
      s = choose(hits, contact, s);
    }
    const keep = sub(splat(1), mul(drag, s));
    slid = mulAdd(kept, s, slid);
    pulled = mulAdd(mulAdd(curvature, s, gained), s, pulled);
    kept = mul(kept, keep);
    gained = mulAdd(gained, keep, s);
    rise = mulAdd(rise, keep, mul(fall, s));
    gap = v128.andnot(endGap, either(hits, below(endGap, skin)));
    arrived = either(arrived, v128.andnot(going, hits));
    if (!v128.any_true(hits)) break;

    floors.spent = add(floors.spent, both(least(inline.always(timeFor(s, drag)), left), hits));
    const impact = sub(zero, rise);
    const outward = mul(impact, floors.bounce);
    const rests = both(hits, atMost(outward, gentle));
    // A slide with friction is for `travel`, which finds this contact again.
    going = v128.andnot(hits, both(rests, either(below(zero, floors.friction), below(zero, fall))));
    const isTold = isHeard && (i32x4.bitmask(both(going, below(gentle, impact))) & 1) != 0;
    let incoming = zero;
    if (isTold) {
      setVelocities(floors, going, kept, gained, rise);
      incoming = vector(firstLane(floors.vx), firstLane(floors.vy), firstLane(floors.vz));
    }
    rise = choose(going, v128.andnot(outward, rests), rise);
    fall = v128.andnot(fall, rests);
    const grip = both(mul(floors.friction, add(impact, rise)), going);
    if (v128.any_true(below(zero, grip))) {
      const share = leftByFriction(floors, kept, gained, grip);
      kept = mul(kept, share);
      gained = mul(gained, share);
    }
    if (isTold) {
      setPositions(floors, going, slid, pulled, gap);
      setVelocities(floors, going, kept, gained, rise);
      announceHop(floors, path, group, firstLane(impact), incoming);
    }
  }
  inline.always(setPositions(floors, taken, slid, pulled, gap));
  inline.always(setVelocities(floors, taken, kept, gained, rise));
  return i32x4.bitmask(arrived);
}
