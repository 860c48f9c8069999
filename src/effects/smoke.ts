import type { ReadyEffect } from "./ready.js";

export const smoke: ReadyEffect = {
  name: "smoke",
  meta: {
    title: "Smoke",
    description: "A column of smoke that billows, leans with the wind and thins into wisps.",
    camera: "3d",
    trueScale: 1,
    standing: true,
  },
  params: { density: { value: 1, min: 0.1, max: 2 }, wind: { value: 0.6, min: -3, max: 3 }, tint: "#e0e2e8" },
  layers: [
    {
      name: "wisps",
      prewarm: 7,
      emit: { rate: "4 * density" },
      shape: { type: "cone", angle: 30, radius: 0.1, position: { y: 0.5 } },
      life: [5, 7],
      speed: [0.8, 1.1],
      size: { start: [3, 4.2], overLife: [0.2, 0.55, 0.8, 1] },
      color: "tint * 0.8",
      alpha: { start: 0.36, overLife: [0, 0.6, 1, 0.6, 0] },
      rotation: [0, 360],
      spin: [-14, 14],
      attributes: { drift: [-0.6, 0.5] },
      sprite: { texture: "wisp", columns: 2, rows: 2, fps: 0, startFrame: "random" },
      behaviors: [{ type: "wind", velocity: { x: "wind + drift", y: 0.15 }, rate: 0.5 }],
    },
    {
      name: "billows",
      prewarm: 6,
      emit: { rate: "13 * density" },
      shape: { type: "cone", angle: 15, radius: 0.08 },
      life: [3.2, 4.6],
      speed: [1.15, 1.6],
      size: {
        start: [1.3, 2.3],
        overLife: [
          [0, 0.2],
          [0.25, 0.55],
          [1, 1],
        ],
      },
      color: {
        start: "tint * (0.7 + 0.3 * random())",
        overLife: ["#a8a8a8", "#ffffff", "#e0e0e0", "#b0b0b0"],
      },
      alpha: {
        overLife: [
          [0, 0],
          [0.02, 1],
          [0.3, 0.7],
          [0.62, 0.2],
          [1, 0],
        ],
      },
      rotation: [-25, 25],
      spin: [-10, 10],
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
      render: { sort: true },
      behaviors: [
        { type: "wind", velocity: { x: "wind", y: 0.3 }, rate: 0.55 },
        { type: "turbulence", strength: 0.35, frequency: 0.5, speed: 0.6 },
      ],
    },
  ],
};
