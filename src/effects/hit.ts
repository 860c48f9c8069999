import type { Layer } from "../format/generated/public.js";
import { burst, glint, needles, PIXELS, RADIUS, shining, swell, TURN, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number): Layer[] {
  const spike = `pow(abs(2 * fract(9 * ${TURN}) - 1), 2.4)`;
  const reach = `(0.65 + 0.35 * sin(8 * pi / 9 * floor(9 * ${TURN} + 0.5)))`;
  const outline = `(0.27 + 0.73 * ${spike} * ${reach})`;
  return [
    shining(
      `smoothstep(1, 0.95, ${RADIUS}) * pow(${RADIUS}, 4 + 24 * t) * (1 + 0.9 * noise(3 * ${X}, 3 * ${Y}, 9 * random()))`,
      {
        name: "ring",
        emit: burst(1, 0.02),
        life: 0.26,
        size: { start: 1.45 * m, overLife: swell(0.35) },
        alpha: { overLife: [1, 0.7, 0] },
      },
    ),
    // The star is eaten from its middle, which leaves its points flying.
    shining(`min(5.5 * (1 - ${RADIUS} / ${outline}), 9 * (${RADIUS} + 0.35 - 1.1 * t)) * (1 - 0.4 * t)`, {
      name: "flash",
      emit: burst(1),
      life: 0.2,
      size: { start: 1.5 * m, overLife: swell(0.45) },
      rotation: [0, 360],
    }),
    needles(0.11, {
      name: "needles",
      emit: burst(12),
      shape: { type: "sphere", radius: 0.15 * m, surface: true },
      life: [0.2, 0.36],
      speed: [5 * m, 9 * m],
      size: { start: [0.04 * m, 0.07 * m], overLife: [1, 0.8, 0] },
      behaviors: [{ type: "drag", rate: 8 }],
    }),
    glint({
      name: "embers",
      emit: burst(10, 0.03),
      life: [0.35, 0.65],
      speed: [1.5 * m, 4.5 * m],
      size: { start: [0.1 * m, 0.18 * m], overLife: [0.6, 1, 0.7, 0] },
      behaviors: [
        { type: "drag", rate: 5 },
        { type: "gravity", y: -3 * m },
      ],
    }),
  ];
}

export const hit: ReadyEffect = {
  name: "hit",
  meta: {
    title: "Hit",
    description: "A blow that lands: a jagged flash, a ring and needles of light.",
    camera: "3d",
    focus: { x: 0, y: 0, height: 2.1 },
    once: true,
  },
  params: { tint: "#ff6a14" },
  layers: /* @__PURE__ */ layers(1),
};

export const hit2d: ReadyEffect = {
  name: "hit2d",
  meta: {
    title: "Hit in 2D",
    description: "A jagged flash, a ring and needles of light, 75 pixels wide.",
    camera: "2d",
    once: true,
  },
  dimensions: 2,
  params: { tint: "#ff6a14" },
  layers: /* @__PURE__ */ layers(PIXELS),
};
