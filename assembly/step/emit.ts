// Walks one emitter through one step of a layer's timeline, in order of time, so that a particle's number
// does not depend on where the steps fall. Times count from the end of the layer's delay.
import { draw, drawPrepared, isSteady, prepareDraw } from "./amount";
import {
  Amount,
  BIRTH_WORK,
  Burst,
  Emitter,
  Pool,
  RANDOM_FREQUENCY,
  Stream,
  STRIDE,
  Timeline,
} from "../layout";
import { hashOne } from "../ops/random";
import { spawnAtOnce, spawnInTurn } from "./spawn";
import { streamOf, world } from "../state";
import { lengthOf } from "../vector";

/** A burst this close to the end of a step belongs to the next one, whichever way the clock was rounded. */
const EDGE: f64 = 1e-6;
/** Times closer than this are the same moment. */
const INSTANT: f64 = 1e-8;

function keyOf(timeline: Timeline, emitter: Emitter, moment: f64): u32 {
  return hashOne(hashOne(emitter.seed, timeline.salt), <u32>(<u64>moment));
}

/** The emitter's clock when the layer's time is 0. */
function originOf(timeline: Timeline, emitter: Emitter): f64 {
  return emitter.runStart + timeline.delay + (emitter.isPrewarmed ? timeline.wait : 0);
}

function birthsLeft(timeline: Timeline, stream: Stream): f64 {
  return timeline.total - <f64>stream.emitted;
}

/** A birth that a full layer refuses does not count toward its `total`. One that is replaced at once does. */
function countEmitted(pool: Pool, stream: Stream, wanted: f64, granted: i32): void {
  stream.emitted += pool.replaces ? <u32>wanted : granted;
}

function loopStart(timeline: Timeline, time: f64): f64 {
  return timeline.end > timeline.duration ? floor(max(time, 0) / timeline.duration) * timeline.duration : 0;
}

/** The burst's first firing at or after `time`. */
function nextFiring(timeline: Timeline, burst: Burst, time: f64): f64 {
  const start = loopStart(timeline, time);
  const cycle = max(ceil((time - start - burst.time) / burst.interval), 0);
  const firing = burst.time + cycle * burst.interval;
  if (cycle < burst.cycles && firing < timeline.duration - INSTANT) return start + firing;
  return timeline.end > timeline.duration ? start + timeline.duration + burst.time : Infinity;
}

function nextBurst(timeline: Timeline, time: f64): f64 {
  let next = Infinity;
  for (let burst = timeline.bursts; burst; burst = burst.next)
    next = min(next, nextFiring(timeline, burst, time));
  return next;
}

function fireBursts(pool: Pool, emitter: Emitter, time: f64, stepEnd: f64): void {
  const timeline = pool.timeline;
  const stream = streamOf(emitter, pool);
  for (let burst = timeline.bursts; burst; burst = burst.next) {
    if (nextFiring(timeline, burst, time - INSTANT) > time + INSTANT) continue;
    // Each run draws afresh. Children are numbered step by step, so a count of births that includes them will not do.
    const run = pool.feeds ? <u32>(<u64>nearest(emitter.runStart * 1000)) : stream.births;
    const key = hashOne(keyOf(timeline, emitter, time * 1000), run);
    const drawn = draw(burst.count, changetype<usize>(emitter), key, originOf(timeline, emitter) + time);
    const due = floor(drawn) * emitter.rateScale + stream.owedForBursts;
    const count = floor(due + 0.5);
    stream.owedForBursts = <f32>(due - count);
    const timeLeft = <f32>min(stepEnd - time, emitter.dt);
    const wanted = min(count, birthsLeft(timeline, stream));
    countEmitted(pool, stream, wanted, spawnAtOnce(pool, emitter, wanted, timeLeft).count);
  }
}

/** Particle k is born when the integral reaches k + 0.5. Gives what is owed afterwards. */
function pour(pool: Pool, emitter: Emitter, owed: f64, rate: f64, slope: f64, span: f64, timeLeft: f64): f64 {
  const total = owed + (rate + slope * span * 0.5) * span;
  const count = floor(total + 0.500001);
  if (count > 0) {
    const stream = streamOf(emitter, pool);
    const left = birthsLeft(pool.timeline, stream);
    const wanted = count < left ? count : left;
    const granted = spawnInTurn(
      pool,
      emitter,
      wanted,
      <f32>(0.5 - owed),
      <f32>rate,
      <f32>slope,
      <f32>timeLeft,
    );
    countEmitted(pool, stream, wanted, granted);
  }
  return total - count;
}

/** Cuts the span wherever the rate's curve bends. */
function pourCurve(
  pool: Pool,
  emitter: Emitter,
  owed: f64,
  factor: f64,
  from: f64,
  to: f64,
  stepEnd: f64,
): f64 {
  const timeline = pool.timeline;
  const duration = timeline.duration;
  while (from < to) {
    const inside = from + INSTANT;
    const start = loopStart(timeline, inside);
    let key = timeline.curve;
    while (load<f64>(key, 16) < 1 && start + load<f64>(key, 16) * duration <= inside) key += 16;
    const keyTime = start + load<f64>(key) * duration;
    const keySpan = (load<f64>(key, 16) - load<f64>(key)) * duration;
    const slope = keySpan > 0 ? (factor * (load<f64>(key, 24) - load<f64>(key, 8))) / keySpan : 0;
    const rate = max(factor * load<f64>(key, 8) + slope * (from - keyTime), 0);
    let until = min(to, max(keyTime + keySpan, inside));
    if (until <= from) until = to;
    owed = pour(pool, emitter, owed, rate, slope, until - from, stepEnd - from);
    from = until;
  }
  return owed;
}

/**
 * Pours `amount` · `factor`. The amount is sampled in the middle of each interval of a fixed grid in the layer's
 * time, and holds for all of it, so the integral does not depend on the steps.
 */
function pourSampled(
  pool: Pool,
  emitter: Emitter,
  owed: f64,
  amount: Amount,
  factor: f64,
  from: f64,
  to: f64,
  stepEnd: f64,
): f64 {
  const timeline = pool.timeline;
  const owner = changetype<usize>(emitter);
  const origin = originOf(timeline, emitter);
  const interval = 1 / amount.frequency;
  const keysPerSecond = amount.frequency < RANDOM_FREQUENCY ? amount.frequency : RANDOM_FREQUENCY;
  const hasCurve = timeline.curve != 0 && amount == timeline.rate;
  let sample = floor((from + INSTANT) * amount.frequency);
  while (from < to) {
    const lanes = min(max(<i32>((to - INSTANT) * amount.frequency - sample), 0) + 1, STRIDE);
    for (let lane = 0; amount.program && lane < lanes; lane++) {
      const time = (sample + lane + 0.5) * interval;
      prepareDraw(amount, lane, owner, keyOf(timeline, emitter, time * keysPerSecond), origin + time);
    }
    const drawn = amount.program ? drawPrepared(amount, lanes, 0) : 0;
    for (let lane = 0; lane < lanes; lane++) {
      const value = drawn
        ? <f64>load<f32>(drawn + (lane << 2))
        : draw(amount, owner, keyOf(timeline, emitter, sample));
      sample += 1;
      const until = sample * interval < to - INSTANT ? sample * interval : to;
      owed = hasCurve
        ? pourCurve(pool, emitter, owed, value * factor, from, until, stepEnd)
        : pour(pool, emitter, owed, value * factor, 0, until - from, stepEnd - from);
      from = until;
    }
    world.work += (lanes - 1) * BIRTH_WORK;
  }
  return owed;
}

function flow(pool: Pool, emitter: Emitter, stream: Stream, from: f64, to: f64, stepEnd: f64): void {
  if (to <= from) return;
  const timeline = pool.timeline;
  const rate = timeline.rate;
  if (rate) {
    stream.owed =
      timeline.curve || !isSteady(rate)
        ? pourSampled(pool, emitter, stream.owed, rate, emitter.rateScale, from, to, stepEnd)
        : pour(pool, emitter, stream.owed, rate.low * emitter.rateScale, 0, to - from, stepEnd - from);
  }
  const perDistance = timeline.perDistance;
  if (emitter.moving && perDistance) {
    const factor = emitter.rateScale * lengthOf(emitter.velocity);
    const owed = stream.owedForDistance;
    stream.owedForDistance = <f32>(
      (isSteady(perDistance)
        ? pour(pool, emitter, owed, perDistance.low * factor, 0, to - from, stepEnd - from)
        : pourSampled(pool, emitter, owed, perDistance, factor, from, to, stepEnd))
    );
  }
}

export function rewind(pool: Pool, emitter: Emitter): void {
  const stream = streamOf(emitter, pool);
  stream.owed = 0;
  stream.owedForDistance = 0;
  stream.owedForBursts = 0;
  stream.emitted = 0;
  stream.nextBurst = nextBurst(pool.timeline, 0);
}

/** Orders this step's births, and brings the emitter's `nextBirth` forward to this layer's. */
export function emit(pool: Pool, emitter: Emitter): void {
  const timeline = pool.timeline;
  const stream = streamOf(emitter, pool);
  if (birthsLeft(timeline, stream) == 0) return;
  const stepEnd = emitter.clock - originOf(timeline, emitter);
  let from = stepEnd > emitter.dt ? stepEnd - emitter.dt : 0;
  while (stream.nextBurst < stepEnd - min(EDGE, emitter.dt * 0.5)) {
    const time = stream.nextBurst;
    flow(pool, emitter, stream, from, time, stepEnd);
    fireBursts(pool, emitter, time, stepEnd);
    stream.nextBurst = nextBurst(timeline, time + max(2 * INSTANT, time * 1e-15));
    from = max(from, time);
  }
  flow(pool, emitter, stream, from, stepEnd < timeline.end ? stepEnd : timeline.end, stepEnd);
  if (birthsLeft(timeline, stream) == 0) return;

  let next = stream.nextBurst;
  if (stepEnd < timeline.end - INSTANT) {
    if (timeline.rate) next = 0;
    // Births by distance wait for a move, which wakes the emitter; an infinite wait would finish it.
    else if (timeline.perDistance) next = min(next, min(timeline.end - EDGE, f64.MAX_SAFE_INTEGER));
  }
  next += emitter.clock - stepEnd;
  if (next < emitter.nextBirth) emitter.nextBirth = next;
}
