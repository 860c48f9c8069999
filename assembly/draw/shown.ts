import { Drawable, Pool, Shown, Stream } from "../layout";
import { emitterOf } from "../state";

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

export function isShown(pool: Pool, stream: Stream): bool {
  return emitterOf(stream, pool).isVisible;
}
