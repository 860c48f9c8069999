import type { DrawView } from "./batch.js";

/** Distances from a view: from its eye, or for an orthographic one, from the line through the middle of the screen. */
export class ViewDistance {
  /** Three rows that take a position to its offset, in the world's units. */
  readonly #rows = new Float64Array(12);

  set({ view, projection }: DrawView): void {
    const rows = this.#rows;
    const determinant = projection[0] * projection[5] - projection[1] * projection[4];
    const isOrthographic = projection[11] === 0 && determinant !== 0;
    const x = isOrthographic
      ? (projection[12] * projection[5] - projection[13] * projection[4]) / determinant
      : 0;
    const y = isOrthographic
      ? (projection[13] * projection[0] - projection[12] * projection[1]) / determinant
      : 0;
    for (let row = 0; row < 3; row++) {
      const length = Math.sqrt(view[row] ** 2 + view[4 + row] ** 2 + view[8 + row] ** 2);
      const factor = isOrthographic && row === 2 ? 0 : 1 / length;
      for (let column = 0; column < 3; column++) rows[4 * row + column] = view[4 * column + row] * factor;
      rows[4 * row + 3] = (view[12 + row] + (row === 0 ? x : row === 1 ? y : 0)) * factor;
    }
  }

  /** Of the x, y and z from this index on. */
  squaredTo(numbers: Float32Array, at: number): number {
    const rows = this.#rows;
    let sum = 0;
    for (let row = 0; row < 12; row += 4)
      sum +=
        (rows[row] * numbers[at] +
          rows[row + 1] * numbers[at + 1] +
          rows[row + 2] * numbers[at + 2] +
          rows[row + 3]) **
        2;
    return sum;
  }
}
