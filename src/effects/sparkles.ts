import type { Layer } from "../format/generated/public.js";
import { FIT, ROOM } from "./fit.js";
import { RADIUS, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** A star with four points, a pale heart and a faint halo, which swells and shrinks once. */
function stars(layer: Layer, size: string): Layer {
  const star = `clamp((1 - pow(abs(${X}) * 1.2, 0.58) - pow(abs(${Y}), 0.58)) * size * 0.4 + 0.3, 0, 1)`;
  return {
    size: { start: size, overLife: [0, 0.55, 0.9, 1, 0.9, 0.6, 0.3, 0] },
    color: "id % 3 ? tint : tint2",
    rotation: [-14, 0],
    spin: "14 / life",
    sprite: { texture: "square" },
    onPixel: [
      `a *= max(${star}, 0.4 * pow(max(1 - ${RADIUS}, 0), 1.6))`,
      ...["r", "g", "b"].map(
        (it) => `${it} = mix(${it}, 1, smoothstep(8, 60, size) * smoothstep(0.34, 0, ${RADIUS}))`,
      ),
    ],
    ...layer,
  };
}

function layers(): Layer[] {
  const rate = (count: number): string => `density * pace * ${count} * (0.12 + ${ROOM})`;
  // The R2 sequence keeps each star away from the last few.
  const spot = (step: number, side: string): string =>
    `(${side} - 36 * ${FIT}) * (fract(${step} * id + 0.15 * random()) - 0.5)`;
  return [
    {
      name: "dust",
      prewarm: 4,
      emit: { rate: rate(44) },
      shape: { type: "view" },
      life: "(1.5 + 2 * random()) / pace",
      velocity: { y: `5 * ${FIT} * random()` },
      size: { start: `sqrt(${FIT}) * (2.2 + 2.8 * pow(random(), 2))`, overLife: [0.4, 1, 0.4] },
      color: "id % 3 ? tint : tint2",
      alpha: { overLife: [0, 1, 0.7, 0] },
      sprite: { texture: "circle" },
    },
    stars(
      {
        name: "stars",
        prewarm: 4,
        emit: { rate: rate(26) },
        shape: { position: { x: spot(0.7549, "viewWidth"), y: spot(0.5698, "viewHeight") } },
        life: "(1.4 + 1.2 * random()) / pace",
        velocity: { y: `4 * ${FIT}` },
      },
      `pow(${FIT}, 0.8) * (20 + 44 * pow(random(), 3))`,
    ),
    stars(
      {
        name: "wake",
        emit: { rate: "wake * 26 * hasPointer" },
        shape: { type: "circle", radius: `14 * ${FIT}`, position: { x: "pointerX", y: "pointerY" } },
        life: [0.5, 1],
        speed: `${FIT} * (20 + 70 * random())`,
        behaviors: [{ type: "wind", velocity: { y: -30 }, rate: 2 }],
      },
      `${FIT} * (16 + 22 * pow(random(), 2))`,
    ),
  ];
}

export const sparkles: ReadyEffect = {
  name: "sparkles",
  meta: {
    title: "Sparkles",
    description: "Stars that twinkle all over the box, and spill from the pointer.",
    camera: "2d",
  },
  params: {
    density: { value: 1, min: 0, max: 4 },
    pace: { value: 1, min: 0.3, max: 3 },
    wake: { value: 1, min: 0, max: 3 },
    tint: "#ffab19",
    tint2: "#b27bff",
  },
  dimensions: 2,
  layers: /* @__PURE__ */ layers(),
};
