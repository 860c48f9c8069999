import { STEP_TOLERANCE } from "./clock";
import { Emitter, MOVING, TURNING } from "../layout";
import { add, div, mul, ratio, sub } from "../ops/arithmetic";
import { sineCosine } from "../ops/functions";
import { splat } from "../simd";
import { world } from "../state";
import { between, dot, times, wOf, xOf, yOf, zOf } from "../vector";
import { resetVelocity } from "./velocity";

function dot4(a: v128, b: v128): f32 {
  return dot(a, b) + wOf(a) * wOf(b);
}

/** Params that travel are followed by two copies: as of the start of the current step, and of its end. */
function paramsOf(emitter: Emitter): usize {
  return changetype<usize>(emitter) + emitter.system.paramsOffset;
}

export function placeParams(emitter: Emitter): void {
  const bytes = emitter.system.travellingBytes;
  for (let at = paramsOf(emitter), end = at + bytes; at < end; at += 4) {
    store<f32>(at + bytes, load<f32>(at));
    store<f32>(at + 2 * bytes, load<f32>(at));
  }
}

function advanceParams(emitter: Emitter, share: f32): void {
  const bytes = emitter.system.travellingBytes;
  for (let at = paramsOf(emitter), end = at + bytes; at < end; at += 4) {
    const from = load<f32>(at + 2 * bytes);
    store<f32>(at + bytes, from);
    store<f32>(at + 2 * bytes, share == 1 ? load<f32>(at) : from + (load<f32>(at) - from) * share);
  }
}

/** Puts it at its target at once, at rest. */
export function arrive(emitter: Emitter): void {
  emitter.position = emitter.previousPosition = emitter.targetPosition;
  emitter.rotation = emitter.previousRotation = emitter.targetRotation;
  emitter.velocity = splat(0);
  emitter.moving = emitter.isTurning = 0;
  placeParams(emitter);
  resetVelocity(emitter);
}

/** Arrives, and begins its ribbons afresh if that is at a new position. */
export function jump(emitter: Emitter): void {
  if (v128.any_true(f32x4.ne(emitter.targetPosition, emitter.lastTarget))) emitter.strip++;
  arrive(emitter);
}

/** Takes an emitter one step toward where it must be at the end of the update. */
export function advancePose(emitter: Emitter): void {
  const position = emitter.position;
  // q and -q are one rotation; the nearer of them turns the short way.
  const rotation = times(emitter.rotation, dot4(emitter.rotation, emitter.targetRotation) < 0 ? -1 : 1);
  emitter.previousPosition = position;
  emitter.previousRotation = rotation;
  // With fixed steps, an update ends a little after its last step, and so does the move.
  const worldSteps = emitter.arrival == world.updates ? <f64>world.stepsLeft + world.backlog / world.dt : 0;
  const stepsLeft = worldSteps * emitter.steps + emitter.stepsLeft;
  emitter.isTurning = -i32(v128.any_true(f32x4.ne(rotation, emitter.targetRotation)));
  emitter.system.motion |= MOVING | (TURNING & emitter.isTurning);
  emitter.system.needs |= emitter.system.motion;
  const share: f32 = stepsLeft < 2 * STEP_TOLERANCE ? 1 : <f32>(1 / (stepsLeft + 1));
  advanceParams(emitter, share);
  if (share == 1) {
    emitter.position = emitter.targetPosition;
    emitter.rotation = emitter.targetRotation;
    emitter.moving--;
  } else {
    emitter.position = between(position, emitter.targetPosition, share);
    if (emitter.isTurning) {
      const turned = between(rotation, emitter.targetRotation, share);
      emitter.rotation = div(turned, splat(sqrt(dot4(turned, turned))));
    }
  }
  emitter.velocity = ratio(sub(emitter.position, position), splat(emitter.step));
}

const trigonometry = memory.data(32, 16);

/** Turns a target rotation that holds Euler degrees, in XYZ order, into their quaternion. */
export function aim(emitter: Emitter): void {
  sineCosine(trigonometry, trigonometry + 16, div(emitter.targetRotation, splat(720)));
  const s = v128.load(trigonometry);
  const c = v128.load(trigonometry, 16);
  const first = mul(
    mul(f32x4(xOf(s), xOf(c), xOf(c), xOf(c)), f32x4(yOf(c), yOf(s), yOf(c), yOf(c))),
    f32x4(zOf(c), zOf(c), zOf(s), zOf(c)),
  );
  const second = mul(
    mul(f32x4(xOf(c), -xOf(s), xOf(s), -xOf(s)), f32x4(yOf(s), yOf(c), yOf(s), yOf(s))),
    f32x4(zOf(s), zOf(s), zOf(c), zOf(s)),
  );
  emitter.targetRotation = add(first, second);
}
