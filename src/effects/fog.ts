import type { ReadyEffect } from "./ready.js";

export const fog: ReadyEffect = {
  name: "fog",
  meta: {
    title: "Fog",
    description: "Banks of fog that roll across the lower half of the view.",
    camera: "3d",
  },
  params: { density: { value: 1, min: 0, max: 2.5 }, wind: { value: 0.4, min: -2, max: 2 }, tint: "#b4c4dc" },
  layers: [
    {
      name: "banks",
      prewarm: 16,
      emit: { rate: 1.8 },
      shape: { type: "box", position: { x: "-6 * wind", y: -4, z: -3 }, size: { x: 30, y: 6, z: 8 } },
      life: [12, 16],
      size: { start: [12, 18], overLife: [0.85, 1.1] },
      color: "0.8 * tint",
      alpha: { overLife: [0, 1, 1, 0] },
      onUpdate: ["a = 0.2 * density"],
      rotation: [-4, 4],
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
      render: { aspect: 0.42, softness: 2 },
      behaviors: [{ type: "wind", velocity: { x: "0.7 * wind" } }],
    },
    {
      name: "wisps",
      prewarm: 12,
      emit: { rate: 2.6 },
      shape: { type: "box", position: { x: "-6 * wind", y: -1.8, z: 1.5 }, size: { x: 22, y: 4.6, z: 5 } },
      life: [8, 12],
      size: { start: [5, 9], overLife: [0.8, 1.2] },
      color: "tint",
      alpha: { overLife: [0, 1, 1, 0] },
      onUpdate: ["a = 0.19 * density"],
      rotation: [-6, 6],
      spin: [-0.8, 0.8],
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
      render: { aspect: 0.3, softness: 1 },
      behaviors: [
        { type: "wind", velocity: { x: "1.3 * wind" } },
        { type: "turbulence", strength: 0.1, frequency: 0.15, speed: 0.3 },
      ],
    },
  ],
};
