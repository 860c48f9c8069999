// Ribbons through an emitter's particles.
import { Drawable, MOST_RIBBON_STEPS, Pool, Shown, Stream, Strips } from "../layout";
import { sub } from "../ops/arithmetic";
import { larger } from "../simd";
import { along, between, lengthOf, vector, wOf } from "../vector";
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

/** `side` is -1 or 1 for an edge of a blade, and 0 for any ribbon's middle. Beyond an end, it is that end's. */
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

function travelAt(index: i32, side: f32): f32 {
  return lengthOf(sub(pointAt(index + 1, side), pointAt(index - 1, side)));
}

/** The outer edge's share of the way that the two edges go about a particle. */
function weightAt(index: i32): f32 {
  const own = travelAt(index, 1);
  const both = own + travelAt(index, -1);
  return both > 0 ? own / both : 0.5;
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

function addBlade(isSmooth: bool): void {
  for (let index = head; index >= tail; index--) {
    const color = colorAt(index);
    const share = shareAt(index);
    const weight = weightAt(index);
    addInputs(index, 0);
    addEdges(pointAt(index, -1), pointAt(index, 1), weight, color, share);
    if (!isSmooth || index == tail) continue;
    const steps = stepsFor(larger(fitFrom(inner, index, -1), fitFrom(outer, index, 1)));
    const nextColor = colorAt(index - 1);
    const nextShare = shareAt(index - 1);
    const nextWeight = weightAt(index - 1);
    for (let step = 1; step < steps; step++) {
      const t = <f32>step / <f32>steps;
      addInputs(index, t);
      addEdges(
        pointOn(inner, t),
        pointOn(outer, t),
        blend(weight, nextWeight, t),
        between(color, nextColor, t),
        blend(share, nextShare, t),
      );
    }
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
    if (strips.isBlade) addBlade(strips.isSmooth);
    else addFacingRibbon(strips.isSmooth);
  }
}
