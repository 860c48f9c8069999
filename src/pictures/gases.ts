import { CLEAR, length, smoothstep, type ImageFormula } from "./formula.js";
import { billows, hash, clouds, waves } from "./noise.js";

/** A puff whose lobes are lit from above. Each frame is another puff. */
export const smoke: ImageFormula = ({ index }) => {
  const [lobes, wisps] = [billows(), clouds()];
  const [left, top] = [hash(index, 1), hash(index, 2)];
  return (x, y) => {
    const radius = length(x, y);
    if (radius > 1) return CLEAR;
    const fray = wisps(top + 0.5 * x, left + 0.5 * y);
    const u = left + 0.36 * x + 0.015 * fray;
    const v = top + 0.36 * y - 0.015 * fray;
    const height = lobes(u, v);
    const slope = lobes(u + 0.008, v - 0.02) - lobes(u - 0.008, v + 0.02);
    const body = 1 - radius + 0.17 * height + 0.07 * fray;
    return [
      0.7 + 0.2 * slope + 0.18 * height + 0.3 * y,
      smoothstep(0.1, 0.62, body) * smoothstep(1, 0.85, radius) * (0.9 + 0.12 * height),
    ];
  };
};

/** A level band of vapour that three eddies have wound into curls. Each frame is another. */
export const wisp: ImageFormula = ({ index }) => {
  const strands = clouds();
  const shift = hash(index, 3);
  const eddies = [-0.42, 0, 0.42].map((across, eddy) => ({
    x: across + 0.2 * hash(index, 4 + eddy) - 0.1,
    y: 0.5 * hash(index, 7 + eddy) - 0.25,
    angle: ((index + eddy) % 2 ? 1 : -1) * (0.9 + 1.6 * hash(index, 10 + eddy)),
  }));
  return (x, y) => {
    const radius = length(x, y);
    if (radius > 1) return CLEAR;
    let [u, v] = [x, y];
    for (const eddy of eddies) {
      const [dx, dy] = [u - eddy.x, v - eddy.y];
      const angle = eddy.angle * Math.exp(-9 * (dx * dx + dy * dy));
      const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
      u = eddy.x + dx * cos - dy * sin;
      v = eddy.y + dx * sin + dy * cos;
    }
    const strand = strands(shift + 0.22 * u, shift + 0.6 * v) + 0.5 * strands(0.6 * x - shift, 0.6 * y);
    const band = smoothstep(0.55, 0, Math.abs(v + 0.12 * strands(shift + 0.3 * x, 0.3 * y)));
    return [0.92 + 0.12 * strand, band * (0.6 + 0.45 * strand) * smoothstep(1, 0.4, radius)];
  };
};

/** A flame that parts into tongues. The frames are a loop in which they climb, curl and break off. */
export const flame: ImageFormula = ({ phase }) => {
  const [swirl, wisps] = [waves(), clouds()];
  return (x, y) => {
    const up = (y + 1) / 2;
    const bent = x + (0.05 + 0.5 * up) * swirl(0.1 * x + 0.3, 0.45 * up - phase);
    // Warping what is already warped turns a sway into a curl.
    const rise = up + 0.16 * up * swirl(0.3 * bent + 0.13, 0.5 * up - phase + 0.2);
    const across = bent + 0.2 * up * swirl(0.3 * bent + 0.55, 0.8 * rise - phase);
    const room = 1 - (across / (0.84 - 0.3 * up)) ** 2 - 0.8 * up;
    if (room < -0.5) return CLEAR;
    // The sine is 0 along winding lines, and what lies near each narrows to a point.
    const gap = Math.abs(Math.sin(5.5 * across + 2.4 * swirl(0.2 * x + 0.71, 0.3 * rise - phase + 0.4)));
    const pinch = wisps(0.3 * across, 0.55 * rise - phase);
    const heat = room - 0.15 * up + (0.15 + 0.8 * up) * pinch - (0.06 + 0.72 * up) * gap;
    if (heat < 0) return CLEAR;
    // Gas burns where it meets the air, so a tongue has a bright, crisp skin.
    const glow = smoothstep(0, 0.12, heat) * (0.4 + 0.1 * smoothstep(0.35, 0.1, heat) + 0.8 * heat * heat);
    const foot = smoothstep(0, 0.22, up - 0.25 * x * x);
    return [1, glow * foot * smoothstep(1, 0.85, up) * smoothstep(1, 0.85, Math.abs(x))];
  };
};

/** Burning gas in colour, since no tint of a grey image gives its hues. Over the frames it cools to soot. */
export const fireball: ImageFormula = ({ phase }) => {
  const [lobes, wisps] = [billows(), clouds()];
  // The lobes roll outward as it cools.
  const zoom = 0.4 - 0.13 * phase;
  return (x, y) => {
    const radius = length(x, y);
    if (radius > 1) return CLEAR;
    const fray = wisps(0.55 * x, 0.55 * y - 0.12 * phase);
    const u = 0.31 + zoom * x + 0.02 * fray;
    const v = 0.62 + zoom * y - 0.02 * fray;
    const height = lobes(u, v);
    const grain = wisps(2.6 * u + 0.04 * fray, 2.6 * v);
    const slope = lobes(u, v - 0.02) - lobes(u, v + 0.02);
    // Soot forms on the crests and at the rim first, and the creases between glow on.
    const heat =
      Math.max(
        1.36 -
          1.55 * phase -
          0.85 * radius * radius -
          0.26 * height -
          0.13 * slope +
          0.12 * fray +
          0.1 * grain,
        0,
      ) * smoothstep(1, 0.7, phase);
    const soot = 0.09 + 0.06 * slope + 0.04 * height + 0.015 * grain;
    const body = 1 - radius + 0.16 * height + 0.08 * fray + 0.04 * grain;
    return [
      soot + 1.25 * heat ** 1.5,
      smoothstep(0.1, 0.22 + 0.36 * phase, body) * smoothstep(1, 0.88, radius),
      soot + 0.57 * heat ** 2.2 - 0.06 * heat,
      soot + 0.24 * heat ** 4 - 0.1 * heat,
    ];
  };
};
