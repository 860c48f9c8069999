// Ribbons through an emitter's particles, and trails through the positions that each particle remembers.
import { AGE_SLOT, Drawable, Emitter, Pool, Shown, Stream, Strips, TRAIL_INTERVALS } from "../layout";
import { add, div, mul } from "../ops/arithmetic";
import { larger, smaller, splat } from "../simd";
import { columnAt, emitterOf, oldestStream } from "../state";
import { along, between, dot, rotate, vector, withW, wOf } from "../vector";
import { isShown } from "./shown";
import { offsetIn } from "./sort";
import { addPoint, beginStrips, endStrip, endStrips } from "./strips";

/** A remembered position this close to an end of its trail, in segments, would give that end a poor direction. */
const TOO_CLOSE: f32 = 0.05;
/** Of an entry of `Strips.params`. */
const PARAM_BYTES: usize = (TRAIL_INTERVALS + 2) * 16;

function pointOf(shown: Shown, at: usize): v128 {
  return f32x4(
    load<f32>(shown.x + at),
    load<f32>(shown.y + at),
    load<f32>(shown.z + at),
    load<f32>(shown.stripWidth + at),
  );
}

function colorOf(shown: Shown, r: usize, g: usize, b: usize, at: usize): v128 {
  return f32x4(load<f32>(r + at), load<f32>(g + at), load<f32>(b + at), load<f32>(shown.stripAlpha + at));
}

/** The newest particle is the head. */
function addRibbons(shown: Shown, stream: Stream): void {
  const end: usize = (stream.start + stream.count) << 2;
  for (let tail: usize = stream.start << 2, head = tail; tail < end; tail = head += 4) {
    while (head + 4 < end && load<u32>(shown.strip + head + 4) == load<u32>(shown.strip + tail)) head += 4;
    const headAge = load<f32>(shown.stripAge + head);
    const span = load<f32>(shown.stripAge + tail) - headAge;
    for (let back: usize = 0; back <= head - tail; back += 4) {
      const at = head - back;
      // Going by age keeps a texture from jumping at each birth. A burst's particles are all of one age.
      const share: f32 =
        span > 1e-6
          ? (load<f32>(shown.stripAge + at) - headAge) / span
          : <f32>back / <f32>max<usize>(head - tail, 4);
      addPoint(pointOf(shown, at), colorOf(shown, shown.ribbonR, shown.ribbonG, shown.ribbonB, at), share);
    }
    endStrip();
  }
}

export function buildRibbons(pool: Pool, drawable: Drawable): void {
  if (!beginStrips(drawable.ribbon, drawable.count)) return;
  for (let stream = oldestStream(pool); stream; stream = stream.newer)
    if (isShown(pool, stream)) addRibbons(drawable.shown, stream);
  endStrips(drawable.ribbon);
}

/** Where a particle was at age = `number` / rate, in world coordinates. */
function remembered(pool: Pool, trail: Strips, emitter: Emitter, at: usize, number: i32): v128 {
  const columns = pool.columns + ((trail.history + 3 * (number % trail.points)) << 2);
  const position = vector(
    load<f32>(columnAt(columns, 0) + at),
    load<f32>(columnAt(columns, 1) + at),
    load<f32>(columnAt(columns, 2) + at),
  );
  if (!pool.isLocal) return position;
  const blend = between(emitter.rotation, emitter.previousRotation, emitter.lag);
  const rotation = div(blend, splat(sqrt(dot(blend, blend) + wOf(blend) * wOf(blend))));
  const origin = between(emitter.position, emitter.previousPosition, emitter.lag);
  return along(origin, rotate(mul(position, emitter.mirror), rotation), emitter.scale);
}

function addTrailPoint(
  trail: Strips,
  emitter: Emitter,
  position: v128,
  width: f32,
  color: v128,
  share: f32,
): void {
  const knot = share * <f32>TRAIL_INTERVALS;
  const index = min(<i32>knot, TRAIL_INTERVALS - 1);
  const row = trail.curve + (index << 5);
  const rest = knot - <f32>index;
  const factor = load<f32>(row, 16) + (load<f32>(row, 48) - load<f32>(row, 16)) * rest;
  let tint = between(v128.load(row), v128.load(row, 32), rest);
  for (let param = trail.params, left = trail.paramCount; left > 0; left--, param += PARAM_BYTES) {
    const weights = between(v128.load(param + (index << 4), 16), v128.load(param + (index << 4), 32), rest);
    tint = add(tint, mul(weights, v128.load(changetype<usize>(emitter) + load<usize>(param))));
  }
  addPoint(withW(position, width * factor), mul(color, tint), share);
}

function addTrail(pool: Pool, drawable: Drawable, emitter: Emitter, at: usize): void {
  const trail = drawable.trail;
  const shown = drawable.shown;
  const head = pointOf(shown, at);
  const color = colorOf(shown, shown.trailR, shown.trailG, shown.trailB, at);
  // Times are in segments since the birth. Drawing may lag behind what has been remembered.
  const now = load<f32>(shown.stripAge + at) * trail.rate;
  const forgotten = <i32>(load<f32>(columnAt(pool.columns, AGE_SLOT) + at) * trail.rate) - trail.points;
  const end = larger(now - trail.duration * trail.rate, <f32>max(forgotten + 1, 0));
  if (!(end < now)) return;
  addTrailPoint(trail, emitter, head, wOf(head), color, 0);
  let later = head;
  let laterTime = now;
  const last = <i32>end;
  for (let number = <i32>now; number > last; number--) {
    later = remembered(pool, trail, emitter, at, number);
    laterTime = <f32>number;
    if (smaller(now - laterTime, laterTime - end) < TOO_CLOSE) continue;
    addTrailPoint(trail, emitter, later, wOf(head), color, (now - laterTime) / (now - end));
  }
  const tail = between(
    remembered(pool, trail, emitter, at, last),
    later,
    (end - <f32>last) / (laterTime - <f32>last),
  );
  addTrailPoint(trail, emitter, tail, wOf(head), color, 1);
  endStrip();
}

/** `order` is from `sortedOrder`, or 0 for each emitter's particles in turn. */
export function buildTrails(pool: Pool, drawable: Drawable, order: usize): void {
  if (!beginStrips(drawable.trail, drawable.count)) return;
  for (let index = 0; order && index < drawable.count; index++) {
    const at = offsetIn(order, index);
    addTrail(pool, drawable, load<Emitter>(drawable.shown.owner + at), at);
  }
  for (let stream = oldestStream(pool); !order && stream; stream = stream.newer) {
    for (let lane = 0; isShown(pool, stream) && lane < stream.count; lane++) {
      addTrail(pool, drawable, emitterOf(stream, pool), (stream.start + lane) << 2);
    }
  }
  endStrips(drawable.trail);
}
