// Ribbons through an emitter's particles, and trails through the places that each particle remembers.
import { AGE_SLOT, Emitter, OWNER_SLOT, Picture, Pool, Strips, TRAIL_INTERVALS } from "../layout";
import { div, mul } from "../ops/arithmetic";
import { larger, smaller, splat } from "../simd";
import { columnAt, world } from "../state";
import { along, between, dot, rotate, vector, withW, wOf } from "../vector";
import { addPoint, beginStrips, endStrip, endStrips } from "./pen";
import { byEmitter, offsetIn } from "./sort";

/** A remembered place this close to an end of its trail, in segments, would give that end a poor direction. */
const TOO_CLOSE: f32 = 0.05;

function cell<T>(pool: Pool, slot: i32, at: usize): T {
  return load<T>(columnAt(pool.columns, slot) + at);
}

function pointOf(pool: Pool, picture: Picture, at: usize): v128 {
  return f32x4(
    cell<f32>(pool, picture.x, at),
    cell<f32>(pool, picture.y, at),
    cell<f32>(pool, picture.z, at),
    cell<f32>(pool, picture.ribbonWidth, at),
  );
}

function colorOf(pool: Pool, picture: Picture, at: usize): v128 {
  return f32x4(
    cell<f32>(pool, picture.ribbonR, at),
    cell<f32>(pool, picture.ribbonG, at),
    cell<f32>(pool, picture.ribbonB, at),
    cell<f32>(pool, picture.ribbonA, at),
  );
}

function areJoined(pool: Pool, picture: Picture, a: usize, b: usize): bool {
  return (
    cell<u32>(pool, OWNER_SLOT, a) == cell<u32>(pool, OWNER_SLOT, b) &&
    cell<u32>(pool, picture.strip, a) == cell<u32>(pool, picture.strip, b)
  );
}

/** The newest particle is the head. */
export function buildRibbons(pool: Pool, picture: Picture): void {
  const order = byEmitter(pool);
  beginStrips(picture.ribbon);
  for (let tail = 0, head = 0; tail < pool.count; tail = ++head) {
    const oldest = offsetIn(order, tail);
    while (head + 1 < pool.count && areJoined(pool, picture, oldest, offsetIn(order, head + 1))) head++;
    const headAge = cell<f32>(pool, picture.ribbonAge, offsetIn(order, head));
    const span = cell<f32>(pool, picture.ribbonAge, oldest) - headAge;
    for (let place = head; place >= tail; place--) {
      const at = offsetIn(order, place);
      // Going by age keeps a texture from jumping at each birth. A burst's particles are all of one age.
      const share: f32 =
        span > 1e-6
          ? (cell<f32>(pool, picture.ribbonAge, at) - headAge) / span
          : <f32>(head - place) / <f32>max(head - tail, 1);
      addPoint(pointOf(pool, picture, at), colorOf(pool, picture, at), share);
    }
    endStrip();
  }
  endStrips(picture.ribbon);
}

/** Where a particle was at age = `number` / rate, in world coordinates. */
function remembered(pool: Pool, picture: Picture, at: usize, number: i32): v128 {
  const slot = picture.history + 3 * (number % picture.trail.places);
  const place = vector(
    cell<f32>(pool, slot, at),
    cell<f32>(pool, slot + 1, at),
    cell<f32>(pool, slot + 2, at),
  );
  if (!pool.isLocal) return place;
  const emitter = cell<Emitter>(pool, OWNER_SLOT, at);
  const turn = between(emitter.rotation, emitter.previousRotation, world.lag);
  const rotation = div(turn, splat(sqrt(dot(turn, turn) + wOf(turn) * wOf(turn))));
  return along(
    between(emitter.position, emitter.previousPosition, world.lag),
    rotate(place, rotation),
    emitter.scale,
  );
}

function addTrailPoint(trail: Strips, place: v128, width: f32, color: v128, share: f32): void {
  const knot = share * <f32>TRAIL_INTERVALS;
  const index = min(<i32>knot, TRAIL_INTERVALS - 1);
  const row = trail.curve + (index << 5);
  const rest = knot - <f32>index;
  const factor = load<f32>(row, 16) + (load<f32>(row, 48) - load<f32>(row, 16)) * rest;
  addPoint(
    withW(place, width * factor),
    mul(color, between(v128.load(row), v128.load(row, 32), rest)),
    share,
  );
}

function addTrail(pool: Pool, picture: Picture, at: usize): void {
  const trail = picture.trail;
  const head = pointOf(pool, picture, at);
  const own = colorOf(pool, picture, at);
  const color = trail.inheritsColor ? own : withW(splat(1), wOf(own));
  // Times are in segments since the birth. The picture may lag behind what has been remembered.
  const now = cell<f32>(pool, picture.ribbonAge, at) * trail.rate;
  const forgotten = <i32>(cell<f32>(pool, AGE_SLOT, at) * trail.rate) - trail.places;
  const end = larger(now - trail.duration * trail.rate, <f32>max(forgotten + 1, 0));
  if (!(end < now)) return;
  addTrailPoint(trail, head, wOf(head), color, 0);
  let later = head;
  let laterTime = now;
  const last = <i32>end;
  for (let number = <i32>now; number > last; number--) {
    later = remembered(pool, picture, at, number);
    laterTime = <f32>number;
    if (smaller(now - laterTime, laterTime - end) < TOO_CLOSE) continue;
    addTrailPoint(trail, later, wOf(head), color, (now - laterTime) / (now - end));
  }
  const tail = between(
    remembered(pool, picture, at, last),
    later,
    (end - <f32>last) / (laterTime - <f32>last),
  );
  addTrailPoint(trail, tail, wOf(head), color, 1);
  endStrip();
}

export function buildTrails(pool: Pool, picture: Picture, order: usize): void {
  beginStrips(picture.trail);
  for (let place = 0; place < pool.count; place++) addTrail(pool, picture, offsetIn(order, place));
  endStrips(picture.trail);
}
