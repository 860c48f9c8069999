import { clamp, length, smoothstep, distanceToSegment, TAU, type ImageFormula } from "./formula.js";

/** A bird from above, head up. The frames are one wing beat, from wings spread. */
export const bird: ImageFormula = ({ phase, pixel }) => {
  const span = 0.72 + 0.24 * Math.cos(TAU * phase);
  // The hands reach forward on the way down, and are swept back on the way up.
  const sweep = 0.42 - 0.26 * Math.cos(TAU * phase) - 0.26 * Math.sin(TAU * phase);
  return (x, y) => {
    const out = Math.abs(x);
    const along = out / span;
    const front = 0.2 + 0.32 * Math.min(along, 0.42) - sweep * (Math.max(along - 0.35, 0) / 0.65) ** 1.7;
    const feathers = 1 - 0.1 * along * ((along * 11) % 1);
    const chord = (0.34 + 0.12 * along) * clamp(1 - along ** 3) ** 0.7 * feathers;
    const wing = Math.min(front - y, y - front + chord, span - out);
    const body = 0.1 * (1 - length(x / 0.1, (y - 0.05) / 0.42));
    const head = Math.max(0.068 - length(x, y - 0.43), Math.min(0.3 * (0.62 - y) - out, y - 0.4));
    const tail = Math.min(0.02 - 0.24 * (y + 0.08) - out, 0.6 - length(x, y), -y);
    const inside = Math.max(wing, body, head, tail);
    const grey =
      body > 0 || head > 0 ? 1 : 0.92 - 0.4 * smoothstep(0.68, 0.9, along) - 0.3 * clamp(front - y);
    return [grey, smoothstep(-pixel, pixel, inside)];
  };
};

/** A fish, head up. The frames are one beat of its tail. */
export const fish: ImageFormula =
  ({ phase, pixel }) =>
  (x, y) => {
    // 0 at the nose, and 1 where the tail fin begins.
    const along = (0.92 - y) / 1.38;
    const side = x - (0.015 + 0.1 * along * along) * Math.sin(3.6 * along - TAU * phase);
    const out = Math.abs(side);
    const girth = 0.235 * Math.sin(Math.PI * clamp(along) ** 0.72) ** 0.85 + 0.035 * clamp(along);
    const body = Math.min(girth - out, along, 1.05 - along);
    const tail = Math.min(0.85 * (along - 0.93) - out, 1.16 + 0.55 * out - along, 1.33 - along);
    const fins = Math.min(0.16 + 1.1 * (along - 0.28) - out, 0.4 + 0.25 * out - along, along - 0.28);
    const eye = smoothstep(0.04, 0.02, length(out - 0.085, y - 0.73));
    const solid = smoothstep(-pixel, pixel, body);
    return [
      (1 - 0.4 * solid * clamp(out / (girth + 0.01)) ** 2) * (1 - 0.85 * eye),
      Math.max(solid, 0.7 * smoothstep(-pixel, pixel, Math.max(tail, fins))),
    ];
  };

/** Each leg is its knee and its foot. */
const LEGS = [
  [0.3, 0.52, 0.42, 0.86],
  [0.42, 0.16, 0.8, -0.36],
  [0.32, -0.3, 0.46, -0.92],
];

/** A gnat from above, head up. The frames are one wing beat. */
export const insect: ImageFormula = ({ phase, pixel }) => {
  const sweep = 0.6 + 0.3 * Math.cos(TAU * phase);
  const [sin, cos] = [Math.sin(sweep), Math.cos(sweep)];
  return (x, y) => {
    const out = Math.abs(x);
    const distance = Math.min(
      distanceToSegment(out, y, 0, 0.1, 0, -0.62) - 0.065,
      length(out, 0.8 * (y - 0.22)) - 0.12,
      length(out, y - 0.44) - 0.08,
      distanceToSegment(out, y, 0, 0.4, 0, 0.85) - 0.018,
    );
    let limb = 1;
    for (const leg of LEGS) {
      const thigh = distanceToSegment(out, y, 0, 0.2, leg[0], leg[1]);
      limb = Math.min(limb, thigh - 0.016, distanceToSegment(out, y, leg[0], leg[1], leg[2], leg[3]) - 0.012);
    }
    const along = out * cos - (y - 0.22) * sin;
    const across = out * sin + (y - 0.22) * cos;
    const wing = smoothstep(1, 0.75, length((along - 0.5) / 0.46, across / 0.14));
    const solid = smoothstep(pixel, -pixel, distance);
    const stripes = y < 0.05 ? 0.12 * Math.sin(40 * y) : 0;
    return [1 - (0.2 + stripes) * solid, Math.max(solid, 0.45 * wing, 0.6 * smoothstep(pixel, -pixel, limb))];
  };
};
