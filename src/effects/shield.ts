import type { Layer } from "../format/generated/public.js";
import { burst, front, glint, hot, PIXELS, RADIUS, swell, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number): Layer[] {
  // A stereographic map crowds the cells toward the rim, as on a ball.
  const cells = `(5.4 / (1 + sqrt(max(1 - pow(${RADIUS} / 0.94, 2), 0))))`;
  const lines =
    "smoothstep(0.42, 0.49, min(max(r, 0.5 * r + 0.866 * g), max(0.5 - r, 1 - 0.5 * r - 0.866 * g)))";
  const sweep = `pow(0.5 + 0.5 * sin(3 * ${Y} - 3.5 * age), 8)`;
  const skin = `b * (0.25 + 0.5 * pow(${RADIUS}, 3) + 0.9 * ${sweep}) + 0.07 + 0.9 * pow(${RADIUS} / 0.94, 9)`;
  const rim = `1.1 * max(1 - abs(${RADIUS} - 0.94) / 0.035, 0)`;
  const belowEdge = `(3.2 * age - v - 0.13 * sqrt(max(1 - ${RADIUS} * ${RADIUS}, 0)))`;
  const rise = `clamp(30 * ${belowEdge}, 0, 1) * (1 + 6 * max(1 - 9 * abs(${belowEdge}), 0))`;
  return [
    {
      name: "bubble",
      worldBehaviors: false,
      color: "tint",
      sprite: { texture: "square" },
      render: { blend: "glow" },
      space: "local",
      emit: burst(1),
      shape: { position: { y: 1.05 * m } },
      life: "forever",
      size: 2.5 * m,
      onUpdate: [`size = ${2.5 * m} * (1 - 0.4 * exp(-9 * age) * cos(16 * age))`],
      // r and g hold the place in a cell, and b its outline, until the colour is set.
      onPixel: [
        `r = abs(mod(${X} * ${cells} + 0.25 * age, 1) - 0.5)`,
        `g = abs(mod(${Y} * ${cells}, 1.732) - 0.866)`,
        `b = ${lines}`,
        `a *= ((${skin}) * smoothstep(0.95, 0.93, ${RADIUS}) + ${rim}) * ${rise}`,
        "r = tint.r",
        "g = tint.g",
        "b = tint.b",
        ...hot("1"),
      ],
    },
    front(0.06, {
      name: "snap",
      space: "local",
      emit: burst(1, 0.24),
      shape: { position: { y: 1.05 * m } },
      life: 0.35,
      size: { start: 3.1 * m, overLife: swell(0.8) },
    }),
    glint({
      name: "glints",
      space: "local",
      emit: { rate: 7 },
      delay: 0.25,
      shape: { type: "sphere", radius: 1.17 * m, surface: true, position: { y: 1.05 * m } },
      life: 0.5,
      size: { start: [0.2 * m, 0.35 * m], overLife: [0, 1, 0.4, 0] },
    }),
  ];
}

export const shield: ReadyEffect = {
  name: "shield",
  meta: {
    title: "Shield",
    description: "A bubble of hexagons that snaps up round a person, and pulses until it is stopped.",
    camera: "3d",
    focus: { x: 0, y: 1.05, height: 3.3 },
    standing: true,
  },
  params: { tint: "#146cff" },
  layers: /* @__PURE__ */ layers(1),
};

export const shield2d: ReadyEffect = {
  name: "shield2d",
  meta: {
    title: "Shield in 2D",
    description: "A bubble of hexagons round a figure 90 pixels tall.",
    camera: "2d",
    standing: true,
  },
  dimensions: 2,
  params: { tint: "#146cff" },
  layers: /* @__PURE__ */ layers(PIXELS),
};
