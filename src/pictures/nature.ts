import { CLEAR, clamp, length, ramp, toLine, TURN, type Picture } from "./ink.js";
import { chance } from "./noise.js";

/** A crystal with six branched arms. Each frame is another crystal. */
export const snowflake: Picture = ({ index, pixel }) => {
  const plate = 0.12 + 0.16 * chance(index, 0);
  const branches = [0.3, 0.5, 0.7].map((place, number) => {
    const from = place + 0.08 * (chance(index, number + 1) - 0.5);
    return { from, reach: Math.min(0.75 * from, 1 - from) * (0.5 + 0.45 * chance(index, number + 4)) };
  });
  return (x, y) => {
    const radius = length(x, y);
    if (radius > 1) return CLEAR;
    // Folded into one twelfth, with the arm along +u.
    const angle = Math.abs(((Math.atan2(x, y) + TURN + TURN / 12) % (TURN / 6)) - TURN / 12);
    const u = radius * Math.cos(angle);
    const v = radius * Math.sin(angle);
    let distance = toLine(u, v, 0, 0, 0.9, 0) - 0.012;
    for (const { from, reach } of branches) {
      distance = Math.min(distance, toLine(u, v, from, 0, from + 0.5 * reach, 0.866 * reach));
    }
    const hexagon = 0.866 * u + 0.5 * v - plate;
    const lines = ramp(pixel, -pixel, Math.min(distance, Math.abs(hexagon)) - 0.028);
    return [1, Math.max(lines, hexagon < 0 ? 0.5 : 0.2 * ramp(1, 0.2, radius))];
  };
};

/** Each blade is its turn from straight up in radians, its length and its half width. */
const LEAVES: readonly (readonly (readonly [number, number, number])[])[] = [
  [
    [0, 1.38, 0.27],
    [0.72, 1.15, 0.23],
    [1.55, 0.8, 0.17],
  ],
  [[0, 1.4, 0.46]],
  [
    [0, 1.38, 0.33],
    [0.8, 1.02, 0.27],
  ],
  [[0, 1.4, 0.27]],
];

/** A leaf with its tip up. The frames go through a maple's, a birch's, a plane's and a willow's. */
export const leaf: Picture = ({ index, pixel }) => {
  const blades = LEAVES[index % LEAVES.length].map(([turn, reach, width]) => ({
    sin: Math.sin(turn),
    cos: Math.cos(turn),
    reach,
    width,
  }));
  const bend = 0.3 * (chance(index, 0) - 0.5);
  return (x, y) => {
    const up = y + 0.46;
    const side = x - bend * (y * y - 0.3);
    const out = Math.abs(side);
    let inside = 0.022 - toLine(out, up, 0, -0.46, 0, 0);
    let vein = 0;
    for (const { sin, cos, reach, width } of blades) {
      const along = (out * sin + up * cos) / reach;
      if (along < 0 || along > 1) continue;
      const across = Math.abs(out * cos - up * sin);
      const rib = ((along - 0.7 * across + 1) * 6) % 1;
      const depth = width * Math.sin(Math.PI * along ** 0.75) * (0.88 + 0.14 * rib) - across;
      inside = Math.max(inside, depth);
      if (depth > 0) vein = Math.max(vein, ramp(0.03, 0.005, across), 0.45 * ramp(0.18, 0, rib));
    }
    return [
      (side < 0 ? 0.98 : 0.82) - 0.3 * vein - 0.14 * clamp(1 - 9 * inside),
      ramp(-pixel, pixel, inside),
    ];
  };
};
