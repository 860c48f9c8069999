// Before an update's steps, visits the emitters that were lately started or moved, and no others.
import { append, unlink } from "../chain";
import { Emitter } from "../layout";
import { world } from "../state";
import { jump, placeParams } from "./pose";
import { measureVelocity } from "./velocity";

export function track(emitter: Emitter): void {
  if (!emitter.isTracked)
    append(world.tracked, changetype<usize>(emitter), offsetof<Emitter>("previousTracked"));
  emitter.isTracked = true;
}

export function untrack(emitter: Emitter): void {
  if (emitter.isTracked)
    unlink(world.tracked, changetype<usize>(emitter), offsetof<Emitter>("previousTracked"));
  emitter.isTracked = false;
}

/** Measures their velocities or, if the update takes no time, makes their moves at once. */
export function trackMoves(): void {
  const frame = world.requested * world.timeScale;
  for (let next = changetype<Emitter>(world.tracked.first); next;) {
    const emitter = next;
    next = emitter.nextTracked;
    // The host gives params in the new coordinates after a shift, and that is no travel.
    if (emitter.isShifted) placeParams(emitter);
    if (emitter.timeScale == 0) untrack(emitter);
    else if (frame > 0) {
      emitter.isFresh = false;
      if (!measureVelocity(emitter, <f32>frame)) untrack(emitter);
    } else if (emitter.moving && emitter.arrival == world.updates + 1) jump(emitter);
    emitter.isVelocityGiven = emitter.isShifted = false;
  }
}
