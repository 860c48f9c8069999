import { DYE } from "./colors.js";
import type { ReadyEffect } from "./ready.js";

export const fallingLeaves: ReadyEffect = {
  name: "fallingLeaves",
  meta: {
    title: "Falling leaves",
    description: "Autumn leaves that rock and tumble down through gusts.",
    camera: "3d",
    backdrop: true,
    trueScale: 0.15,
  },
  params: { intensity: { value: 1, min: 0, max: 4 }, wind: { value: 0.8, min: -4, max: 4 }, tint: "#ffffff" },
  layers: [
    {
      name: "leaves",
      prewarm: 13,
      emit: { rate: "26 * intensity" },
      shape: { type: "box", position: { x: "-5 * wind", y: 8 }, size: { x: "24 + 8 * abs(wind)", z: 11 } },
      life: 13,
      velocity: { x: "wind", y: -1 },
      size: [0.6, 1.05],
      color: { pick: ["#e8a21c", "#f0c030", "#e0701a", "#c8401a", "#a82818", "#b06a24", "#e88a20"] },
      attributes: { beat: [1.4, 2.4], fall: [0.95, 1.45] },
      alpha: {
        overLife: [
          [0, 0],
          [0.04, 1],
          [0.94, 1],
          [1, 0],
        ],
      },
      rotation: [0, 360],
      spin: [-90, 90],
      offset: { x: "0.6 * sin(id + beat * age)", y: "-0.16 * cos(2 * (id + beat * age))" },
      sprite: { texture: "leaf", columns: 4, fps: 0, startFrame: "random" },
      render: {
        mode: "flat",
        axis: { x: "sin(id + beat * age)", y: "cos(2 * id + 0.7 * beat * age)", z: 0.7 },
        sort: true,
        brightness: 1.1,
      },
      behaviors: [
        { type: "wind", velocity: { x: "wind * (1 + noise(time / 3))", y: "-fall" }, rate: 1.5 },
        { type: "turbulence", strength: 0.8, frequency: 0.2 },
      ],
      onSpawn: DYE,
    },
  ],
};
