// Nearly all contacts are plain bounces on one plane with nothing else near. They are a problem in one dimension,
// which four particles solve at once, and which spares them the probes of `travel`.
import { isWanted } from "./events";
import { Flights, MOTION, takeUp } from "./flight";
import { findFloors, Floors, leftByFriction, setPositions, setVelocities } from "./floors";
import { announceHit, GRAZE } from "./hit";
import { COLLISION, Motion, SPARE_BYTES, Subject } from "./layout";
import { focus, lanesOf } from "./list";
import { List } from "./operands";
import {
  add,
  atMost,
  below,
  both,
  choose,
  either,
  least,
  magnitude,
  most,
  mul,
  mulAdd,
  sub,
} from "./ops/arithmetic";
import { listedAt } from "./ops/verdicts";
import { curvatureIn, firstRoot, gentleSpeed, skinAt, timeFor, wayIn } from "./parabola";
import { dot3, firstLane, sizes3, splat } from "./simd";
import { vector } from "./vector";

/** After this many in a step, `travel` takes over. */
const MOST_HOPS = 8;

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
  if (offsetof<Floors>() > <usize>SPARE_BYTES) ERROR("SPARE_BYTES is too small for Floors.");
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
