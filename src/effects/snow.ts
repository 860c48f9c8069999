import type { ReadyEffect } from "./ready.js";

export const snow: ReadyEffect = {
  name: "snow",
  meta: {
    title: "Snow",
    description: "Snow that drifts down the whole view, with crystals turning close by.",
    camera: "3d",
  },
  params: { intensity: { value: 1, min: 0, max: 4 }, wind: { value: 0.3, min: -3, max: 3 } },
  layers: [
    {
      name: "flakes",
      prewarm: 16,
      emit: { rate: "230 * intensity" },
      shape: {
        type: "box",
        position: { x: "-6 * wind", y: 8.5, z: -1 },
        size: { x: "34 + 12 * abs(wind)", z: 14 },
      },
      life: 16,
      size: "0.07 + 0.14 * pow(random(), 2)",
      velocity: { x: "wind", y: -1 },
      color: "#e6f0ff",
      alpha: {
        start: [0.6, 1],
        overLife: [
          [0, 0],
          [0.04, 1],
          [0.92, 1],
          [1, 0],
        ],
      },
      render: { mode: "point", brightness: 1.3 },
      behaviors: [
        { type: "wind", velocity: { x: "wind", y: "-0.7 - 3 * size" } },
        { type: "turbulence", strength: 0.5, frequency: 0.3 },
      ],
    },
    {
      name: "crystals",
      prewarm: 12,
      emit: { rate: "9 * intensity" },
      shape: {
        type: "box",
        position: { x: "-4 * wind", y: 5.2, z: 3.5 },
        size: { x: "18 + 8 * abs(wind)", z: 6 },
      },
      life: 12,
      size: [0.18, 0.42],
      velocity: { x: "wind", y: -0.9 },
      color: ["#c4dcff", "#ffffff"],
      alpha: {
        start: [0.65, 1],
        overLife: [
          [0, 0],
          [0.04, 1],
          [0.92, 1],
          [1, 0],
        ],
      },
      rotation: [0, 60],
      spin: [-50, 50],
      offset: { x: "0.25 * sin(id + age * (0.8 + random()))" },
      sprite: { texture: "snowflake", columns: 3, rows: 2, fps: 0, startFrame: "random" },
      behaviors: [{ type: "wind", velocity: { x: "wind", y: "-0.6 - size" } }],
    },
  ],
};
