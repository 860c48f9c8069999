// Walks one emitter through one step of a layer's timeline, in order of time, so that a particle's number
// does not depend on where the steps fall. Times count from the end of the layer's delay.
import { draw, isSteady } from "./amount";
import { Amount, Burst, Emitter, Pool, Stream, Timeline } from "../layout";
import { hashOne } from "../ops/random";
import { spawnAtOnce, spawnInTurn } from "./spawn";
import { streamOf } from "../state";
import { lengthOf } from "../vector";

/** A burst this close to the end of a step belongs to the next one, whichever way the clock was rounded. */
const EDGE: f64 = 1e-6;
/** Times closer than this are the same moment. */
const INSTANT: f64 = 1e-8;

function keyOf(timeline: Timeline, emitter: Emitter, moment: f64): u32 {
  return hashOne(hashOne(emitter.seed, timeline.salt), <u32>(<u64>moment));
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
  for (let burst = timeline.bursts; burst; burst = burst.next) {
    if (nextFiring(timeline, burst, time - INSTANT) > time + INSTANT) continue;
    const key = hashOne(keyOf(timeline, emitter, time * 1000), streamOf(emitter, pool).births);
    const stream = streamOf(emitter, pool);
    const due =
      floor(draw(burst.count, changetype<usize>(emitter), key)) * emitter.rateScale + stream.owedForBursts;
    const count = floor(due + 0.5);
    stream.owedForBursts = <f32>(due - count);
    spawnAtOnce(pool, emitter, count, <f32>min(stepEnd - time, emitter.dt));
  }
}

/** Particle k is born when the integral reaches k + 0.5. Gives what is owed afterwards. */
function pour(pool: Pool, emitter: Emitter, owed: f64, rate: f64, slope: f64, span: f64, timeLeft: f64): f64 {
  const total = owed + (rate + slope * span * 0.5) * span;
  const count = floor(total + 0.500001);
  if (count > 0) spawnInTurn(pool, emitter, count, <f32>(0.5 - owed), <f32>rate, <f32>slope, <f32>timeLeft);
  return total - count;
}

/** Cuts the span wherever the rate bends or is drawn again. */
function pourVarying(pool: Pool, emitter: Emitter, amount: Amount, from: f64, to: f64, stepEnd: f64): void {
  const timeline = pool.timeline;
  const stream = streamOf(emitter, pool);
  while (from < to) {
    const inside = from + INSTANT;
    let until = min(to, floor(inside) + 1);
    let rate = draw(amount, changetype<usize>(emitter), keyOf(timeline, emitter, inside)) * emitter.rateScale;
    let slope: f64 = 0;
    if (timeline.curve) {
      const duration = timeline.duration;
      const start = loopStart(timeline, inside);
      let key = timeline.curve;
      while (load<f64>(key, 16) < 1 && start + load<f64>(key, 16) * duration <= inside) key += 16;
      const keyTime = start + load<f64>(key) * duration;
      const keySpan = (load<f64>(key, 16) - load<f64>(key)) * duration;
      if (keySpan > 0) slope = (rate * (load<f64>(key, 24) - load<f64>(key, 8))) / keySpan;
      rate = max(rate * load<f64>(key, 8) + slope * (from - keyTime), 0);
      until = min(until, max(keyTime + keySpan, inside));
    }
    if (until <= from) until = to;
    stream.owed = pour(pool, emitter, stream.owed, rate, slope, until - from, stepEnd - from);
    from = until;
  }
}

function flow(pool: Pool, emitter: Emitter, stream: Stream, from: f64, to: f64, stepEnd: f64): void {
  if (to <= from) return;
  const timeline = pool.timeline;
  const amount = timeline.rate;
  if (amount) {
    if (timeline.curve || !isSteady(amount)) {
      pourVarying(pool, emitter, amount, from, to, stepEnd);
    } else
      stream.owed = pour(
        pool,
        emitter,
        stream.owed,
        amount.low * emitter.rateScale,
        0,
        to - from,
        stepEnd - from,
      );
  }
  if (emitter.moving && timeline.perDistance) {
    const perDistance = draw(
      timeline.perDistance,
      changetype<usize>(emitter),
      keyOf(timeline, emitter, from),
    );
    const rate = perDistance * emitter.rateScale * lengthOf(emitter.velocity);
    stream.owedForDistance = pour(pool, emitter, stream.owedForDistance, rate, 0, to - from, stepEnd - from);
  }
}

export function rewind(pool: Pool, emitter: Emitter): void {
  const stream = streamOf(emitter, pool);
  stream.owed = 0;
  stream.owedForDistance = 0;
  stream.owedForBursts = 0;
  stream.nextBurst = nextBurst(pool.timeline, 0);
}

/** Orders this step's births, and brings the emitter's `nextBirth` forward to this layer's. */
export function emit(pool: Pool, emitter: Emitter): void {
  const timeline = pool.timeline;
  const stream = streamOf(emitter, pool);
  const stepEnd =
    emitter.clock - emitter.runStart - timeline.delay - (emitter.isPrewarmed ? timeline.wait : 0);
  let from = stepEnd > emitter.dt ? stepEnd - emitter.dt : 0;
  while (stream.nextBurst < stepEnd - min(EDGE, emitter.dt * 0.5)) {
    const time = stream.nextBurst;
    flow(pool, emitter, stream, from, time, stepEnd);
    fireBursts(pool, emitter, time, stepEnd);
    stream.nextBurst = nextBurst(timeline, time + max(2 * INSTANT, time * 1e-15));
    from = max(from, time);
  }
  flow(pool, emitter, stream, from, stepEnd < timeline.end ? stepEnd : timeline.end, stepEnd);

  let next = stream.nextBurst;
  if (stepEnd < timeline.end - INSTANT) {
    if (timeline.rate) next = 0;
    // Births by distance wait for a move, which wakes the emitter; an infinite wait would finish it.
    else if (timeline.perDistance) next = min(next, min(timeline.end - EDGE, f64.MAX_SAFE_INTEGER));
  }
  next += emitter.clock - stepEnd;
  if (next < emitter.nextBirth) emitter.nextBirth = next;
}
