import type { ReadyEffect } from "./ready.js";

export const smoke: ReadyEffect = {
  name: "smoke",
  meta: {
    title: "Smoke",
    description: "A column of smoke that billows and leans with the wind.",
    camera: "3d",
    standing: true,
  },
  params: { density: { value: 1, min: 0.1, max: 2 }, wind: { value: 0.6, min: -3, max: 3 }, tint: "#e0e2e8" },
  layers: [
    {
      name: "haze",
      prewarm: 7,
      emit: { rate: "4 * density" },
      shape: { type: "cone", angle: 16, radius: 0.1 },
      life: [5, 7],
      speed: [0.8, 1.2],
      size: { start: [3.4, 4.6], overLife: [0.1, 0.5, 0.8, 1] },
      color: "tint * 0.6",
      alpha: { start: 0.22, overLife: [0, 1, 0.7, 0] },
      rotation: [0, 360],
      spin: [-12, 12],
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
      behaviors: [{ type: "wind", velocity: { x: "1.3 * wind", y: 0.5 }, rate: 0.5 }],
    },
    {
      name: "billows",
      prewarm: 6,
      emit: { rate: "13 * density" },
      shape: { type: "cone", angle: 20, radius: 0.08 },
      life: [4, 6],
      speed: [1, 1.6],
      size: {
        start: [1.6, 2.8],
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
          [0.45, 0.85],
          [0.75, 0.35],
          [1, 0],
        ],
      },
      rotation: [-25, 25],
      spin: [-10, 10],
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
      render: { sort: true },
      behaviors: [
        { type: "wind", velocity: { x: "wind", y: 0.55 }, rate: 0.55 },
        { type: "turbulence", strength: 0.35, frequency: 0.5, speed: 0.6 },
      ],
    },
  ],
};
