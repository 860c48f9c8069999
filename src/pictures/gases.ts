import { CLEAR, clamp, length, ramp, type Picture } from "./ink.js";
import { billows, chance, clouds } from "./noise.js";

/** A puff whose lobes are lit from above. Each frame is another puff. */
export const smoke: Picture = ({ index }) => {
  const [lobes, wisps] = [billows(), clouds()];
  const [left, top] = [chance(index, 1), chance(index, 2)];
  return (x, y) => {
    const radius = length(x, y);
    if (radius > 1) return CLEAR;
    const wisp = wisps(top + 0.5 * x, left + 0.5 * y);
    const u = left + 0.36 * x + 0.015 * wisp;
    const v = top + 0.36 * y - 0.015 * wisp;
    const height = lobes(u, v);
    const slope = lobes(u + 0.008, v - 0.02) - lobes(u - 0.008, v + 0.02);
    const body = 1 - radius + 0.17 * height + 0.07 * wisp;
    return [
      0.7 + 0.17 * slope + 0.17 * height + 0.2 * y,
      ramp(0.1, 0.62, body) * ramp(1, 0.85, radius) * (0.9 + 0.12 * height),
    ];
  };
};

/** A flame that parts into tongues. The frames are a loop in which the tongues climb. */
export const flame: Picture = ({ phase }) => {
  const swirl = clouds();
  return (x, y) => {
    const up = (y + 1) / 2;
    const sway = swirl(0.13 * x + 0.3, 0.42 * up - phase);
    const across = x + (0.06 + 0.34 * up) * sway;
    const tongues = swirl(0.42 * across + 0.71, 0.36 * up - phase + 0.4);
    const width = 0.78 - 0.42 * up;
    const heat = 1 - (across / width) ** 2 - 1.05 * up + (0.14 + 0.8 * up) * tongues;
    if (heat < 0) return CLEAR;
    // Gas burns where it meets the air, so a tongue has a bright, crisp skin.
    const skin = ramp(0, 0.09, heat) * (0.42 + 0.2 * ramp(0.3, 0.08, heat) + 0.65 * clamp(heat) ** 2);
    const foot = ramp(0, 0.3, up - 0.22 * x * x);
    return [1, skin * foot * ramp(1, 0.8, up) * ramp(1, 0.85, Math.abs(x))];
  };
};
