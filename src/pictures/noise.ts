import { smoothstep, TAU } from "./formula.js";

/** A smooth pattern that repeats with period 1 in x and y. */
export type Pattern = (x: number, y: number) => number;

const SIDE = 128;

/** Hashes two integers to 0..1. */
export function hash(a: number, b: number): number {
  let bits = Math.imul(a + 1, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca77);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return (bits >>> 8) / 2 ** 24;
}

/** Sums octaves once, so that a pixel costs one look-up however many there are. */
function tabulate(octave: (cells: number) => Float32Array, weights: readonly number[]): Pattern {
  const table = new Float32Array(SIDE * SIDE);
  weights.forEach((weight, level) => {
    const values = octave(4 << level);
    for (let at = 0; at < table.length; at++) table[at] += weight * values[at];
  });
  return (x, y) => {
    const left = Math.floor(x * SIDE);
    const top = Math.floor(y * SIDE);
    const u = x * SIDE - left;
    const v = y * SIDE - top;
    const a = left & (SIDE - 1);
    const b = (left + 1) & (SIDE - 1);
    const row = (top & (SIDE - 1)) * SIDE;
    const next = ((top + 1) & (SIDE - 1)) * SIDE;
    return (
      (table[row + a] * (1 - u) + table[row + b] * u) * (1 - v) +
      (table[next + a] * (1 - u) + table[next + b] * u) * v
    );
  };
}

/** Calls `visit` for each table entry within `reach` of (x, y), with its offset in reaches. */
function around(
  x: number,
  y: number,
  reach: number,
  visit: (at: number, u: number, v: number) => void,
): void {
  for (let row = Math.ceil(y - reach); row < y + reach; row++) {
    for (let column = Math.ceil(x - reach); column < x + reach; column++) {
      visit((row & (SIDE - 1)) * SIDE + (column & (SIDE - 1)), (column - x) / reach, (row - y) / reach);
    }
  }
}

/** Gradient noise, from about −1 to 1. */
function gradients(cells: number): Float32Array {
  const values = new Float32Array(SIDE * SIDE);
  const step = SIDE / cells;
  for (let knot = 0; knot < cells * cells; knot++) {
    const angle = TAU * hash(knot, cells);
    const [dx, dy] = [1.6 * Math.cos(angle), 1.6 * Math.sin(angle)];
    around((knot % cells) * step, Math.floor(knot / cells) * step, step, (at, u, v) => {
      values[at] += (u * dx + v * dy) * smoothstep(1, 0, Math.abs(u)) * smoothstep(1, 0, Math.abs(v));
    });
  }
  return values;
}

/** Domes that meet in creases, from about −1 to 0.5. */
function domes(cells: number): Float32Array {
  const values = new Float32Array(SIDE * SIDE).fill(-1.5);
  const step = SIDE / cells;
  for (let knot = 0; knot < cells * cells; knot++) {
    const x = ((knot % cells) + hash(knot, cells + 1)) * step;
    const y = (Math.floor(knot / cells) + hash(knot, cells + 2)) * step;
    around(x, y, step, (at, u, v) => {
      values[at] = Math.max(values[at], 0.5 - 2 * (u * u + v * v));
    });
  }
  return values;
}

/** Made at the first call, and kept. */
function pattern(octave: (cells: number) => Float32Array, weights: readonly number[]): () => Pattern {
  let made: Pattern | undefined;
  return () => (made ??= tabulate(octave, weights));
}

export const waves = /* @__PURE__ */ pattern(gradients, [1, 0.25]);
export const clouds = /* @__PURE__ */ pattern(gradients, [1, 0.45, 0.14]);
export const billows = /* @__PURE__ */ pattern(domes, [1, 0.42, 0.17]);
