import type { ReadyEffect } from "./ready.js";

/**
 * Three curtains, each a wave that doubles back on itself. `along` runs from −1 to 1.
 * `own` is the share of a particle's colour that is not the tint.
 */
const FOLDS = [
  "clock += ripple * dt",
  "r = mix(tint.r, red, own)",
  "g = mix(tint.g, green, own)",
  "b = mix(tint.b, blue, own)",
  "x = 10 * along + 1.45 * sin(8 * along + 2 * curtain + 0.3 * clock)",
  "y = 0.9 - 2 * curtain + (1.7 - 0.9 * curtain) * along + 0.75 * sin(5.5 * along + 2.6 * curtain - 0.2 * clock)",
  "z = -1.5 * curtain + cos(8 * along + 2 * curtain + 0.3 * clock)",
  "a = shine * intensity * (1 - pow(abs(along), 4)) * (1 - 0.22 * curtain) * (0.8 + 0.8 * noise(9 * along - 0.5 * clock, 3.3 * curtain))",
  // Where a fold is seen edge on, its rays pile up.
  "a *= 0.16 + 0.08 * abs(10 + 11.6 * cos(8 * along + 2 * curtain + 0.3 * clock))",
];

export const aurora: ReadyEffect = {
  name: "aurora",
  meta: {
    title: "Aurora",
    description: "Curtains of green and violet light that fold and ripple across a starry sky.",
    camera: "3d",
  },
  params: {
    intensity: { value: 1, min: 0, max: 2 },
    ripple: { value: 1, min: 0, max: 4 },
    tint: "#20ff88",
    stars: { value: 1, min: 0, max: 1 },
  },
  layers: [
    {
      name: "stars",
      space: "local",
      worldBehaviors: false,
      emit: { bursts: [{ count: 600 }] },
      life: "forever",
      shape: { type: "box", position: { z: -8 }, size: { x: 36, y: 18 } },
      size: "0.07 + 0.14 * pow(random(), 6)",
      color: ["#9db8ff", "#fff0dc"],
      attributes: { shine: [0.3, 1] },
      onUpdate: ["a = shine * stars"],
      render: { mode: "point", blend: "additive", brightness: 1.4 },
    },
    {
      name: "crown",
      space: "local",
      emit: { bursts: [{ count: 210 }] },
      life: "forever",
      attributes: {
        curtain: "id % 3",
        along: "(id + 3 * random()) / 105 - 1",
        shine: 0.12,
        clock: 0,
        own: 1,
        red: [0.44, 0.88],
        green: 0.19,
        blue: [0.7, 1],
      },
      size: [0.8, 1.4],
      sprite: { pivot: { y: -0.55 } },
      onUpdate: FOLDS,
      render: { blend: "additive", aspect: 4 },
    },
    {
      name: "rays",
      space: "local",
      emit: { bursts: [{ count: 720 }] },
      life: "forever",
      attributes: {
        curtain: "id % 3",
        along: "(id + 3 * random()) / 360 - 1",
        shine: 0.21,
        clock: 0,
        own: [0, 0.4],
        red: 0.12,
        green: 0.78,
        blue: 0.82,
      },
      size: [0.25, 0.6],
      rotation: 180,
      sprite: { texture: "spark", pivot: { y: 0.32 } },
      onUpdate: FOLDS,
      render: { blend: "additive", aspect: 8.5 },
    },
    {
      name: "hem",
      space: "local",
      emit: { bursts: [{ count: 300 }] },
      life: "forever",
      attributes: {
        curtain: "id % 3",
        along: "(id + 3 * random()) / 150 - 1",
        shine: 0.1,
        clock: 0,
        own: 0,
        red: 0,
        green: 0,
        blue: 0,
      },
      size: [0.9, 1.3],
      sprite: { pivot: { y: -0.22 } },
      onUpdate: FOLDS,
      render: { blend: "additive", aspect: 1.6 },
    },
  ],
};
