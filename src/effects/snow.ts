import type { ReadyEffect } from "./ready.js";

/** A flake is in blue shade at its edge, which shows it against white. */
const SHADE = ["#2c4c84", "#c8d8f0", "#ffffff", "#ffffff"];

export const snow: ReadyEffect = {
  name: "snow",
  meta: {
    title: "Snow",
    description: "Snow that blows down the whole view in gusts, with soft flakes and crystals close by.",
    camera: "3d",
    backdrop: true,
    trueScale: 0.15,
  },
  params: { intensity: { value: 1, min: 0, max: 4 }, wind: { value: 0.7, min: -3, max: 3 }, tint: "#e6f0ff" },
  layers: [
    {
      name: "gusts",
      prewarm: 6,
      emit: { rate: "1.6 * intensity" },
      shape: { type: "box", position: { x: "-5 * wind", z: -2 }, size: { x: 20, y: 11 } },
      life: 6,
      velocity: { x: "2.2 * wind", y: -0.7 },
      size: [9, 14],
      color: "0.8 * pow(tint, 3)",
      alpha: { start: 0.2, overLife: [0, 1, 0] },
      rotation: "-25 * sign(wind)",
      sprite: { texture: "wisp", columns: 2, rows: 2, fps: 0, startFrame: "random" },
      render: { aspect: 0.5 },
    },
    {
      name: "flakes",
      prewarm: 16,
      emit: { rate: "170 * intensity" },
      shape: {
        type: "box",
        position: { x: "-7 * wind", y: 8.5, z: -1 },
        size: { x: "34 + 12 * abs(wind)", z: 14 },
      },
      life: 16,
      size: "0.09 + 0.18 * pow(random(), 2)",
      velocity: { x: "wind", y: -1 },
      color: "id % 3 ? tint : 0.62 * pow(tint, 3)",
      alpha: {
        start: [0.6, 1],
        overLife: [
          [0, 0],
          [0.04, 1],
          [0.92, 1],
          [1, 0],
        ],
      },
      render: { mode: "stretched", stretch: 0.07, gradient: SHADE, brightness: 1.05 },
      behaviors: [
        {
          type: "wind",
          velocity: { x: "wind * (1.4 + 2 * noise(0.4 * time, 0.2 * age))", y: "-0.9 - 3 * size" },
        },
        { type: "turbulence", strength: 1.1, frequency: 0.18 },
      ],
      onPixel: ["a = min(2 * a, 1)"],
    },
    {
      name: "crystals",
      prewarm: 12,
      emit: { rate: "4 * intensity" },
      shape: {
        type: "box",
        position: { x: "-4 * wind", y: 5.2, z: 3.5 },
        size: { x: "18 + 8 * abs(wind)", z: 6 },
      },
      life: 12,
      size: [0.18, 0.42],
      velocity: { x: "wind", y: -0.9 },
      color: "0.9 * pow(tint, 1 + 2.5 * random())",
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
      render: { gradient: SHADE, brightness: 1.05 },
    },
    {
      name: "blurred",
      prewarm: 6,
      emit: { rate: "11 * intensity" },
      shape: { type: "box", position: { x: "-2.6 * wind", y: 2.6, z: 6.5 }, size: { x: 10, z: 2.5 } },
      life: 6,
      velocity: { x: "wind", y: -0.9 },
      size: [0.12, 0.32],
      color: "tint",
      alpha: { start: [0.3, 0.7], overLife: [0, 1, 1, 1, 1, 1, 0] },
      render: { mode: "stretched", stretch: 0.05, gradient: SHADE },
      behaviors: [
        { type: "wind", velocity: { x: "wind * (1.4 + 2 * noise(0.4 * time))", y: -0.9 } },
        { type: "turbulence", strength: 0.4, frequency: 0.4 },
      ],
    },
  ],
};
