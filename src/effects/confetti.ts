import { DYE } from "./colors.js";
import type { ReadyEffect } from "./ready.js";

export const confetti: ReadyEffect = {
  name: "confetti",
  meta: {
    title: "Confetti",
    description: "Two cannons of tumbling paper, curling streamers and glitter.",
    camera: "3d",
    trueScale: 0.2,
    once: true,
  },
  params: {
    amount: { value: 1, min: 0.2, max: 3 },
    power: { value: 1, min: 0.5, max: 1.5 },
    wind: { value: 0, min: -3, max: 3 },
    tint: "#ffffff",
  },
  layers: [
    {
      name: "streamers",
      emit: { bursts: [{ count: "18 * amount" }] },
      shape: { position: { x: "id % 2 ? 6.2 : -6.2", y: -4.4 } },
      direction: { x: "id % 2 ? -0.62 : 0.62", y: 1 },
      spread: 22,
      speed: "(14 + 14 * random()) * power",
      life: [3.5, 4.5],
      size: 0.075,
      color: { pick: ["#ff3868", "#ffc828", "#28d890", "#30a8ff", "#b058ff", "#ff8030", "#ffffff"] },
      alpha: { overLife: [1, 1, 1, 1, 0] },
      sprite: { texture: "circle" },
      trail: { duration: 0.9, segments: 32, width: 1, alpha: [1, 1, 1, 0], texture: "square" },
      behaviors: [
        { type: "wind", velocity: { x: "wind", y: -1.8 }, rate: 2.6 },
        { type: "gravity", x: "14 * sin(13 * age + id)", y: "14 * cos(13 * age + id)" },
      ],
      onSpawn: DYE,
    },
    {
      name: "paper",
      emit: { bursts: [{ count: "170 * amount", cycles: 4, interval: 0.05 }] },
      shape: { position: { x: "id % 2 ? 6.2 : -6.2", y: -4.4 } },
      direction: { x: "id % 2 ? -0.62 : 0.62", y: 1 },
      spread: 30,
      speed: "(6 + 28 * random()) * power",
      life: [4.5, 6],
      size: {
        start: [0.17, 0.28],
        overLife: [
          [0.9, 1],
          [1, 0],
        ],
      },
      color: { pick: ["#ff3868", "#ffc828", "#28d890", "#30a8ff", "#b058ff", "#ff8030", "#ffffff"] },
      rotation: [0, 360],
      spin: [300, 800],
      offset: { x: "0.2 * min(age, 1) * sin(4 * age + id)" },
      render: {
        mode: "mesh",
        brightness: 1.35,
        // A slip with two faces.
        mesh: {
          positions: [-0.5, -0.3, 0, 0.5, -0.3, 0, 0.5, 0.3, 0, -0.5, 0.3, 0],
          indices: [0, 1, 2, 0, 2, 3, 2, 1, 0, 3, 2, 0],
        },
      },
      behaviors: [
        { type: "wind", velocity: { x: "wind", y: "-1.1 - 0.1 * (id % 9)" }, rate: 2.8 },
        { type: "turbulence", strength: 1.5, frequency: 0.3 },
      ],
      onSpawn: DYE,
    },
    {
      name: "glitter",
      emit: { bursts: [{ count: "260 * amount" }] },
      shape: { position: { x: "id % 2 ? 6.2 : -6.2", y: -4.4 } },
      direction: { x: "id % 2 ? -0.62 : 0.62", y: 1 },
      spread: 28,
      speed: "(6 + 28 * random()) * power",
      life: [2, 4.5],
      size: [0.15, 0.36],
      color: "#ffc050",
      alpha: { overLife: [1, 1, 0] },
      onUpdate: ["a = pow(0.5 + 0.5 * sin(11 * age + 2.4 * id), 5)"],
      sprite: { texture: "star" },
      render: { blend: "glow", brightness: 2.5 },
      behaviors: [{ type: "wind", velocity: { x: "wind", y: -0.9 }, rate: 3 }],
      onSpawn: DYE,
    },
  ],
};
