// Trails through the positions that each particle remembers. Times are in segments since the birth.
import { AGE_SLOT, Emitter, Pool, Shown, Strips, TRAIL_INTERVALS } from "../layout";
import { add, div, magnitude, mul, mulAdd } from "../ops/arithmetic";
import { larger, smaller, splat, write } from "../simd";
import { columnAt } from "../state";
import { DeadTrail, deadTrailAt, drainOf, ringOf } from "../step/drain";
import { moves } from "../step/remove";
import { along, between, dot, rotate, times, vector, withW, wOf, xOf, yOf, zOf } from "../vector";
import { drawableOf } from "./shown";
import { addPoint, colorOf, endStrip, enterEmitter, pointOf } from "./strips";

/** A remembered position this close to an end of its trail would give that end a poor direction. */
const TOO_CLOSE: f32 = 0.05;
/** Of an entry of `Strips.params`. */
const PARAM_BYTES: usize = (TRAIL_INTERVALS + 2) * 16;

/** For each of a trail's points, the positions of four particles in world coordinates. No step runs meanwhile. */
const recalled = moves;
const POINT_BYTES: usize = 64;

/** The space of the emitter in hand, as it is drawn. */
let origin = splat(0);
let xAxis = splat(0);
let yAxis = splat(0);
let zAxis = splat(0);

export function enterSpace(pool: Pool, emitter: Emitter): void {
  if (!pool.isLocal) return;
  const blend = between(emitter.rotation, emitter.previousRotation, emitter.ownLag);
  const rotation = div(blend, splat(sqrt(dot(blend, blend) + wOf(blend) * wOf(blend))));
  const scale = times(emitter.mirror, emitter.scale);
  origin = between(emitter.position, emitter.previousPosition, emitter.ownLag);
  xAxis = rotate(mul(scale, vector(1, 0, 0)), rotation);
  yAxis = rotate(mul(scale, vector(0, 1, 0)), rotation);
  zAxis = rotate(mul(scale, vector(0, 0, 1)), rotation);
}

function toWorld(x: usize, y: usize, z: usize): v128 {
  const inPlane = mulAdd(xAxis, v128.load32_splat(x), mul(yAxis, v128.load32_splat(y)));
  return add(inPlane, mulAdd(zAxis, v128.load32_splat(z), origin));
}

export function positionInWorld(a: v128): v128 {
  return along(along(along(origin, xAxis, xOf(a)), yAxis, yOf(a)), zAxis, zOf(a));
}

/** Half the sides of the box in the world that holds a box of the emitter's space. */
export function extentInWorld(half: v128): v128 {
  return along(
    along(times(magnitude(xAxis), xOf(half)), magnitude(yAxis), yOf(half)),
    magnitude(zAxis),
    zOf(half),
  );
}

/** Fills `recalled` for the four particles from this offset on. */
function recall(pool: Pool, trail: Strips, at: usize): void {
  let columns = pool.columns + (trail.history << 2);
  for (let to = recalled, end = to + trail.points * POINT_BYTES; to < end; to += POINT_BYTES, columns += 12) {
    const xs = columnAt(columns, 0) + at;
    const ys = columnAt(columns, 1) + at;
    const zs = columnAt(columns, 2) + at;
    if (pool.isLocal) {
      for (let lane: usize = 0; lane < 16; lane += 4)
        write(to + (lane << 2), inline.always(toWorld(xs + lane, ys + lane, zs + lane)));
      continue;
    }
    const z = v128.load(zs);
    const lower = v128.shuffle<f32>(v128.load(xs), v128.load(ys), 0, 4, 1, 5);
    const upper = v128.shuffle<f32>(v128.load(xs), v128.load(ys), 2, 6, 3, 7);
    write(to, v128.shuffle<f32>(lower, z, 0, 1, 4, 4));
    write(to + 16, v128.shuffle<f32>(lower, z, 2, 3, 5, 5));
    write(to + 32, v128.shuffle<f32>(upper, z, 0, 1, 6, 6));
    write(to + 48, v128.shuffle<f32>(upper, z, 2, 3, 7, 7));
  }
}

/** Far quicker than a cast, which looks out for overflow. */
function wholeOf(value: f32): i32 {
  return i32x4.extract_lane(i32x4.trunc_sat_f32x4_s(splat(value)), 0);
}

/** `share` is of the strip's length. Its head is at `lead` on the trail's curves, which is 0 until it drains. */
function addTrailPoint(
  trail: Strips,
  emitter: Emitter,
  position: v128,
  width: f32,
  color: v128,
  share: f32,
  lead: f32,
): void {
  const knot = (lead + share * (1 - lead)) * <f32>TRAIL_INTERVALS;
  const index = min(wholeOf(knot), TRAIL_INTERVALS - 1);
  const row = trail.curve + (index << 5);
  const rest = knot - <f32>index;
  const factor = load<f32>(row, 16) + (load<f32>(row, 48) - load<f32>(row, 16)) * rest;
  let tint = between(v128.load(row), v128.load(row, 32), rest);
  for (let param = trail.params, left = trail.paramCount; left > 0; left--, param += PARAM_BYTES) {
    const weights = between(v128.load(param + (index << 4), 16), v128.load(param + (index << 4), 32), rest);
    tint = add(tint, mul(weights, v128.load(changetype<usize>(emitter) + load<usize>(param))));
  }
  inline.always(addPoint(withW(position, width * factor), mul(color, tint), share));
}

/**
 * `points` is the particle's first entry in `recalled`, as they were at `lastAge`. Drawing may lag behind that. The
 * `head` is at time `start`, which is `now` while the particle lives.
 */
function addTrail(
  trail: Strips,
  emitter: Emitter,
  head: v128,
  color: v128,
  start: f32,
  now: f32,
  lastAge: f32,
  points: usize,
): void {
  const forgotten = wholeOf(lastAge * trail.rate) - trail.points;
  const end = larger(now - trail.duration * trail.rate, <f32>max(forgotten + 1, 0));
  if (!(end < start)) return;
  const width = wOf(head);
  const pace: f32 = 1 / (start - end);
  const lead = (now - start) / (now - end);
  addTrailPoint(trail, emitter, head, width, color, 0, lead);
  let later = head;
  let laterTime = start;
  const last = wholeOf(end);
  let number = wholeOf(start);
  let point = <u32>number % trail.points;
  for (; number > last; number--, point = (point == 0 ? trail.points : point) - 1) {
    later = v128.load(points + point * POINT_BYTES);
    laterTime = <f32>number;
    if (smaller(start - laterTime, laterTime - end) < TOO_CLOSE) continue;
    inline.always(addTrailPoint(trail, emitter, later, width, color, (start - laterTime) * pace, lead));
  }
  const tail = between(
    v128.load(points + point * POINT_BYTES),
    later,
    (end - <f32>last) / (laterTime - <f32>last),
  );
  addTrailPoint(trail, emitter, tail, width, color, 1, lead);
  endStrip();
}

/** For the particle at this offset, which has this index in a run of neighbours. `age` is as it is shown. */
export function addLivingTrail(
  pool: Pool,
  emitter: Emitter,
  at: usize,
  index: i32,
  head: v128,
  color: v128,
  age: f32,
): void {
  const trail = drawableOf(pool).trail;
  if ((index & 3) == 0) recall(pool, trail, at);
  const now = age * trail.rate;
  const lastAge = load<f32>(columnAt(pool.columns, AGE_SLOT) + at);
  addTrail(trail, emitter, head, color, now, now, lastAge, recalled + ((index & 3) << 4));
}

/** Its head stays where the particle died, and each of its points goes on ageing along the trail's curves. */
export function addDeadTrail(pool: Pool, emitter: Emitter, dead: DeadTrail): void {
  const trail = drawableOf(pool).trail;
  let head = dead.head;
  for (let point = 0, from = ringOf(dead); point < trail.points; point++, from += 16)
    write(recalled + point * POINT_BYTES, pool.isLocal ? toWorld(from, from + 4, from + 8) : v128.load(from));
  if (pool.isLocal) {
    const at = changetype<usize>(dead) + offsetof<DeadTrail>("head");
    head = withW(toWorld(at, at + 4, at + 8), wOf(head) * emitter.scale);
  }
  const now = (dead.age + <f32>(emitter.clock - dead.diedAt) - emitter.ownLag * emitter.step) * trail.rate;
  const start = smaller(dead.age * trail.rate, now);
  addTrail(trail, emitter, head, mul(dead.color, emitter.tint), start, now, dead.lastAge, recalled);
}

/** The trails of this many particles of one emitter, from an offset on. */
export function addTrails(pool: Pool, shown: Shown, emitter: Emitter, at: usize, count: i32): void {
  enterSpace(pool, emitter);
  enterEmitter(drawableOf(pool).trail, emitter);
  for (let index = 0; index < count; index++, at += 4) {
    const color = colorOf(shown, shown.trailR, shown.trailG, shown.trailB, at);
    const age = load<f32>(shown.stripAge + at);
    inline.always(addLivingTrail(pool, emitter, at, index, pointOf(shown, at), color, age));
  }
}

export function addDeadTrails(pool: Pool, emitter: Emitter): void {
  const drain = drainOf(emitter, drawableOf(pool).trail);
  if (!drain) return;
  enterEmitter(drain.trail, emitter);
  enterSpace(pool, emitter);
  for (let index = drain.first; index < drain.count; index++)
    addDeadTrail(pool, emitter, deadTrailAt(drain, index));
}
