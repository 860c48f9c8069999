import fc from "fast-check";
import { sampler, scenes } from "../sampler.js";

function pathsIn(value) {
  if (typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((path) => [key, ...path]),
  ]);
}

const REPLACEMENTS = [
  undefined,
  null,
  true,
  0,
  -1,
  0.5,
  3,
  1e12,
  1e-30,
  "",
  "#abc",
  "forever",
  [],
  [0, 1],
  [[0, 1]],
  {},
  { pick: [1] },
  { odd: 1 },
];

/** Sound effects with one value replaced or removed, as JSON would have them. */
export const mutants = fc.constantFrom(sampler, scenes.fields).chain((original) =>
  fc
    .tuple(fc.constantFrom(...pathsIn(original)), fc.constantFrom(...REPLACEMENTS))
    .map(([path, replacement]) => {
      const effect = JSON.parse(JSON.stringify(original));
      path.slice(0, -1).reduce((inner, key) => inner[key], effect)[path.at(-1)] = replacement;
      return JSON.parse(JSON.stringify(effect));
    }),
);
