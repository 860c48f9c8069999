import { clamp, length, smoothstep, type ImageFormula } from "./formula.js";

/** A wave front: crisp outside, and fading inward. */
export const ring: ImageFormula = () => (x, y) => {
  const radius = length(x, y);
  return [1, smoothstep(0.98, 0.9, radius) * clamp(radius / 0.9) ** 11];
};

/** A hot head near the top, and a tail that thins away below it. */
export const spark: ImageFormula = () => (x, y) => {
  const along = y > 0.55 ? smoothstep(1, 0.55, y) : (y + 1) / 1.55;
  const across = x / (0.25 + 0.7 * along);
  return [1, 1.15 * along * Math.max(1 - across * across, 0) ** 3];
};

/** A glint: a core, a halo, four long rays and four short ones. */
export const star: ImageFormula = () => {
  const ray = (along: number, across: number, reach: number): number =>
    clamp(1 - Math.abs(along) / reach) ** 1.5 * Math.exp(-Math.abs(across) * (22 + 50 * Math.abs(along)));
  return (x, y) => {
    const radius = length(x, y);
    const [u, v] = [(x + y) * Math.SQRT1_2, (x - y) * Math.SQRT1_2];
    const rays = ray(x, y, 0.98) + ray(y, x, 0.98) + 0.5 * (ray(u, v, 0.5) + ray(v, u, 0.5));
    return [1, rays + 1.3 * Math.exp(-8 * radius) * smoothstep(1, 0.4, radius)];
  };
};

/** A clear film with a bright rim, a highlight at the upper left and its reflection opposite. */
export const bubble: ImageFormula =
  ({ pixel }) =>
  (x, y) => {
    const radius = length(x, y) / 0.94;
    const highlight = smoothstep(0.2, 0.08, length(0.7 * (x + y), 1.2 * (y - x - 0.86)));
    const reflection = smoothstep(0.1, 0, Math.abs(radius - 0.78)) * smoothstep(0.7, 1.1, x - y);
    const film = 0.05 + 0.75 * radius ** 9;
    return [1, (film + 0.9 * highlight + 0.45 * reflection) * smoothstep(1 + pixel, 1 - pixel, radius)];
  };
