import { Drawable, Emitter, HIDDEN, Pool, Shown } from "../layout";
import { world } from "../state";
import { viewer } from "./frustum";

export const SHOWN_COUNT: i32 = (<i32>offsetof<Shown>()) >> 2;

export function drawableOf(pool: Pool): Drawable {
  return changetype<Drawable>(pool.drawable);
}

/** `shown` as a table of columns. */
export function shownTable(drawable: Drawable): usize {
  return changetype<usize>(drawable.shown);
}

/** The value of one of a batch's attributes that has no column, by its offset in `Shown`. */
export function constantOf(drawable: Drawable, field: usize): f32 {
  return load<f32>(drawable.constants + field);
}

/** Shows an emitter this share of a fixed step ago. One that sat out the last step is shown where it is. */
export function setLag(emitter: Emitter, lag: f32): void {
  if (world.fixedStep == 0) return;
  emitter.lag = emitter.steppedAt == world.time ? lag : 0;
  emitter.ownLag = emitter.lag * <f32>emitter.steps;
}

export function isPlaced(emitter: Emitter): bool {
  return emitter.placedAt == viewer.stamp;
}

export function isShown(emitter: Emitter): bool {
  return emitter.isVisible && (isPlaced(emitter) ? emitter.group : viewer.group) != HIDDEN;
}
