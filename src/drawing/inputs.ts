import type { DrawAttribute, DrawBatch } from "../world/draw/batch.js";

function put(numbers: Float32Array, index: number, value: DrawAttribute): number {
  numbers[index] = typeof value === "number" ? value : 0;
  return typeof value === "number" ? 0 : 1 << index;
}

/**
 * Copies the attributes that are plain numbers, in the order of `INPUTS`, and gives a bit for each that is a column.
 * Each is named, because looking a fraction up by a computed key allocates.
 */
export function readInputs(from: DrawBatch["attributes"], numbers: Float32Array): number {
  // prettier-ignore
  return (
    put(numbers, 0, from.x) | put(numbers, 1, from.y) | put(numbers, 2, from.z) |
    put(numbers, 3, from.age) | put(numbers, 4, from.life) | put(numbers, 5, from.size) |
    put(numbers, 6, from.rotation) | put(numbers, 7, from.frame) |
    put(numbers, 8, from.r) | put(numbers, 9, from.g) | put(numbers, 10, from.b) | put(numbers, 11, from.a) |
    put(numbers, 12, from.ux) | put(numbers, 13, from.uy) | put(numbers, 14, from.uz)
  );
}
