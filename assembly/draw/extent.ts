// Quick boxes around what one emitter draws of a batch, for culling and ordering.
import { AGE_SLOT, Batch, Drawable, Emitter, Pool, Shown, Stream, Strips } from "../layout";
import { add, least, magnitude, most, mul, sub } from "../ops/arithmetic";
import { extremesOf, foldExtremes, larger, splat } from "../simd";
import { columnAt, streamOf, world } from "../state";
import { deadTrailAt, drainOf, ringOf } from "../step/drain";
import { lengthOf, times, vector, wOf, xOf, yOf, zOf } from "../vector";
import { bulgeOf } from "./bulge";
import { constantOf, drawableOf, shownTable } from "./shown";
import { enterSpace, extentInWorld, positionInWorld } from "./trails";

/** Of the positions that were last measured, and how far beyond them anything is drawn. */
export let extentLow = splat(0);
export let extentHigh = splat(0);
export let extentMargin: f32 = 0;

function include(low: v128, high: v128): void {
  extentLow = least(extentLow, low);
  extentHigh = most(extentHigh, high);
}

/** Each has the least of an axis in lane 0 and the greatest in lane 1. */
function includeAxes(x: v128, y: v128, z: v128): void {
  include(vector(xOf(x), xOf(y), xOf(z)), vector(yOf(x), yOf(y), yOf(z)));
}

function largestIn(drawable: Drawable, field: usize, stream: Stream): f32 {
  const column = load<usize>(shownTable(drawable) + field);
  if (!column) return abs(constantOf(drawable, field));
  const extremes = extremesOf(column + (stream.start << 2), stream.count);
  return larger(-xOf(extremes), yOf(extremes));
}

/** An upper bound of the length of `ux`, `uy` and `uz`. */
function longestAxis(drawable: Drawable, stream: Stream): f32 {
  return lengthOf(
    vector(
      largestIn(drawable, offsetof<Shown>("ux"), stream),
      largestIn(drawable, offsetof<Shown>("uy"), stream),
      largestIn(drawable, offsetof<Shown>("uz"), stream),
    ),
  );
}

/** The extremes of one axis of the positions that a stream's particles remember. The young have not filled their rings. */
function rememberedExtremes(pool: Pool, trail: Strips, stream: Stream, axis: i32): v128 {
  const ages = columnAt(pool.columns, AGE_SLOT);
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let left = stream.count, at: usize = stream.start << 2; left > 0; left -= 4, at += 16) {
    const isLive = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(left));
    let time = v128.bitselect(mul(v128.load(ages + at), splat(trail.rate)), splat(-1), isLive);
    for (let point = 0; point < trail.points; point++, time = sub(time, splat(1))) {
      // All bits make a NaN, which neither extreme takes from its second operand.
      const column = columnAt(pool.columns, trail.history + 3 * point + axis);
      const values = v128.or(v128.load(column + at), f32x4.lt(time, splat(0)));
      low = f32x4.pmin(low, values);
      high = f32x4.pmax(high, values);
    }
  }
  return foldExtremes(low, high);
}

/** All of them but the heads of the living, which are in the world's space already. */
function measureTrails(pool: Pool, trail: Strips, emitter: Emitter, living: i32): void {
  const stream = streamOf(emitter, pool);
  if (living > 0) {
    includeAxes(
      rememberedExtremes(pool, trail, stream, 0),
      rememberedExtremes(pool, trail, stream, 1),
      rememberedExtremes(pool, trail, stream, 2),
    );
  }
  const drain = drainOf(emitter, trail);
  for (let index = drain ? drain.first : 0; drain && index < drain.count; index++) {
    const dead = deadTrailAt(drain, index);
    const last = min(<i32>(dead.lastAge * trail.rate), trail.points - 1);
    let low = dead.head;
    let high = low;
    extentMargin = larger(extentMargin, wOf(low) * (pool.isLocal ? emitter.scale : 1));
    for (let at = ringOf(dead), end = at + (last << 4); at <= end; at += 16) {
      low = least(low, v128.load(at));
      high = most(high, v128.load(at));
    }
    include(low, high);
  }
  if (!pool.isLocal) return;
  enterSpace(pool, emitter);
  const centre = positionInWorld(times(add(extentLow, extentHigh), 0.5));
  const half = extentInWorld(magnitude(times(sub(extentHigh, extentLow), 0.5)));
  extentLow = sub(centre, half);
  extentHigh = add(centre, half);
}

/** `living` is the number of the emitter's particles that are shown. */
export function measure(batch: Batch, emitter: Emitter, living: i32): void {
  const pool = batch.pool;
  const drawable = drawableOf(pool);
  const stream = streamOf(emitter, pool);
  const strips = batch.strips;
  const shown = drawable.shown;
  const at: usize = stream.start << 2;
  extentLow = splat(Infinity);
  extentHigh = splat(-Infinity);
  extentMargin = 0;
  if (strips && strips == drawable.trail) measureTrails(pool, strips, emitter, living);
  if (living > 0) {
    includeAxes(
      extremesOf(shown.x + at, living),
      extremesOf(shown.y + at, living),
      extremesOf(shown.z + at, living),
    );
    const width = strips ? offsetof<Shown>("stripWidth") : offsetof<Shown>("size");
    const size = batch.links ? offsetof<Shown>("linkWidth") : width;
    extentMargin = larger(extentMargin, largestIn(drawable, size, stream));
  }
  if (batch.links) {
    const pointer = vector(world.pointerX, world.pointerY, zOf(extentLow));
    if (world.hasPointer) include(pointer, pointer);
    return;
  }
  if (!strips && drawable.isScaled) {
    const depth = largestIn(drawable, offsetof<Shown>("frame"), stream);
    extentMargin = larger(extentMargin, larger(longestAxis(drawable, stream), depth));
  }
  extentMargin *= batch.reach;
  if (!strips && drawable.stretch != 0) extentMargin += drawable.stretch * longestAxis(drawable, stream);
  if (strips && strips.isSmooth)
    extentMargin += bulgeOf(pool, shown.x + at, shown.y + at, shown.z + at, living);
}
