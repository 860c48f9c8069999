// Keeps the particles with the best claims as the world's lights, the brightest first, with no more from one
// emitter's layer than that asks for.
import { Drawable, MOST_LIGHTS, Pool, Stream } from "../layout";
import { add, below, sub } from "../ops/arithmetic";
import { splat, write } from "../simd";
import { oldestStream } from "../state";
import { isInView, viewer } from "./frustum";
import { isShown } from "./shown";

/** A claim is a brightness, times this for each brighter light of its source. One fire thus cannot put out another. */
const DISCOUNT: f32 = 0.25;

/** For each light, its brightness and its source: the `Stream` that bore it. */
const ranks = memory.data(MOST_LIGHTS * 8, 8);
/** The light with the weakest claim. It counts only once all the ranks are taken. */
let weakest = 0;
let weakestClaim: f32 = 0;

function brightnessAt(rank: i32): f32 {
  return rank < 0 ? Infinity : load<f32>(ranks + (rank << 3));
}

function sourceAt(rank: i32): usize {
  return load<usize>(ranks + (rank << 3), 4);
}

/** The rank of a source's dimmest light, or -1. */
function dimmestOf(source: usize): i32 {
  let rank = viewer.lightCount - 1;
  while (rank >= 0 && sourceAt(rank) != source) rank--;
  return rank;
}

/** Of a light from this source that has the ranks below `end` before it. 0 if it would be one too many. */
function discountOf(source: usize, end: i32, allowed: i32): f32 {
  let discount: f32 = 1;
  for (let rank = 0; rank < end; rank++) {
    if (sourceAt(rank) != source) continue;
    if (--allowed == 0) return 0;
    discount *= DISCOUNT;
  }
  return discount;
}

/** The brightness that one more light from this source must pass. */
function priceFor(source: usize, allowed: i32): f32 {
  const discount = discountOf(source, viewer.lightCount, allowed);
  return discount == 0 ? Infinity : viewer.lightCount < MOST_LIGHTS ? 0 : weakestClaim / discount;
}

/** No particle of this source that is this dim can become a light. */
function barFor(source: usize, allowed: i32): f32 {
  return min(brightnessAt(dimmestOf(source)), priceFor(source, allowed));
}

function findWeakest(): void {
  weakestClaim = Infinity;
  for (let rank = 0; rank < viewer.lightCount; rank++) {
    const claim = brightnessAt(rank) * discountOf(sourceAt(rank), rank, MOST_LIGHTS);
    if (claim > weakestClaim) continue;
    weakest = rank;
    weakestClaim = claim;
  }
}

function moveLight(to: i32, from: i32): void {
  store<u64>(ranks + (to << 3), load<u64>(ranks + (from << 3)));
  write(viewer.lightPositions + (to << 4), v128.load(viewer.lightPositions + (from << 4)));
  memory.copy(viewer.lightColors + to * 12, viewer.lightColors + from * 12, 12);
}

function offer(drawable: Drawable, at: usize, source: usize): void {
  const shown = drawable.shown;
  const r = load<f32>(shown.lightR + at);
  const g = load<f32>(shown.lightG + at);
  const b = load<f32>(shown.lightB + at);
  const brightness = r + g + b;
  let rank = dimmestOf(source);
  const isAdded = min(brightness, brightnessAt(rank)) > priceFor(source, drawable.lightCount);
  if (!isAdded && !(brightness > brightnessAt(rank))) return;
  const radius = load<f32>(shown.lightRadius + at);
  const light = f32x4(load<f32>(shown.x + at), load<f32>(shown.y + at), load<f32>(shown.z + at), radius);
  if (!(radius > 0) || !isInView(sub(light, splat(radius)), add(light, splat(radius)))) return;
  if (isAdded) rank = viewer.lightCount < MOST_LIGHTS ? viewer.lightCount++ : weakest;
  for (; rank < viewer.lightCount - 1; rank++) moveLight(rank, rank + 1);
  for (; brightnessAt(rank - 1) < brightness; rank--) moveLight(rank, rank - 1);
  store<f32>(ranks + (rank << 3), brightness);
  store<usize>(ranks + (rank << 3), source, 4);
  write(viewer.lightPositions + (rank << 4), light);
  store<f32>(viewer.lightColors + rank * 12, r);
  store<f32>(viewer.lightColors + rank * 12, g, 4);
  store<f32>(viewer.lightColors + rank * 12, b, 8);
  findWeakest();
}

function offerStream(drawable: Drawable, stream: Stream): void {
  const source = changetype<usize>(stream);
  const r = drawable.shown.lightR;
  const g = drawable.shown.lightG;
  const b = drawable.shown.lightB;
  // Most particles are no brighter than the bar for their emitter, and are passed over four at a time.
  let bar = splat(barFor(source, drawable.lightCount));
  for (let at: usize = stream.start << 2, end = at + (stream.count << 2); at < end; at += 16) {
    const brightness = add(add(v128.load(r + at), v128.load(g + at)), v128.load(b + at));
    for (let lanes = i32x4.bitmask(below(bar, brightness)); lanes != 0; lanes &= lanes - 1) {
      const particle = at + (ctz(lanes) << 2);
      if (particle >= end) break;
      offer(drawable, particle, source);
      bar = splat(barFor(source, drawable.lightCount));
    }
  }
}

export function castLights(pool: Pool, drawable: Drawable): void {
  for (let stream = oldestStream(pool); stream; stream = stream.newer)
    if (isShown(pool, stream)) offerStream(drawable, stream);
}
