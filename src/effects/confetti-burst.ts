import type { Layer } from "../format/generated/public.js";
import { FIT, ROOM } from "./fit.js";
import { paper } from "./paper.js";
import type { ReadyEffect } from "./ready.js";

/** Per second. A piece travels its speed over this, so the fan is as wide and as high as the box. */
const DRAG = 4.5;

/** Pieces that are thrown up from below the middle, and sink. `count` is for 800 by 600. */
function thrown(count: number, layer: Layer): Layer {
  return {
    emit: { bursts: [{ count: `amount * max(${count} * ${ROOM}, ${count / 6})` }] },
    shape: { position: { y: "-0.22 * viewHeight" } },
    attributes: {
      heading: "2.9 * (fract(0.618 * id + 0.1 * random()) - 0.5)",
      pace: `${DRAG} * power * (0.15 + 0.85 * sqrt(random()))`,
      sinking: "(0.11 * viewHeight + 6) * (0.7 + 0.7 * random())",
    },
    velocity: { x: "0.49 * viewWidth * pace * sin(heading)", y: "0.76 * viewHeight * pace * cos(heading)" },
    life: [2.4, 3.8],
    color: { pick: ["tint", "tint2", "tint3", "tint4", "tint5"] },
    alpha: { overLife: [1, 1, 1, 1, 1, 0] },
    ...layer,
    behaviors: [
      { type: "wind", velocity: { y: "-sinking * (0.6 + 0.6 * age)" }, rate: DRAG },
      ...(layer.behaviors ?? []),
    ],
  };
}

function slips(name: string, count: number, texture: string, size: number, aspect: number): Layer {
  const layer = thrown(count, {
    name,
    size: `${size} * ${FIT} * (0.7 + 0.6 * random())`,
    sprite: { texture },
    render: { aspect },
    behaviors: [{ type: "turbulence", strength: `130 * ${FIT}`, frequency: 0.006 }],
    // A piece is shaded as it turns away.
    onPixel: ["r", "g", "b"].map((it) => `${it} *= 0.78 + 0.22 * facing`),
  });
  return paper("0.7", "1", layer);
}

function streamers(): Layer {
  const curl = (wave: string): string => `1150 * ${FIT} * ${wave}(15 * age + id)`;
  return thrown(16, {
    name: "streamers",
    size: `3.2 * ${FIT}`,
    // Unseen at first, while its trail is a straight spoke.
    alpha: {
      overLife: [
        [0.22, 0],
        [0.32, 1],
        [0.8, 1],
        [1, 0],
      ],
    },
    sprite: { texture: "circle" },
    trail: { duration: 0.62, segments: 28, width: [1, 1, 0.8, 0.2], alpha: 1, texture: "square" },
    behaviors: [{ type: "gravity", x: curl("sin"), y: `0.4 * ${curl("cos")}` }],
  });
}

export const confettiBurst: ReadyEffect = {
  name: "confettiBurst",
  meta: {
    title: "Confetti burst",
    description: "A pop of paper and curling streamers that fills its box, and flutters down.",
    camera: "2d",
    once: true,
  },
  params: {
    amount: { value: 1, min: 0.2, max: 4 },
    power: { value: 1, min: 0.3, max: 1.5 },
    tint: "#ff4d7d",
    tint2: "#ffbe2e",
    tint3: "#1fd1a5",
    tint4: "#3d9bff",
    tint5: "#9b6bff",
  },
  dimensions: 2,
  layers: [
    /* @__PURE__ */ streamers(),
    /* @__PURE__ */ slips("dots", 70, "circle", 9, 1),
    /* @__PURE__ */ slips("paper", 180, "square", 14, 0.55),
  ],
};
