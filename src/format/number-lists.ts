// The bulk data of meshes, images, heightfields and vector fields.
import type { Bounds, List } from "./kinds.js";
import { LARGEST_NUMBER } from "./limits.js";

/**
 * The number lists, and lists of them, that the checker has produced, each with the kind that it satisfies.
 * Checking one again returns it as it is, so that tables which are cached by its identity stay valid.
 */
export const checkedLists = new WeakMap<object, List>();

/**
 * Copies numbers for as long as they are within the bounds, and gives how many it copied.
 * Adding 0 turns -0 into 0.
 */
export function copyValid(items: ArrayLike<unknown>, bounds: Bounds, into: number[] | Uint8Array): number {
  const { min = -LARGEST_NUMBER, above = -Infinity, max = LARGEST_NUMBER, whole = false } = bounds;
  const { length } = items;
  for (let index = 0; index < length; index++) {
    const item = items[index];
    if (typeof item !== "number" || !(item >= min && item > above && item <= max)) return index;
    if (whole && Math.floor(item) !== item) return index;
    into[index] = item + 0;
  }
  return length;
}
