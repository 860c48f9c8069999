import type { Layer } from "../format/generated/public.js";
import { FIT, ROOM } from "./fit.js";
import type { ReadyEffect } from "./ready.js";

/** Pixels a second. */
const RISE = "pace * (11 + 0.07 * viewHeight)";

function emoji(): Layer {
  return {
    name: "emoji",
    prewarm: 18,
    emit: { rate: `density * 24 * (0.15 + ${ROOM}) * ${RISE} / viewHeight` },
    attributes: {
      near: "fract(0.4142 * id)",
      width: `bulk * ${FIT} * (34 + 44 * near * near)`,
      rise: `${RISE} * (0.85 + 0.3 * near)`,
      phase: [0, 6.283],
    },
    // Steps of the golden ratio keep each away from the last few.
    shape: {
      position: {
        x: "(viewWidth - width) * (fract(0.618 * id + 0.11 * random()) - 0.5)",
        y: "-(viewHeight + width) / 2",
      },
    },
    life: "(viewHeight + width / 4) / rise",
    velocity: { y: "rise" },
    size: {
      start: "width",
      overLife: [
        [0, 0.5],
        [0.16, 1],
        [0.86, 1],
        [0.92, 0.85],
        [0.97, 0.45],
        [1, 0],
      ],
    },
    color: "tint",
    offset: { x: "0.22 * width * sin(phase + 1.1 * pace * age)" },
    onUpdate: ["rotation = -13 * cos(phase + 1.1 * pace * age)"],
    sprite: { texture: "❤️🎉😍⭐👍🎈", columns: 3, rows: 2, fps: 0, startFrame: "id" },
    behaviors: [
      { type: "wind", velocity: { y: "rise" }, rate: 2 },
      { type: "pointer", strength: `-700 * ${FIT}`, radius: `120 * ${FIT}` },
    ],
  };
}

export const floatingEmoji: ReadyEffect = {
  name: "floatingEmoji",
  meta: {
    title: "Floating emoji",
    description: "Emoji that sway up through the box like balloons, and make way for the pointer.",
    camera: "2d",
  },
  params: {
    density: { value: 1, min: 0, max: 4 },
    pace: { value: 1, min: 0.5, max: 3 },
    bulk: { value: 1, min: 0.4, max: 2.5 },
    tint: "#ffffff",
  },
  dimensions: 2,
  layers: [/* @__PURE__ */ emoji()],
};
