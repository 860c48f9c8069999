import type { ReadyEffect } from "./ready.js";

/** Inner stars circle faster. */
const ORBIT = [
  "clock += whirl * dt",
  "angle = phase + 0.3 * clock / (0.7 + radius)",
  "x = reach * radius * sqrt(1 - height * height) * cos(angle)",
  "y = reach * radius * height",
  "z = reach * radius * sqrt(1 - height * height) * sin(angle)",
];

export const starCluster: ReadyEffect = {
  name: "starCluster",
  meta: {
    title: "Star cluster",
    description: "A ball of stars that circle its bright heart, with twinkling giants and wisps of gas.",
    camera: "3d",
  },
  params: { reach: { value: 1, min: 0.4, max: 1.6 }, whirl: { value: 1, min: -5, max: 5 }, tint: "#3868ff" },
  layers: [
    {
      name: "gas",
      space: "local",
      prewarm: 6,
      emit: { rate: 7 },
      life: 6,
      attributes: { radius: "1 + 3 * random()", height: [-1, 1], phase: [0, 6.283], angle: 0, clock: 0 },
      size: [2.6, 4.6],
      alpha: { start: [0.05, 0.11], overLife: [0, 1, 1, 0] },
      color: "id % 5 ? tint : #b040c0",
      rotation: [0, 360],
      spin: [-2, 2],
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
      onUpdate: ORBIT,
      render: { blend: "additive" },
    },
    {
      name: "glow",
      space: "local",
      emit: { bursts: [{ count: 3 }] },
      life: "forever",
      color: "mix(#ffe8c8, #90a8ff, id / 2)",
      alpha: "0.32 - 0.11 * id",
      onUpdate: ["size = 2 * pow(2, id) * reach"],
      render: { blend: "additive" },
    },
    {
      name: "dwarfs",
      space: "local",
      emit: { bursts: [{ count: 9000 }] },
      life: "forever",
      attributes: {
        // Plummer's law.
        radius: "1.6 / sqrt(pow(0.001 + 0.93 * random(), -0.667) - 1)",
        height: [-1, 1],
        phase: [0, 6.283],
        angle: 0,
        clock: 0,
      },
      size: "0.028 + 0.075 * pow(random(), 6)",
      color: { pick: ["#ffffff", "#ffe8c0", "#ffc080", "#a8c4ff", "#d0e0ff"] },
      alpha: "(0.25 + 0.75 * random()) * min(0.3 + 0.35 * radius, 1)",
      onUpdate: ORBIT,
      render: { mode: "point", blend: "additive", brightness: 1.7 },
    },
    {
      name: "giants",
      space: "local",
      emit: { bursts: [{ count: 110 }] },
      life: "forever",
      attributes: { radius: "0.5 + 3.8 * random()", height: [-1, 1], phase: [0, 6.283], angle: 0, clock: 0 },
      size: "0.28 + 1.2 * pow(fract(0.618 * id), 7)",
      color: { pick: ["#88b4ff", "#b0d0ff", "#88b4ff", "#ffa860"] },
      sprite: { texture: "star" },
      onUpdate: ORBIT,
      render: { blend: "additive", brightness: 2 },
    },
  ],
};
