// Writes strips of points as the vertices that `DrawBatch.vertices` describes. A point is x, y, z and a width.
import { reserveAfresh } from "../heap";
import { Emitter, Shown, Strips, VERTEX_FLOATS } from "../layout";
import { least, most, sub } from "../ops/arithmetic";
import { splat, write } from "../simd";
import { between, lengthOf, withW } from "../vector";

const VERTEX_BYTES = VERTEX_FLOATS * 4;
const POINT_BYTES = 2 * VERTEX_BYTES;
/** Keeps the sign of a width that would be 0. */
const LEAST_WIDTH: f32 = 1e-20;

/** Room for the longest trail, of 64 segments. */
const measured = memory.data(72 * POINT_BYTES, 16);

let next: usize = 0;
/** Where the strip's first copy goes, before its first point. */
let start: usize = 0;
/** The magnitude of a vertex's side. */
let sideScale: f32 = 1;
/** The least and the greatest of the points so far. */
export let stripsLow = splat(0);
export let stripsHigh = splat(0);

export function pointOf(shown: Shown, at: usize): v128 {
  return f32x4(
    load<f32>(shown.x + at),
    load<f32>(shown.y + at),
    load<f32>(shown.z + at),
    load<f32>(shown.stripWidth + at),
  );
}

export function colorOf(shown: Shown, r: usize, g: usize, b: usize, at: usize): v128 {
  return f32x4(load<f32>(r + at), load<f32>(g + at), load<f32>(b + at), load<f32>(shown.stripAlpha + at));
}

function writePoint(at: usize, point: v128, color: v128, share: f32, side: f32): void {
  write(at, point);
  write(at + 16, color);
  store<f32>(at, share, 32);
  store<f32>(at, 0 - side, 36);
  write(at + VERTEX_BYTES, point);
  write(at + VERTEX_BYTES + 16, color);
  store<f32>(at + VERTEX_BYTES, share, 32);
  store<f32>(at + VERTEX_BYTES, side, 36);
}

function copyPoint(to: usize, from: usize): void {
  const point = v128.load(from);
  const color = v128.load(from, 16);
  inline.always(writePoint(to, point, color, load<f32>(from, 32), 0));
}

export function stripBytes(strips: Strips, particles: i32): u64 {
  return (<u64>particles * strips.verticesEach + 8) * VERTEX_BYTES;
}

function beginAt(vertices: usize): void {
  start = vertices + POINT_BYTES;
  next = start + POINT_BYTES;
  stripsLow = splat(Infinity);
  stripsHigh = splat(-Infinity);
}

/** The next trail is written only to find its extremes. */
export function beginMeasuring(): void {
  beginAt(measured);
}

/** Makes room for the strips of this many particles. False if memory has run out, and nothing is then drawn. */
export function beginStrips(strips: Strips, particles: i32): bool {
  if (!reserveAfresh(strips.vertices, stripBytes(strips, particles))) return false;
  beginAt(strips.vertices.data);
  return true;
}

/** The points that follow are this emitter's. A side of 0 would give them no width. */
export function enterEmitter(strips: Strips, emitter: Emitter): void {
  sideScale = strips.isSoft ? max<f32>(emitter.scale, 1e-20) : 1;
}

/** A point that lies on the one before has no direction, and is left out. */
export function addPoint(point: v128, color: v128, share: f32): void {
  if (next > start + POINT_BYTES && (i32x4.bitmask(f32x4.eq(point, v128.load(next - POINT_BYTES))) & 7) == 7)
    return;
  inline.always(writePoint(next, point, color, share, sideScale));
  next += POINT_BYTES;
  stripsLow = least(stripsLow, point);
  stripsHigh = most(stripsHigh, point);
}

/** A strip of fewer than two points is dropped. */
export function endStrip(): void {
  if (next > start + 2 * POINT_BYTES) {
    copyPoint(start, start + POINT_BYTES);
    copyPoint(next, next - POINT_BYTES);
    start = next + POINT_BYTES;
  }
  next = start + POINT_BYTES;
}

/**
 * A blade's two vertices, from its two edges. A `part` of -1 ends at the `seam`, which is from -1 to 1 across the blade, and one
 * of 1 begins there. `weight` is the second vertex's share of the width.
 */
export function addEdges(
  first: v128,
  second: v128,
  part: i32,
  seam: f32,
  weight: f32,
  color: v128,
  share: f32,
): void {
  const width = lengthOf(sub(second, first));
  // Lengths overflow beyond 10¹⁹.
  if (!isFinite(width * weight)) return;
  const onSeam = between(first, second, 0.5 + 0.5 * seam);
  const firstWidth = width * (1 - weight);
  const secondWidth = width * weight;
  first = part > 0 ? withW(onSeam, -firstWidth - LEAST_WIDTH) : withW(first, firstWidth);
  second = part < 0 ? withW(onSeam, -secondWidth - LEAST_WIDTH) : withW(second, secondWidth);
  writePoint(next, first, color, share, sideScale);
  write(next + VERTEX_BYTES, second);
  next += POINT_BYTES;
}

/** Its last copy is of its last vertex, where a facing ribbon's two are at one position. */
export function endBlade(): void {
  const isKept = next > start + 2 * POINT_BYTES;
  const last = v128.load(next - VERTEX_BYTES);
  endStrip();
  if (!isKept) return;
  write(start - POINT_BYTES, last);
  write(start - VERTEX_BYTES, last);
}

/** The index of the first of the two vertices that the next point will have. */
export function nextVertex(strips: Strips): i32 {
  return <i32>(next - strips.vertices.data - POINT_BYTES) / VERTEX_BYTES;
}

/** The vertices so far. */
export function verticesIn(strips: Strips): i32 {
  return <i32>(start - strips.vertices.data - POINT_BYTES) / VERTEX_BYTES;
}

export function endStrips(strips: Strips): void {
  if (verticesIn(strips) == 0) return;
  copyPoint(strips.vertices.data, strips.vertices.data + POINT_BYTES);
  copyPoint(start, start - POINT_BYTES);
}
