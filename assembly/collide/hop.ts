// Nearly all contacts are bounces or slides on one flat face with nothing else near. They are a problem in one dimension,
// which four particles solve at once, and which spares them the probes of `travel`.
import { COLLISION, Emitter, Motion, Subject, Sweep } from "../layout";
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
} from "../ops/arithmetic";
import { gather } from "../ops/lookup";
import { selectedAt } from "../ops/masks";
import { dot3, laneOf, sizes3, splat } from "../simd";
import { vector } from "../vector";
import { focusOn, lanesOf } from "../vm/list";
import { current, List } from "../vm/operands";
import { SPARE_BYTES } from "../vm/threads";
import { flight, Flights, takeUp } from "./flight";
import { findFloors, Floors, leftByFriction, setPositions, setVelocities } from "./floors";
import { announceHit, GRAZE } from "./hit";
import { curvatureIn, firstRoot, gentleSpeed, reachIn, skinAt, timeFor } from "./parabola";
import { MOTION, SWEEP } from "./records";

/** After this many in a step, `travel` takes over. */
const MOST_HOPS = 8;

/** The lanes whose collisions a sub-emitter or a listener wants. */
function heardLanes(path: List, entry: usize): i32 {
  if (current.pool.feeding & COLLISION) return 15;
  const listening = gather(lanesOf(path, offsetof<Subject>("owner"), entry), offsetof<Emitter>("listening"));
  return i32x4.bitmask(i32x4.ne(both(listening, i32x4.splat(COLLISION)), splat(0)));
}

/** Raises the hits that have turned the velocities in `incoming` into those that the lanes now have. */
function announceHops(
  floors: Floors,
  lanes: i32,
  path: List,
  entry: usize,
  hitKeys: usize,
  impact: v128,
): void {
  for (; lanes != 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const at = selectedAt(entry, lane);
    const values = focusOn(path, entry + (lane << 1));
    const incoming = vector(
      laneOf(floors.incomingX, lane),
      laneOf(floors.incomingY, lane),
      laneOf(floors.incomingZ, lane),
    );
    takeUp(floors, lane << 2, at);
    flight.hitKey = load<u32>(hitKeys + at);
    const sweep = changetype<Sweep>(values + SWEEP);
    announceHit(
      laneOf(floors.minImpact, lane),
      changetype<Subject>(values),
      sweep,
      laneOf(impact, lane),
      incoming,
      vector(laneOf(floors.normalX, lane), laneOf(floors.normalY, lane), laneOf(floors.normalZ, lane)),
    );
    store<u32>(hitKeys + at, flight.hitKey);
  }
}

/**
 * Takes four particles, from this entry of a selection on, as far through their step as it can, and gives a bit for
 * each that has got to its end. Only the lanes in `selected` count. `flights` is in the thread's spare room.
 */
export function hop(flights: Flights, path: List, entry: usize, selected: i32, hitKeys: usize): i32 {
  if (offsetof<Floors>() + 32 > SPARE_BYTES) ERROR("SPARE_BYTES is too small for Floors.");
  const floors = changetype<Floors>(flights);
  const zero = splat(0);
  const dt = lanesOf(path, MOTION + offsetof<Motion>("dt"), entry);
  const drag = lanesOf(path, MOTION + offsetof<Motion>("drag"), entry);
  const lead = lanesOf(path, SWEEP + offsetof<Sweep>("lead"), entry);
  const frameX = (floors.frameX = lanesOf(path, SWEEP + offsetof<Sweep>("frameX"), entry));
  const frameY = (floors.frameY = lanesOf(path, SWEEP + offsetof<Sweep>("frameY"), entry));
  const frameZ = (floors.frameZ = lanesOf(path, SWEEP + offsetof<Sweep>("frameZ"), entry));
  const x = (floors.startX = floors.x = mulAdd(frameX, lead, lanesOf(path, offsetof<Subject>("x"), entry)));
  const y = (floors.startY = floors.y = mulAdd(frameY, lead, lanesOf(path, offsetof<Subject>("y"), entry)));
  const z = (floors.startZ = floors.z = mulAdd(frameZ, lead, lanesOf(path, offsetof<Subject>("z"), entry)));
  const vx = (floors.vx = sub(lanesOf(path, offsetof<Subject>("vx"), entry), frameX));
  const vy = (floors.vy = sub(lanesOf(path, offsetof<Subject>("vy"), entry), frameY));
  const vz = (floors.vz = sub(lanesOf(path, offsetof<Subject>("vz"), entry), frameZ));
  const ax = sub(lanesOf(path, MOTION + offsetof<Motion>("ax"), entry), mul(frameX, drag));
  const ay = sub(lanesOf(path, MOTION + offsetof<Motion>("ay"), entry), mul(frameY, drag));
  const az = sub(lanesOf(path, MOTION + offsetof<Motion>("az"), entry), mul(frameZ, drag));
  floors.spent = zero;

  // Clearances are from the middle of the step in the layer's space, and bounces add no speed.
  const pace = sizes3(vx, vy, vz);
  const reach = mul(mulAdd(sizes3(ax, ay, az), dt, pace), add(dt, dt));
  const isPlain = findFloors(
    floors,
    path,
    entry,
    mulAdd(sizes3(frameX, frameY, frameZ), add(lead, lead), reach),
  );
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

  const life = lanesOf(path, MOTION + offsetof<Motion>("life"), entry);
  const span = least(dt, sub(life, lanesOf(path, MOTION + offsetof<Motion>("age"), entry)));
  const skin = skinAt(add(add(sizes3(x, y, z), sizes3(nx, ny, nz)), magnitude(floors.offset)));
  const gentle = mulAdd(pace, splat(GRAZE), gentleSpeed(most(sub(zero, fall), zero), skin));
  const taken = both(isPlain, both(atMost(sub(zero, skin), gap), below(splat(1e-9), span)));
  gap = both(gap, below(skin, gap));
  const heard = selected & heardLanes(path, entry);

  // Along the plane, position and velocity stay sums of multiples of `slide` and `pull`.
  let slid = zero;
  let pulled = zero;
  let kept = splat(1);
  let gained = zero;
  let braking = zero;
  let going = taken;
  let arrived = zero;
  for (let round = 0; round < MOST_HOPS; round++) {
    const left = both(sub(span, floors.spent), going);
    const curvature = inline.always(curvatureIn(left, drag));
    const bend = mul(fall, curvature);
    let s = inline.always(reachIn(left, drag));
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
    if (v128.any_true(below(zero, braking))) {
      // As in `slidingAcceleration`.
      const share = leftByFriction(floors, kept, gained, mul(braking, s));
      const lost = mul(mul(sub(splat(1), share), curvature), s);
      slid = sub(slid, mul(kept, lost));
      pulled = sub(pulled, mul(gained, lost));
      kept = mul(kept, share);
      gained = mul(gained, share);
    }
    rise = mulAdd(rise, keep, mul(fall, s));
    gap = v128.andnot(endGap, either(hits, below(endGap, skin)));
    arrived = either(arrived, v128.andnot(going, hits));
    if (!v128.any_true(hits)) break;

    floors.spent = add(floors.spent, both(least(inline.always(timeFor(s, drag)), left), hits));
    const impact = sub(zero, rise);
    const outward = mul(impact, floors.bounce);
    const rests = both(hits, atMost(outward, gentle));
    // One that is pulled off the plane again is for `travel`, which finds this contact anew.
    going = v128.andnot(hits, both(rests, below(zero, fall)));
    braking = both(both(rests, going), mul(floors.friction, sub(zero, fall)));
    const announced = heard & i32x4.bitmask(both(going, below(gentle, impact)));
    if (announced) {
      setVelocities(floors, going, kept, gained, rise);
      floors.incomingX = floors.vx;
      floors.incomingY = floors.vy;
      floors.incomingZ = floors.vz;
    }
    rise = choose(going, v128.andnot(outward, rests), rise);
    fall = v128.andnot(fall, rests);
    const grip = both(mul(floors.friction, add(impact, rise)), going);
    if (v128.any_true(below(zero, grip))) {
      const share = leftByFriction(floors, kept, gained, grip);
      kept = mul(kept, share);
      gained = mul(gained, share);
    }
    if (announced) {
      setPositions(floors, going, slid, pulled, gap);
      setVelocities(floors, going, kept, gained, rise);
      announceHops(floors, announced, path, entry, hitKeys, impact);
    }
  }
  inline.always(setPositions(floors, taken, slid, pulled, gap));
  inline.always(setVelocities(floors, taken, kept, gained, rise));
  floors.spent = choose(arrived, span, floors.spent);
  floors.unlived = sub(dt, span);
  return selected & i32x4.bitmask(arrived);
}
