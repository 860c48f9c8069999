// Lines between an emitter's near particles, and from them to the pointer. Each is drawn as a stretched particle at its
// middle, whose axis is the way from end to end: in 2D with one colour, that is five numbers.
import { reserve, reserveAfresh } from "../heap";
import {
  Amount,
  Batch,
  Buffer,
  Drawable,
  Emitter,
  MOST_LINKS,
  MOST_LINKS_EACH,
  Pool,
  Shown,
  Stream,
} from "../layout";
import { before, buildGrid, findRuns, relative, runs, runsEnd, sorted } from "../neighbours/grid";
import { add, below, both, choose, least, magnitude, mul, root, sub } from "../ops/arithmetic";
import { gather } from "../ops/lookup";
import { extremesOf, splat, squared3, write } from "../simd";
import { streamOf, world } from "../state";
import { draw } from "../step/amount";
import { setView } from "./pack";
import { firstPieceOf } from "./pieces";
import { constantOf, drawableOf, shownTable } from "./shown";

@unmanaged
class Link {
  /** The offsets of its ends in the pool's columns. */
  from: usize;
  to: usize;
  /** 1 - its length / the distance. It is negative for a link to the pointer, which has one particle at both ends. */
  nearness: f32;
}

const LINK_BYTES = offsetof<Link>();
/** x, y, z, the three of the axis, the width, and r, g, b and a. */
const COLUMNS = 11;

const found = changetype<Buffer>(memory.data(offsetof<Buffer>(), 4));
const lanes = memory.data(16, 16);

/** For one more particle's links, and the rest of a vector that is read or written whole. */
function hasRoom(): bool {
  return found.count < MOST_LINKS && reserve(found, (found.count + MOST_LINKS_EACH + 8) * LINK_BYTES);
}

function addLink(from: usize, to: usize, nearness: f32): void {
  const link = changetype<Link>(found.data + found.count++ * LINK_BYTES);
  link.from = from;
  link.to = to;
  link.nearness = nearness;
}

/** A pair is found from the end that comes first in the grid's order. */
function linkPairs(): void {
  const one = splat(1);
  for (let particle: usize = 0; particle < sorted.bytes && hasRoom(); particle += 4) {
    findRuns(particle);
    const x = v128.load32_splat(sorted.x + particle);
    const y = v128.load32_splat(sorted.y + particle);
    const z = v128.load32_splat(sorted.z + particle);
    const from = load<usize>(sorted.source + particle);
    const last = min(found.count + MOST_LINKS_EACH, MOST_LINKS);
    for (let run = runs; run < runsEnd; run += 8) {
      const end = load<usize>(run, 4);
      for (let at = max(load<usize>(run), particle + 4); at < end && found.count < last; at += 16) {
        const squared = squared3(
          relative(sorted.x, at, x),
          relative(sorted.y, at, y),
          relative(sorted.z, at, z),
        );
        let near = i32x4.bitmask(both(both(below(squared, one), below(splat(0), squared)), before(at, end)));
        write(lanes, sub(one, root(squared)));
        for (; near != 0; near &= near - 1) {
          const lane: usize = ctz(near) << 2;
          addLink(from, load<usize>(sorted.source + at + lane), load<f32>(lanes + lane));
        }
      }
    }
    found.count = min(found.count, last);
  }
}

function linkToPointer(shown: Shown, stream: Stream, distance: f32): void {
  const end: usize = (stream.start + stream.count) << 2;
  for (let at: usize = stream.start << 2; at < end && hasRoom(); at += 16) {
    const dx = relative(shown.x, at, splat(world.pointerX));
    const dy = relative(shown.y, at, splat(world.pointerY));
    const farness = sub(mul(root(add(mul(dx, dx), mul(dy, dy))), splat(1 / distance)), splat(1));
    write(lanes, farness);
    for (
      let near = i32x4.bitmask(both(below(farness, splat(0)), before(at, end)));
      near != 0;
      near &= near - 1
    ) {
      const lane: usize = ctz(near) << 2;
      addLink(at + lane, at + lane, load<f32>(lanes + lane));
    }
  }
}

function distanceFor(amount: Amount, emitter: Emitter): f32 {
  return <f32>draw(amount, changetype<usize>(emitter), emitter.seed) * emitter.scale;
}

/** Returns whether any of the particles is off the plane z = 0. */
function findLinks(pool: Pool, emitter: Emitter): bool {
  const drawable = drawableOf(pool);
  const stream = streamOf(emitter, pool);
  const toPointer = distanceFor(drawable.links.pointerDistance, emitter) * world.hasPointer;
  if (toPointer > 0) linkToPointer(drawable.shown, stream, toPointer);
  const distance = distanceFor(drawable.links.distance, emitter);
  if (distance > 0 && buildGrid(pool, stream, distance, 0, shownTable(drawable))) linkPairs();
  return v128.any_true(magnitude(extremesOf(drawable.shown.z + (stream.start << 2), stream.count)));
}

/** One of the `Shown` fields, for the particles at four offsets. */
function valuesOf(source: Drawable, field: usize, offsets: v128): v128 {
  const column = load<usize>(shownTable(source) + field);
  return column ? gather(offsets, <i32>column) : splat(constantOf(source, field));
}

/**
 * Writes one attribute of the links from a field of their ends, unless it is one number for all. The attributes
 * `ux`, `uy` and `uz` are differences, `a` is the lesser times the nearness, and the rest are means.
 */
function writeAttribute(source: Drawable, attribute: usize, field: usize, column: usize): void {
  const target = source.links.drawable;
  const length = (<i32>((target.packed.capacity / COLUMNS) >> 4)) << 2;
  const constant: f32 = column || field == offsetof<Shown>("z") ? 0 : constantOf(source, field);
  if (constantOf(target, attribute) != constant) target.version++;
  store<f32>(target.constants + attribute, constant);
  setView(target, (<i32>attribute) >> 2, column, length);
  const isPlanar = field <= offsetof<Shown>("y");
  const pointer = splat(field == offsetof<Shown>("x") ? world.pointerX : world.pointerY);
  let links = i32x4.add(i32x4.splat(<i32>found.data), i32x4(0, 12, 24, 36));
  for (let at = column, end = at + (found.count << 2); column && at < end; at += 16) {
    const nearness = gather(links, <i32>offsetof<Link>("nearness"));
    const isToPointer = below(nearness, splat(0));
    const offsets = gather(links, <i32>offsetof<Link>("from"));
    const from = inline.always(valuesOf(source, field, offsets));
    let to = inline.always(valuesOf(source, field, gather(links, <i32>offsetof<Link>("to"))));
    if (isPlanar) to = choose(isToPointer, pointer, to);
    if (attribute == offsetof<Shown>("a")) {
      let alpha = least(from, to);
      if (v128.any_true(isToPointer))
        alpha = choose(isToPointer, valuesOf(source, offsetof<Shown>("pointerAlpha"), offsets), alpha);
      write(at, mul(alpha, magnitude(nearness)));
    } else write(at, attribute >= offsetof<Shown>("ux") ? sub(to, from) : mul(add(from, to), splat(0.5)));
    links = i32x4.add(links, i32x4.splat(<i32>(4 * LINK_BYTES)));
  }
}

export function packLinks(batch: Batch): void {
  const source = drawableOf(batch.pool);
  const packed = batch.links.drawable.packed;
  let hasDepth = false;
  found.count = 0;
  for (let slice = batch.firstSlice; slice; slice = slice.next) {
    slice.first = found.count;
    for (let piece = firstPieceOf(slice); piece; piece = piece.nextInSlice)
      if (findLinks(batch.pool, piece.emitter)) hasDepth = true;
    slice.count = found.count - slice.first;
  }
  if (found.count == 0 || !reserveAfresh(packed, ((found.count + 8) * COLUMNS) << 2)) {
    for (let slice = batch.firstSlice; slice; slice = slice.next) slice.count = 0;
    return;
  }
  batch.count = found.count;
  memory.fill(found.data + found.count * LINK_BYTES, 0, 3 * LINK_BYTES);
  const stride = (packed.capacity / COLUMNS) & ~15;
  let column = packed.data;
  for (let axis: usize = 0; axis < 12; axis += 4, column += 2 * stride) {
    const isUsed = axis < 8 || hasDepth;
    writeAttribute(source, axis, axis, isUsed ? column : 0);
    writeAttribute(source, offsetof<Shown>("ux") + axis, axis, isUsed ? column + stride : 0);
  }
  for (let part: usize = 0; part < 20; part += 4, column += stride) {
    const field = offsetof<Shown>("linkWidth") + part;
    const attribute = part == 0 ? offsetof<Shown>("size") : offsetof<Shown>("r") + part - 4;
    const isUsed = field == offsetof<Shown>("linkAlpha") || load<usize>(shownTable(source) + field) != 0;
    writeAttribute(source, attribute, field, isUsed ? column : 0);
  }
}
