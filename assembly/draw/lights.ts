// Keeps the brightest particles of the world as its lights, in order, with no more from one emitter's layer
// than that asks for.
import { MOST_LIGHTS, OWNER_SLOT, Picture, Pool } from "../layout";
import { add, below, sub } from "../ops/arithmetic";
import { splat, write } from "../simd";
import { columnAt } from "../state";
import { isInView, viewer } from "./frustum";

/** For each light, its brightness and its source: the `Stream` that bore it. */
const ranks = memory.data(MOST_LIGHTS * 8, 8);

function brightnessAt(rank: i32): f32 {
  return load<f32>(ranks + (rank << 3));
}

/** The rank that a new light from this source would have to take over, or the first free one. */
function rivalOf(source: usize, allowed: i32): i32 {
  for (let rank = 0; rank < viewer.lightCount; rank++) {
    if (load<usize>(ranks + (rank << 3), 4) == source && --allowed == 0) return rank;
  }
  return min(viewer.lightCount, MOST_LIGHTS - 1);
}

function brightnessToBeat(rank: i32): f32 {
  return rank < viewer.lightCount ? brightnessAt(rank) : 0;
}

function offer(pool: Pool, picture: Picture, at: usize, source: usize): void {
  const columns = pool.columns;
  const r = load<f32>(columnAt(columns, picture.lightR) + at);
  const g = load<f32>(columnAt(columns, picture.lightG) + at);
  const b = load<f32>(columnAt(columns, picture.lightB) + at);
  let rank = rivalOf(source, picture.lightCount);
  if (!(r + g + b > brightnessToBeat(rank))) return;
  const radius = load<f32>(columnAt(columns, picture.lightRadius) + at);
  const place = f32x4(
    load<f32>(columnAt(columns, picture.x) + at),
    load<f32>(columnAt(columns, picture.y) + at),
    load<f32>(columnAt(columns, picture.z) + at),
    radius,
  );
  if (!(radius > 0) || !isInView(sub(place, splat(radius)), add(place, splat(radius)))) return;
  if (rank == viewer.lightCount) viewer.lightCount++;
  for (; rank > 0 && brightnessAt(rank - 1) < r + g + b; rank--) {
    store<u64>(ranks + (rank << 3), load<u64>(ranks + ((rank - 1) << 3)));
    write(viewer.lightPlaces + (rank << 4), v128.load(viewer.lightPlaces + ((rank - 1) << 4)));
    memory.copy(viewer.lightColors + rank * 12, viewer.lightColors + (rank - 1) * 12, 12);
  }
  store<f32>(ranks + (rank << 3), r + g + b);
  store<usize>(ranks + (rank << 3), source, 4);
  write(viewer.lightPlaces + (rank << 4), place);
  store<f32>(viewer.lightColors + rank * 12, r);
  store<f32>(viewer.lightColors + rank * 12, g, 4);
  store<f32>(viewer.lightColors + rank * 12, b, 8);
}

export function castLights(pool: Pool, picture: Picture): void {
  const owners = columnAt(pool.columns, OWNER_SLOT);
  const r = columnAt(pool.columns, picture.lightR);
  const g = columnAt(pool.columns, picture.lightG);
  const b = columnAt(pool.columns, picture.lightB);
  // Most particles are no brighter than the bar for their emitter, and are passed over four at a time.
  let owner = i32x4.splat(0);
  let bar = splat(0);
  for (let at: usize = 0, end: usize = pool.count << 2; at < end; at += 16) {
    const brightness = add(add(v128.load(r + at), v128.load(g + at)), v128.load(b + at));
    const isCandidate = v128.or(below(bar, brightness), i32x4.ne(v128.load(owners + at), owner));
    for (let lanes = i32x4.bitmask(isCandidate); lanes != 0; lanes &= lanes - 1) {
      const particle = at + (ctz(lanes) << 2);
      if (particle >= end) break;
      const emitter = load<usize>(owners + particle);
      offer(pool, picture, particle, emitter + pool.stream);
      owner = i32x4.splat(<i32>emitter);
      bar = splat(brightnessToBeat(rivalOf(emitter + pool.stream, picture.lightCount)));
    }
  }
}
