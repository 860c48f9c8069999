import { CLEAR, clamp, length, smoothstep, distanceToSegment, TAU, type ImageFormula } from "./formula.js";
import { hash } from "./noise.js";

/** A crystal with six branched arms. Each frame is another crystal. */
export const snowflake: ImageFormula = ({ index, pixel }) => {
  const plate = 0.12 + 0.16 * hash(index, 0);
  const branches = [0.3, 0.5, 0.7].map((position, number) => {
    const from = position + 0.08 * (hash(index, number + 1) - 0.5);
    return { from, reach: Math.min(0.75 * from, 1 - from) * (0.5 + 0.45 * hash(index, number + 4)) };
  });
  return (x, y) => {
    const radius = length(x, y);
    if (radius > 1) return CLEAR;
    // Folded into one twelfth, with the arm along +u.
    const angle = Math.abs(((Math.atan2(x, y) + TAU + TAU / 12) % (TAU / 6)) - TAU / 12);
    const u = radius * Math.cos(angle);
    const v = radius * Math.sin(angle);
    let distance = distanceToSegment(u, v, 0, 0, 0.9, 0) - 0.012;
    for (const { from, reach } of branches) {
      distance = Math.min(distance, distanceToSegment(u, v, from, 0, from + 0.5 * reach, 0.866 * reach));
    }
    const hexagon = 0.866 * u + 0.5 * v - plate;
    const lines = smoothstep(pixel, -pixel, Math.min(distance, Math.abs(hexagon)) - 0.028);
    return [1, Math.max(lines, hexagon < 0 ? 0.5 : 0.2 * smoothstep(1, 0.2, radius))];
  };
};

/** Each blade is its angle from straight up in radians, its length and its half width. */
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
export const leaf: ImageFormula = ({ index, pixel }) => {
  const blades = LEAVES[index % LEAVES.length].map(([angle, reach, width]) => ({
    sin: Math.sin(angle),
    cos: Math.cos(angle),
    reach,
    width,
  }));
  const bend = 0.3 * (hash(index, 0) - 0.5);
  return (x, y) => {
    const up = y + 0.46;
    const side = x - bend * (y * y - 0.3);
    const out = Math.abs(side);
    let inside = 0.022 - distanceToSegment(out, up, 0, -0.46, 0, 0);
    let vein = 0;
    for (const { sin, cos, reach, width } of blades) {
      const along = (out * sin + up * cos) / reach;
      if (along < 0 || along > 1) continue;
      const across = Math.abs(out * cos - up * sin);
      const rib = ((along - 0.7 * across + 1) * 6) % 1;
      const depth = width * Math.sin(Math.PI * along ** 0.75) * (0.88 + 0.14 * rib) - across;
      inside = Math.max(inside, depth);
      if (depth > 0) vein = Math.max(vein, smoothstep(0.03, 0.005, across), 0.45 * smoothstep(0.18, 0, rib));
    }
    return [
      (side < 0 ? 0.98 : 0.82) - 0.3 * vein - 0.14 * clamp(1 - 9 * inside),
      smoothstep(-pixel, pixel, inside),
    ];
  };
};
