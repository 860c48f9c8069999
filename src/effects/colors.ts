// Ways for an effect's `tint` to colour it. Fires also use powers of it, which deepen any hue as orange cools to red.

/** For `onSpawn` in a layer of many colours. A white tint leaves them alone, and a pure one replaces them. */
export const DYE = [
  "r = mix(r, tint.r, 1 - min(tint.r, min(tint.g, tint.b)))",
  "g = mix(g, tint.g, 1 - min(tint.r, min(tint.g, tint.b)))",
  "b = mix(b, tint.b, 1 - min(tint.r, min(tint.g, tint.b)))",
];

/** A gradient for the `fireball` picture, from soot to white heat. An orange tint gives about the picture's own colours. */
export const BURNING: [number, string][] = [
  [0, "#101010"],
  [0.09, "#171717"],
  [0.41, "tint"],
  [1, "#fff8a0"],
];
