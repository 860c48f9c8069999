// Evenly spaced births in an image. Particle k takes the kth of the points of the R2 sequence (Roberts, 2018) that fall
// on the image's ink. Any run of that sequence is evenly spread, so any number of particles is.
import { ID_SLOT } from "../../kernel/generated/abi.js";
import { add, below, choose, div, mul, roundDown, sub } from "../ir/arithmetic.js";
import { addressOf, apply, column, gather, type Term } from "../ir/graph.js";
import { pickRow } from "../ir/tables.js";
import { perAxis, type Vec } from "../ir/vectors.js";
import type { Scope } from "../scope.js";

export interface Raster {
  width: number;
  height: number;
  /** RGBA, row by row from the top. */
  data: ArrayLike<number>;
  /** The length of a pixel, for a shape without a `size`. 1 by default. */
  pixel?: number;
}

const POINTS = 2 ** 15;
/** The inverse of the plastic number, and its square. */
const STEP_X = 0.7548776662466927;
const STEP_Y = 0.5698402909980532;
/** Bounds the search in an image with next to no ink, which then has fewer points. */
const MOST_TRIES = 2 ** 24;

/**
 * Each row has its running share, x and y in pixels from the lower left corner, and its colour in 8 bits a channel.
 * One more has the image's width, height and `pixel`. So the programs that use a table serve any other image too.
 */
export function evenTable({ width, height, data, pixel = 1 }: Raster): Float32Array {
  const table = new Float32Array(4 * POINTS + 4);
  // The sequence wraps around a square, so such squares tile the image without a seam.
  const side = Math.min(width, height);
  const tiles = Math.ceil(Math.max(width, height) / side);
  let densest = 0;
  for (let at = 3; at < data.length; at += 4) if (data[at] > data[densest + 3]) densest = at - 3;
  let count = 0;
  const put = (x: number, y: number, at: number): void => {
    table[4 * count + 1] = x;
    table[4 * count + 2] = y;
    table[4 * count++ + 3] = data[at] | (data[at + 1] << 8) | (data[at + 2] << 16);
  };
  for (let tried = 0; count < POINTS && tried < MOST_TRIES; tried++) {
    const [term, offset] = [Math.floor(tried / tiles), (tried % tiles) * side];
    const x = ((0.5 + term * STEP_X) % 1) * side + (width > height ? offset : 0);
    const y = ((0.5 + term * STEP_Y) % 1) * side + (width > height ? 0 : offset);
    if (x >= width || y >= height) continue;
    const at = 4 * ((height - 1 - Math.floor(y)) * width + Math.floor(x));
    if (data[at + 3] > ((term * Math.SQRT2) % 1) * data[densest + 3]) put(x, y, at);
  }
  if (count === 0)
    put(((densest / 4) % width) + 0.5, height - 0.5 - Math.floor(densest / 4 / width), densest);
  for (; count < POINTS; count *= 2) table.copyWithin(4 * count, 0, 4 * count);
  for (let row = 0; row < POINTS; row++) table[4 * row] = (row + 1) / POINTS;
  table.set([width, height, pixel], 4 * POINTS);
  return table;
}

export interface EvenSample {
  /** In pixels from the image's centre. */
  position: Vec;
  tint: Vec;
  width: Term;
  height: Term;
  pixel: Term;
}

export function sampleEvenly(table: Float32Array, scope: Scope): EvenSample {
  const id = column(ID_SLOT);
  const row = apply("bitField", { a: id, shift: 0, mask: POINTS - 1 }).result;
  const field = pickRow({ table, count: POINTS, rowBytes: 16 }, div(add(row, 0.5), POINTS));
  const [width, height, pixel] = [0, 4, 8].map((offset) => gather(addressOf(table), 16 * POINTS + offset));
  // Once the points are used up, each further particle lies anywhere in its point's pixel.
  const isFirst = below(apply("fromInteger", { a: id }).result, POINTS);
  const [x, y] = [width, height].map((side, axis) =>
    sub(choose(isFirst, field(axis), add(roundDown(field(axis)), scope.random("xy"[axis]))), mul(side, 0.5)),
  );
  const above = (channel: number): Term => roundDown(div(field(2), 1 << (8 * channel)));
  const tint = perAxis((channel) => div(sub(above(channel), mul(above(channel + 1), 256)), 255));
  return { position: [x, y, 0], tint, width, height, pixel };
}
