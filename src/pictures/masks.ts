// Textures for materials to read.
import { clamp, length, type ImageFormula } from "./formula.js";
import { clouds, hash } from "./noise.js";

/** Opaque, and it tiles. Its levels are about evenly spread, and none is 0, so a dissolve keeps a steady pace. */
export const noise: ImageFormula = ({ index }) => {
  const pattern = clouds();
  const [left, bottom] = [hash(index, 1), hash(index, 2)];
  return (x, y) => [0.502 + 0.498 * Math.tanh(2.1 * pattern(left + x / 2, bottom + y / 2)), 1];
};

/** The built-in shapes, which are formulas in a shader where they are sprites. */
export const soft: ImageFormula = () => (x, y) => [1, clamp(1 - x * x - y * y) ** 3];
export const circle: ImageFormula =
  ({ pixel }) =>
  (x, y) => [1, (1 - length(x, y)) / pixel + 0.5];
export const square: ImageFormula = () => () => [1, 1];
