import type { Layer } from "../format/generated/public.js";
import { blendTints, FIT, ROOM } from "./fit.js";
import type { ReadyEffect } from "./ready.js";

/** Seconds. Dots come and go, so that their number follows the box and `density`. */
const LIFE = 16;

function dots(): Layer {
  const presence = "smoothstep(0, 0.08, min(t, 1 - t))";
  const tinted = blendTints("smoothstep(-0.55, 0.55, 0.8 * x / viewWidth - 0.5 * y / viewHeight)");
  return {
    name: "dots",
    prewarm: LIFE,
    emit: { rate: `density * ${130 / LIFE} * (0.08 + ${ROOM})` },
    shape: { type: "view" },
    life: LIFE,
    attributes: { weight: "pow(random(), 3)" },
    speed: `pace * ${FIT} * (9 + 8 * random())`,
    size: {
      start: `sqrt(${FIT}) * (11 + 15 * weight)`,
      overLife: [
        [0, 0],
        [0.05, 1],
        [0.95, 1],
        [1, 0],
      ],
    },
    // The R2 sequence leaves no gaps and no clumps.
    onSpawn: [
      `x = (viewWidth + 30 * ${FIT}) * (fract(0.7549 * id + 0.03 * random()) - 0.5)`,
      `y = (viewHeight + 30 * ${FIT}) * (fract(0.5698 * id + 0.03 * random()) - 0.5)`,
      ...tinted,
    ],
    onUpdate: tinted,
    // Each swings about its birthplace, so the web stays even.
    behaviors: [{ type: "home", frequency: "pace * 0.06", damping: 0 }],
    sprite: { texture: "circle" },
    // A solid dot, and a pale disc around the larger ones.
    onPixel: [
      "a *= max(clamp((0.17 - length(u - 0.5, v - 0.5)) * size + 0.5, 0, 1), 0.17 * smoothstep(0.25, 0.5, weight))",
    ],
    links: {
      distance: `reach * 126 * ${FIT}`,
      alpha: `0.9 * ${presence}`,
      width: 1.15,
      pointerDistance: `reach * 190 * ${FIT}`,
      pointerAlpha: presence,
    },
  };
}

export const linkedDots: ReadyEffect = {
  name: "linkedDots",
  meta: {
    title: "Linked dots",
    description: "A drifting web of dots and fine lines, which reaches for the pointer.",
    camera: "2d",
  },
  params: {
    density: { value: 1, min: 0.2, max: 4 },
    pace: { value: 1, min: 0, max: 4 },
    reach: { value: 1, min: 0.3, max: 2 },
    tint: "#8455ff",
    tint2: "#00b3b0",
  },
  dimensions: 2,
  layers: [/* @__PURE__ */ dots()],
};
