import type { Layer } from "../format/generated/public.js";
import { blendTints } from "./fit.js";
import type { ReadyEffect } from "./ready.js";

/** About the width of a short word that fills the box. A longer text has less ink, and so is more solid. */
const WIDTH = "min(0.88 * viewWidth, 1.9 * viewHeight)";

function letters(): Layer {
  const count = `density * (1500 + 14 * ${WIDTH})`;
  // A formula of the time, or of its own result, would keep it from resting.
  const look = [
    `size = (0.35 + grain * ${WIDTH}) * (1 - 0.4 * smoothstep(0, 0.4 * ${WIDTH}, speed))`,
    ...blendTints(`smoothstep(-0.5, 0.5, (x - birthX - 0.4 * (y - birthY)) / ${WIDTH} + 0.24 * (mass - 1))`),
  ];
  return {
    name: "letters",
    // It opens at the widest of a throw, and gathers.
    prewarm: 0.2,
    emit: { bursts: [{ count }] },
    shape: {
      type: "text",
      text: "Hello",
      font: "800 100px system-ui, sans-serif",
      size: "0.88 * viewWidth",
      maxHeight: "0.6 * viewHeight",
    },
    life: "forever",
    attributes: { mass: [0.6, 1.4], grain: `(0.33 + 0.18 * random()) / sqrt(${count})` },
    spread: 180,
    speed: `2.4 * ${WIDTH} * random()`,
    sprite: { texture: "circle" },
    render: { mode: "point" },
    onSpawn: look,
    onUpdate: look,
    behaviors: [
      { type: "home", frequency: "0.85 / sqrt(mass)", damping: 0.6 },
      {
        type: "pointer",
        strength: `-scatter * (900 + 7 * ${WIDTH}) * (0.25 + 1.5 * fract(37 * mass))`,
        radius: `sqrt(scatter) * (22 + 0.13 * ${WIDTH})`,
      },
    ],
  };
}

export const headline: ReadyEffect = {
  name: "headline",
  meta: {
    title: "Headline",
    description: "A word of fine grains that scatter from the pointer, and find their way back.",
    camera: "2d",
  },
  params: {
    density: { value: 1, min: 0.2, max: 3 },
    scatter: { value: 1, min: 0.2, max: 3 },
    tint: "#7c5cff",
    tint2: "#ff5c8a",
  },
  dimensions: 2,
  layers: [/* @__PURE__ */ letters()],
};
