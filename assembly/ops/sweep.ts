// A step among colliders. Cheap tests clear nearly all particles, and those are integrated as if there were none.
// `sweep` takes the others through their contacts beforehand, and `amend` puts in what it has found.
// A step's path lies in the triangle of its start, its end and its middle, `start + v·dt/2`.
import { flight, Flights, putDown, takeUp } from "../collide/flight";
import { hop } from "../collide/hop";
import { MOTION, SWEEP } from "../collide/records";
import { holdAfterRide } from "../collide/ride";
import { travel } from "../collide/travel";
import { COLLECTED, DIES, FLUSH, Motion, STICKS, Subject, Sweep } from "../layout";
import { sizes3, splat, write } from "../simd";
import { sortEventsFrom } from "../step/events";
import { xOf, yOf, zOf } from "../vector";
import { focusOn, lanesOf } from "../vm/list";
import { Column, current, Either, InOut, LaneMask, Lanes, List, Output, Setting } from "../vm/operands";
import { add, atMost, below, least, mul, sub } from "./arithmetic";
import { selectedAt, selectFailed } from "./masks";

/**
 * Given the motion along the plane's normal.
 * @unrolled
 */
export function missesPlane(
  position: Lanes,
  velocity: Lanes,
  acceleration: Either,
  offset: Setting,
  half: Setting,
  f1: Setting,
  f2: Setting,
): LaneMask {
  const toEnd = add(mul(velocity, f1), mul(acceleration, f2));
  return atMost(offset, add(position, least(least(mul(velocity, half), toEnd), splat(0))));
}

/**
 * No point of the path is further than this from its middle.
 * @unrolled
 */
export function pathRadius(
  vx: Lanes,
  vy: Lanes,
  vz: Lanes,
  ax: Either,
  ay: Either,
  az: Either,
  half: Setting,
  f2: Setting,
): v128 {
  return add(mul(sizes3(vx, vy, vz), half), mul(sizes3(ax, ay, az), f2));
}

/**
 * `clearance` is the distance from the middle of the path to the nearest collider.
 * @unrolled
 */
export function isClear(radius: Lanes, clearance: Lanes): LaneMask {
  return below(radius, clearance);
}

/** @unrolled */
export function isHeldBy(hold: Lanes, stamp: Setting): LaneMask {
  return f32x4.eq(hold, stamp);
}

/** From the moving frame back to the layer's space, `lag` seconds before the two coincide. */
function storeAxis(position: usize, velocity: usize, x: v128, v: v128, frame: v128, lag: v128): void {
  const flushed = sub(add(add(v, frame), splat(FLUSH)), splat(FLUSH));
  // A velocity that has overflowed makes the position NaN, for which the particle is removed.
  write(position, sub(sub(x, mul(frame, lag)), sub(flushed, flushed)));
  write(velocity, flushed);
}

/** Takes one of the four through `travel`. */
function finishAlone(flights: Flights, lane: usize, path: List, entry: usize, state: SweptState): void {
  const at = <usize>load<u16>(entry);
  const values = focusOn(path, entry);
  const subject = changetype<Subject>(values);
  const motion = changetype<Motion>(values + MOTION);
  const sweep = changetype<Sweep>(values + SWEEP);
  takeUp(flights, lane, at);
  flight.hitKey = load<u32>(state.hitKey + at);
  flight.fatalNormal = splat(0);
  const fate = travel(subject, motion, sweep);
  store<f32>(state.energy + at, flight.energy);
  store<u32>(state.hitKey + at, flight.hitKey);
  if (fate == STICKS || sweep.hold != 0)
    store<f32>(state.hold + at, fate == STICKS ? holdAfterRide(sweep) : 0);
  if (fate == COLLECTED) store<f32>(state.life + at, -Infinity);
  else if (fate == DIES || motion.life - motion.age < subject.timeLeft)
    stopAt(state, at, subject.timeLeft - flight.spent, flight.fatalNormal);
  putDown(flights, lane);
}

function stopAt(state: SweptState, at: usize, timeLeft: f32, normal: v128): void {
  store<f32>(state.life + at, -abs(timeLeft));
  store<f32>(state.normalX + at, xOf(normal));
  store<f32>(state.normalY + at, yOf(normal));
  store<f32>(state.normalZ + at, zOf(normal));
}

/** The columns that a sweep changes in place. */
@unmanaged
class SweptState {
  life: usize;
  hold: usize;
  energy: usize;
  hitKey: usize;
  normalX: usize;
  normalY: usize;
  normalZ: usize;
  padding: usize;
}

/**
 * `path` is a `Subject` at the start of the step, its `Motion`, its `Sweep`, its `Inputs` and its own colliders.
 * `swept` gets the number of the particles that have not been cleared and their selection, and the next six their
 * ends, in that order. One that dies is left where it died, and its `life` becomes minus the time that was left of
 * its step; or -Infinity if it was collected. It also gets the normal of the hit that killed it, or 0.
 */
export function sweep(
  swept: Output,
  endX: Output,
  endY: Output,
  endZ: Output,
  endVx: Output,
  endVy: Output,
  endVz: Output,
  normalX: Output,
  normalY: Output,
  normalZ: Output,
  life: InOut,
  hold: InOut,
  energy: InOut,
  hitKey: InOut,
  cleared: Column,
  path: List,
): void {
  const selection = swept + 4;
  const count = selectFailed(cleared, selection);
  store<i32>(swept, count);
  const state = changetype<SweptState>(current.thread.spare);
  state.life = life;
  state.hold = hold;
  state.energy = energy;
  state.hitKey = hitKey;
  state.normalX = normalX;
  state.normalY = normalY;
  state.normalZ = normalZ;
  const flights = changetype<Flights>(current.thread.spare + offsetof<SweptState>());
  for (let index = 0; index < count; index += 4) {
    const entry = selection + (index << 1);
    const selected = (1 << min(4, count - index)) - 1;
    const firstEvent = current.thread.events.count;
    const arrived = hop(flights, path, entry, selected, hitKey);
    for (
      let lanes = arrived & i32x4.bitmask(below(splat(0), flights.unlived));
      lanes != 0;
      lanes &= lanes - 1
    ) {
      const unlived = load<f32>(changetype<usize>(flights) + (ctz(lanes) << 2), offsetof<Flights>("unlived"));
      stopAt(state, selectedAt(entry, ctz(lanes)), unlived, splat(0));
    }
    for (let lanes = selected & ~arrived; lanes != 0; lanes &= lanes - 1) {
      finishAlone(flights, ctz(lanes) << 2, path, entry + (ctz(lanes) << 1), state);
    }
    if (current.thread.events.count > firstEvent + 1) sortEventsFrom(firstEvent);
    const at: usize = index << 2;
    const lag = sub(lanesOf(path, SWEEP + offsetof<Sweep>("lead"), entry), flights.spent);
    storeAxis(endX + at, endVx + at, flights.x, flights.vx, flights.frameX, lag);
    storeAxis(endY + at, endVy + at, flights.y, flights.vy, flights.frameY, lag);
    storeAxis(endZ + at, endVz + at, flights.z, flights.vz, flights.frameZ, lag);
  }
}

/** Replaces one axis of the particles in `swept` by their ends. */
export function amend(swept: Column, endX: Column, endV: Column, x: InOut, v: InOut): void {
  for (let index = 0, count = load<i32>(swept); index < count; index++) {
    const at = selectedAt(swept + 4, index);
    store<u32>(x + at, load<u32>(endX + (index << 2)));
    store<u32>(v + at, load<u32>(endV + (index << 2)));
  }
}
