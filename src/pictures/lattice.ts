import type { Pixels } from "./pixels.js";

/** As in assembly/ops/noise.ts. */
const STRIDES = [0x1b873593, 0x27d4eb2f, 0x165667b1];

/** The finaliser of MurmurHash3, as in assembly/ops/random.ts. */
function hash(key: number): number {
  let bits = Math.imul(key ^ (key >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** The slopes of the kernel's `noise` in a cube of cells about the origin, as shaders/material/noise.ts reads them. */
export function noiseLattice(cells: number, grid: number): Pixels {
  const side = cells * grid;
  const data = new Uint8Array(side * side * 4);
  const term = (place: number, axis: number): number =>
    Math.imul(place < cells / 2 ? place : place - cells, STRIDES[axis]);
  for (let row = 0, at = 0; row < side; row++) {
    for (let column = 0; column < side; column++, at += 4) {
      const z = Math.floor(row / cells) * grid + Math.floor(column / cells);
      const bits = hash((term(column % cells, 0) + term(row % cells, 1) + term(z, 2) + 1) | 0);
      for (let axis = 0; axis < 3; axis++) {
        const slope = ((bits << (10 * axis)) >> 22) + 512;
        data[at + axis] = slope >> 2;
        data[at + 3] |= (slope & 3) << (2 * axis);
      }
    }
  }
  return { width: side, height: side, data };
}
