// A cubic Hermite spline through points that are unevenly spaced. Points on a circle give that circle, to 1 part in 10⁴.
import { add, sub } from "../ops/arithmetic";
import { larger, splat } from "../simd";
import { along, between, dot, lengthOf, times, withW } from "../vector";

/** The span from one point to the next. The w of the points is blended linearly. */
@unmanaged
export class Span {
  from: v128;
  to: v128;
  /** The derivative at each end, less the chord. */
  leaving: v128;
  arriving: v128;
}

/** A neighbour nearer than this share of the chord may be rounding error, and gives no direction. */
const NEAREST: f32 = 0.01;

function unitOf(a: v128): v128 {
  const length = lengthOf(a);
  return length > 1e-18 ? times(a, 1 / length) : splat(0);
}

/** The direction, where the two chords meet, of the circle through their three points; or 0 if there is none. */
function tangentOf(chord: v128, length: f32, other: v128): v128 {
  const share = lengthOf(other) / length;
  return share > NEAREST ? unitOf(along(times(chord, share), other, 1 / share)) : splat(0);
}

/** An arc meets its chord at the same angle at both ends. */
function reflected(tangent: v128, direction: v128): v128 {
  return sub(times(direction, 2 * dot(tangent, direction)), tangent);
}

function isZero(a: v128): bool {
  return dot(a, a) == 0;
}

/** The derivative that fits an arc is chord / cos²(angle / 2), for the angle between the tangent and the chord. */
function bendOf(tangent: v128, chord: v128, length: f32): v128 {
  return sub(times(tangent, (2 * length) / (1 + larger(dot(tangent, chord) / length, 0))), chord);
}

/**
 * At an end, `before` is `from`, or `after` is `to`. Gives about the angle through which the span turns, in radians.
 * The span strays from its chord by at most half the chord's length.
 */
export function fitSpan(span: Span, before: v128, from: v128, to: v128, after: v128): f32 {
  const chord = withW(sub(to, from), 0);
  const length = lengthOf(chord);
  span.from = from;
  span.to = to;
  span.leaving = span.arriving = splat(0);
  if (!(length > 1e-18)) return 0;
  const direction = times(chord, 1 / length);
  let first = tangentOf(chord, length, withW(sub(from, before), 0));
  let last = tangentOf(chord, length, withW(sub(after, to), 0));
  if (isZero(first) && isZero(last)) return 0;
  if (isZero(first)) first = reflected(last, direction);
  if (isZero(last)) last = reflected(first, direction);
  span.leaving = bendOf(first, chord, length);
  span.arriving = bendOf(last, chord, length);
  return lengthOf(sub(first, direction)) + lengthOf(sub(last, direction));
}

export function pointOn(span: Span, t: f32): v128 {
  const bend = sub(times(span.leaving, 1 - t), times(span.arriving, t));
  return add(between(span.from, span.to, t), times(bend, t * (1 - t)));
}
