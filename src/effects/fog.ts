import type { ReadyEffect } from "./ready.js";

export const fog: ReadyEffect = {
  name: "fog",
  meta: {
    title: "Fog",
    description: "Layers of curling fog that roll across the lower half of the view.",
    camera: "3d",
    backdrop: true,
    trueScale: 1,
  },
  params: { density: { value: 1, min: 0, max: 2.5 }, wind: { value: 0.4, min: -2, max: 2 }, tint: "#b4c4dc" },
  layers: [
    {
      name: "banks",
      prewarm: 16,
      emit: { rate: 1.8 },
      shape: { type: "box", position: { x: "-6 * wind", y: -4.6, z: -3 }, size: { x: 30, y: 4, z: 8 } },
      life: [12, 16],
      size: { start: [12, 18], overLife: [0.85, 1.1] },
      color: "0.42 * tint",
      alpha: { overLife: [0, 1, 1, 0] },
      onUpdate: ["a = 0.15 * density"],
      rotation: [-4, 4],
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
      render: { aspect: 0.42, softness: 2 },
      behaviors: [{ type: "wind", velocity: { x: "0.7 * wind" } }],
    },
    {
      name: "wisps",
      prewarm: 12,
      emit: { rate: 3 },
      // Three sheets: each is lower, nearer, brighter and faster than the last.
      attributes: { sheet: "id % 3" },
      shape: {
        position: {
          x: "(26 - 4 * sheet) * (fract(0.206 * id) - 0.5) - 5 * wind",
          y: "0.3 - 1.75 * sheet + 0.9 * random()",
          z: "2.5 * sheet - 3",
        },
      },
      life: [8, 12],
      size: { start: [6, 10], overLife: [0.8, 1.2] },
      color: "tint",
      alpha: { overLife: [0, 1, 1, 0] },
      onUpdate: ["a = (0.2 + 0.08 * sheet) * density"],
      rotation: "180 * round(random()) + 12 * random() - 6",
      spin: [-1.5, 1.5],
      sprite: { texture: "wisp", columns: 2, rows: 2, fps: 0, startFrame: "random" },
      render: { aspect: 0.42, softness: 1 },
      behaviors: [
        { type: "wind", velocity: { x: "(0.6 + 0.5 * sheet) * wind" } },
        { type: "turbulence", strength: 0.08, frequency: 0.15, speed: 0.3 },
      ],
    },
  ],
};
