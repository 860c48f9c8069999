// Ribbons through an emitter's particles.
import { Drawable, MOST_RIBBON_STEPS, Pool, Shown, Stream, Strips } from "../layout";
import { sub } from "../ops/arithmetic";
import { larger, splat } from "../simd";
import { along, between, cross, dot, lengthOf, vector, wOf } from "../vector";
import { areInterleaved } from "./bulge";
import { writeRecord } from "./pixel-inputs";
import { drawableOf } from "./shown";
import { offsetIn, orderByKeys } from "./sort";
import { fitSpan, pointOn, Span } from "./spline";
import { addEdges, addPoint, colorOf, endBlade, endStrip, nextVertex, pointOf } from "./strips";

/** A smooth ribbon turns by about this many radians, or 3°, at each of its points. */
const STEP_ANGLE: f32 = 0.052;

/** A blade's two edges. Any other ribbon has only the first, which is its middle. */
const inner = changetype<Span>(memory.data(offsetof<Span>(), 16));
const outer = changetype<Span>(memory.data(offsetof<Span>(), 16));

// The ribbon that is being written. Without an `order`, the particles are taken as they lie.
let drawable = changetype<Drawable>(0);
let shown = changetype<Shown>(0);
let stream = changetype<Stream>(0);
let order: usize = 0;
/** The indices of its newest particle and its oldest. */
let head = 0;
let tail = 0;
let headAge: f32 = 0;
let ageSpan: f32 = 0;

function offsetAt(index: i32): usize {
  return order ? offsetIn(order, index) : (<usize>(stream.start + index)) << 2;
}

/** Going by age keeps a texture from jumping at each birth. A burst's particles are all of one age. */
function shareAt(index: i32): f32 {
  return ageSpan > 1e-6
    ? (load<f32>(shown.stripAge + offsetAt(index)) - headAge) / ageSpan
    : <f32>(head - index) / <f32>max(head - tail, 1);
}

function colorAt(index: i32): v128 {
  return colorOf(shown, shown.ribbonR, shown.ribbonG, shown.ribbonB, offsetAt(index));
}

/** `side` goes from -1 to 1 across a blade, and is 0 for any ribbon's middle. Beyond an end, it is that end's. */
function pointAt(index: i32, side: f32): v128 {
  const at = offsetAt(min(max(index, tail), head));
  const point = pointOf(shown, at);
  if (side == 0) return point;
  const axis = vector(
    load<f32>(shown.bladeX + at),
    load<f32>(shown.bladeY + at),
    load<f32>(shown.bladeZ + at),
  );
  return along(point, axis, 0.5 * side * wOf(point));
}

/** Fits the span from a particle to the next older one. */
function fitFrom(span: Span, index: i32, side: f32): f32 {
  return fitSpan(
    span,
    pointAt(index + 1, side),
    pointAt(index, side),
    pointAt(index - 1, side),
    pointAt(index - 2, side),
  );
}

function stepsFor(angle: f32): i32 {
  return min(max(<i32>ceil(angle / STEP_ANGLE), 1), MOST_RIBBON_STEPS);
}

/** The way that a point of a blade goes about a particle. */
function travelAt(index: i32, side: f32): v128 {
  return sub(pointAt(index + 1, side), pointAt(index - 1, side));
}

/** Of the ways that two points of a blade go about a particle, the second's share. */
function weightAt(index: i32, firstSide: f32, secondSide: f32): f32 {
  const own = lengthOf(travelAt(index, secondSide));
  const both = own + lengthOf(travelAt(index, firstSide));
  return both > 0 ? own / both : 0.5;
}

/** The `side` about which a blade turns at a particle: where its line moves least sideways. Infinite if it does not turn. */
function pivotAt(index: i32): f32 {
  const width = sub(pointAt(index, 1), pointAt(index, -1));
  const middle = cross(travelAt(index, 0), width);
  const turn = sub(cross(travelAt(index, 1), width), middle);
  const pivot = -dot(middle, turn) / dot(turn, turn);
  return isNaN(pivot) ? Infinity : pivot;
}

/** Whether it anywhere turns about a point within its width. One strip would then fold over itself. */
function isTwirled(): bool {
  for (let index = head; index >= tail; index--) if (abs(pivotAt(index)) < 0.99) return true;
  return false;
}

/** Where a twirled blade's two strips meet. It leaves the pivot at the edge, and goes back to the middle without a jump. */
function seamAt(index: i32): f32 {
  const pivot = pivotAt(index);
  return abs(pivot) <= 1 ? pivot : 1 / pivot;
}

function blend(from: f32, to: f32, t: f32): f32 {
  return from + (to - from) * t;
}

/** Gives the next point its material's inputs, this share of the way from a particle to the next older one. */
function addInputs(index: i32, t: f32): void {
  if (!drawable.pixelStride) return;
  const vertex = nextVertex(drawable.ribbon);
  const from = offsetAt(index);
  const to = t > 0 ? offsetAt(index - 1) : from;
  writeRecord(drawable, vertex, from, to, t);
  writeRecord(drawable, vertex + 1, from, to, t);
}

function addFacingRibbon(isSmooth: bool): void {
  for (let index = head; index >= tail; index--) {
    const color = colorAt(index);
    const share = shareAt(index);
    addInputs(index, 0);
    addPoint(pointAt(index, 0), color, share);
    const steps = isSmooth && index > tail ? stepsFor(fitFrom(inner, index, 0)) : 1;
    for (let step = 1; step < steps; step++) {
      const t = <f32>step / <f32>steps;
      addInputs(index, t);
      addPoint(pointOn(inner, t), between(color, colorAt(index - 1), t), blend(share, shareAt(index - 1), t));
    }
  }
  endStrip();
}

/** `part` is 0 for the whole width, or the side of the seam that this strip is on. */
function addBlade(isSmooth: bool, part: i32): void {
  let seam: f32 = 0;
  let weight: f32 = 0;
  let share: f32 = 0;
  let color = splat(0);
  for (let index = head; index >= tail; index--) {
    const lastSeam = seam;
    const lastWeight = weight;
    const lastShare = share;
    const lastColor = color;
    if (part) seam = seamAt(index);
    weight = weightAt(index, part > 0 ? seam : -1, part < 0 ? seam : 1);
    share = shareAt(index);
    color = colorAt(index);
    const last = index + 1;
    const isCurved = isSmooth && index < head;
    const steps = isCurved ? stepsFor(larger(fitFrom(inner, last, -1), fitFrom(outer, last, 1))) : 1;
    for (let step = 1; step < steps; step++) {
      const t = <f32>step / <f32>steps;
      addInputs(last, t);
      addEdges(
        pointOn(inner, t),
        pointOn(outer, t),
        part,
        blend(lastSeam, seam, t),
        blend(lastWeight, weight, t),
        between(lastColor, color, t),
        blend(lastShare, share, t),
      );
    }
    addInputs(index, 0);
    addEdges(pointAt(index, -1), pointAt(index, 1), part, seam, weight, color, share);
  }
  endBlade();
}

export function addRibbonsOf(pool: Pool, strips: Strips, particles: Stream): void {
  drawable = drawableOf(pool);
  shown = drawable.shown;
  stream = particles;
  order = areInterleaved(pool) ? orderByKeys(shown.strip, stream) : 0;
  for (tail = 0, head = 0; tail < stream.count; tail = ++head) {
    const strip = load<u32>(shown.strip + offsetAt(tail));
    while (head + 1 < stream.count && load<u32>(shown.strip + offsetAt(head + 1)) == strip) head++;
    headAge = load<f32>(shown.stripAge + offsetAt(head));
    ageSpan = load<f32>(shown.stripAge + offsetAt(tail)) - headAge;
    if (!strips.isBlade) addFacingRibbon(strips.isSmooth);
    else if (!isTwirled()) addBlade(strips.isSmooth, 0);
    else for (let part = -1; part <= 1; part += 2) addBlade(strips.isSmooth, part);
  }
}
