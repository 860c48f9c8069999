import type { Layer } from "../format/generated/public.js";
import { burst, glint, PIXELS, RADIUS, shining, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number, isFlat: boolean): Layer[] {
  // The distance from two crossed strokes, which gives a cross round ends and a halo.
  const cross = `min(length(max(abs(${X}) - 0.42, 0), ${Y}), length(${X}, max(abs(${Y}) - 0.42, 0)))`;
  const shafts = "noise(9 * u, 1.2 * v - 1.8 * age)";
  const column = `pow(1 - v, 0.8) * min(14 * (v - 0.05 * ${X} * ${X}), 1) * (1 - pow(abs(${X}), 8))`;
  return [
    shining(
      `1.8 * max(1 - abs(${RADIUS} - 0.9) / 0.07, 0) + 0.5 * pow(${RADIUS}, 3) * step(${RADIUS}, 0.9)`,
      {
        name: "circle",
        space: "local",
        emit: burst(1),
        shape: { position: { y: 0.02 * m } },
        life: 1.5,
        size: {
          start: 1.6 * m,
          overLife: [
            [0, 0.2],
            [0.08, 0.9],
            [0.16, 1],
            [1, 1.05],
          ],
        },
        alpha: { overLife: [1, 1, 0.7, 0] },
        render: isFlat ? { aspect: 0.3 } : { mode: "flat", axis: { y: 1 } },
      },
    ),
    // Painted in a deep shade between its bright shafts, since light alone is lost against the sky.
    {
      name: "aura",
      worldBehaviors: false,
      space: "local",
      emit: burst(1, 0.08),
      life: 1.3,
      size: 1.4 * m,
      color: "tint",
      alpha: { overLife: [0, 1, 1, 0.9, 0.5, 0] },
      sprite: { texture: "square", pivot: { y: -0.47 } },
      onPixel: [
        // The noise is kept in r, so that it is worked out once.
        `r = ${shafts}`,
        `a *= clamp(${column}, 0, 1) * clamp(0.5 + 0.8 * ${X} * ${X} + 1.1 * r, 0, 1)`,
        ...["b", "g", "r"].map(
          (it) => `${it} = tint.${it} * (0.95 + 0.3 * r) + 1.3 * max(r - 0.2, 0) * (1 - v)`,
        ),
      ],
      render: { aspect: 1.7, axis: { y: 1 } },
    },
    glint({
      name: "ribbons",
      space: "local",
      emit: burst(2, 0.08),
      life: 1.05,
      size: { start: 0.32 * m, overLife: [0.4, 1, 1, 1, 0] },
      onUpdate: [
        `x = ${m} * (0.65 - 0.25 * t) * cos(pi * id + 10 * t)`,
        `y = ${2.1 * m} * t`,
        ...(isFlat ? [] : ["z = (0.65 - 0.25 * t) * sin(pi * id + 10 * t)"]),
      ],
      trail: { duration: 0.4, segments: 24, width: [0.45, 0], alpha: [1, 1, 0] },
    }),
    shining(
      `2 * smoothstep(0.24, 0.02, ${cross}) + 0.9 * pow(max(1 - ${cross} / 0.55, 0), 2) + 0.5 * max(1 - 3 * ${RADIUS}, 0)`,
      {
        name: "crosses",
        space: "local",
        emit: { rate: 13 },
        delay: 0.15,
        duration: 0.85,
        shape: {
          position: {
            x: `${0.6 * m} * cos(2.4 * id)`,
            y: [0.3 * m, 1.3 * m],
            z: `${0.6 * m} * sin(2.4 * id)`,
          },
        },
        life: [0.7, 0.9],
        velocity: { y: [0.8 * m, 1.3 * m] },
        size: { start: [0.22 * m, 0.55 * m], overLife: [0, 1.1, 0.85, 1, 0.65, 0] },
        rotation: [-14, 14],
        spin: [-25, 25],
      },
    ),
    glint({
      name: "motes",
      space: "local",
      emit: { rate: 26 },
      duration: 1,
      shape: { type: "cone", angle: 0, radius: 0.65 * m },
      life: [0.6, 1],
      speed: [1 * m, 2.4 * m],
      size: { start: [0.07 * m, 0.15 * m], overLife: [0, 1, 0.8, 0] },
    }),
  ];
}

export const heal: ReadyEffect = {
  name: "heal",
  meta: {
    title: "Heal",
    description: "Crosses and ribbons of light wind up round a person, from a circle at their feet.",
    camera: "3d",
    focus: { x: 0, y: 1.1, height: 3.2 },
    once: true,
    standing: true,
  },
  params: { tint: "#10c848" },
  layers: /* @__PURE__ */ layers(1, false),
};

export const heal2d: ReadyEffect = {
  name: "heal2d",
  meta: {
    title: "Heal in 2D",
    description: "Crosses and ribbons of light wind up round a figure 90 pixels tall.",
    camera: "2d",
    once: true,
    standing: true,
  },
  dimensions: 2,
  params: { tint: "#10c848" },
  layers: /* @__PURE__ */ layers(PIXELS, true),
};
