import { CLEAR, length, ramp, type Picture } from "./ink.js";
import { billows, chance, clouds, waves } from "./noise.js";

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
      0.7 + 0.2 * slope + 0.18 * height + 0.3 * y,
      ramp(0.1, 0.62, body) * ramp(1, 0.85, radius) * (0.9 + 0.12 * height),
    ];
  };
};

/** A flame that parts into tongues. The frames are a loop in which the tongues climb. */
export const flame: Picture = ({ phase }) => {
  const [swirl, wisps] = [waves(), clouds()];
  return (x, y) => {
    const up = (y + 1) / 2;
    const across = x + (0.05 + 0.3 * up) * swirl(0.12 * x + 0.3, 0.5 * up - phase);
    const room = 1 - (across / (0.82 - 0.42 * up)) ** 2 - 0.85 * up;
    if (room < -0.5) return CLEAR;
    // The sine is 0 along winding lines, and what lies near each narrows to a point.
    const gap = Math.abs(Math.sin(7.5 * across + 2.2 * swirl(0.2 * x + 0.71, 0.3 * up - phase + 0.4)));
    const wisp = wisps(0.36 * across, 0.42 * up - phase);
    const heat = room - 0.2 * up + (0.15 + 0.55 * up) * wisp - (0.04 + 0.62 * up) * gap;
    if (heat < 0) return CLEAR;
    // Gas burns where it meets the air, so a tongue has a bright, crisp skin.
    const glow = ramp(0, 0.1, heat) * (0.4 + 0.12 * ramp(0.35, 0.1, heat) + 0.8 * heat * heat);
    const foot = ramp(0, 0.22, up - 0.25 * x * x);
    return [1, glow * foot * ramp(1, 0.85, up) * ramp(1, 0.85, Math.abs(x))];
  };
};

/** Burning gas in colour, for it is the one thing that no tint of a grey gives. Over the frames it cools to soot. */
export const fireball: Picture = ({ phase }) => {
  const [lobes, wisps] = [billows(), clouds()];
  // The lobes roll outward as it cools.
  const zoom = 0.4 - 0.13 * phase;
  return (x, y) => {
    const radius = length(x, y);
    if (radius > 1) return CLEAR;
    const wisp = wisps(0.55 * x, 0.55 * y - 0.12 * phase);
    const u = 0.31 + zoom * x + 0.02 * wisp;
    const v = 0.62 + zoom * y - 0.02 * wisp;
    const height = lobes(u, v);
    const grain = wisps(2.6 * u + 0.04 * wisp, 2.6 * v);
    const slope = lobes(u, v - 0.02) - lobes(u, v + 0.02);
    // Soot forms on the crests and at the rim first, and the creases between glow on.
    const heat =
      Math.max(
        1.36 -
          1.55 * phase -
          0.85 * radius * radius -
          0.26 * height -
          0.13 * slope +
          0.12 * wisp +
          0.1 * grain,
        0,
      ) * ramp(1, 0.7, phase);
    const soot = 0.09 + 0.06 * slope + 0.04 * height + 0.015 * grain;
    const body = 1 - radius + 0.16 * height + 0.08 * wisp + 0.04 * grain;
    return [
      soot + 1.25 * heat ** 1.5,
      ramp(0.1, 0.22 + 0.36 * phase, body) * ramp(1, 0.88, radius),
      soot + 0.57 * heat ** 2.2 - 0.06 * heat,
      soot + 0.24 * heat ** 4 - 0.1 * heat,
    ];
  };
};
