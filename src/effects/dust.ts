import type { ReadyEffect } from "./ready.js";

export const dust: ReadyEffect = {
  name: "dust",
  meta: {
    title: "Dust",
    description: "Motes that hang in the air, and glint as they cross a shaft of sunlight.",
    camera: "3d",
  },
  params: { density: { value: 1, min: 0, max: 3 }, sunbeam: { value: 1, min: 0, max: 2 }, tint: "#ffd9a0" },
  layers: [
    {
      name: "rays",
      space: "local",
      worldBehaviors: false,
      prewarm: 8,
      emit: { rate: 2.5 },
      // By the golden ratio, so that the rays never bunch.
      attributes: { across: "2 * fract(0.618 * id) - 1" },
      shape: { position: { x: "1.9 * across - 2.6", y: 4.5 } },
      life: 8,
      size: [0.7, 2.4],
      color: "tint",
      alpha: { start: "0.1 * sunbeam", overLife: [0, 1, 1, 0] },
      rotation: "30 + 5 * across",
      render: { blend: "additive", aspect: 17 },
    },
    {
      name: "motes",
      space: "local",
      prewarm: 10,
      emit: { rate: "300 * density" },
      shape: { type: "box", size: { x: 18, y: 11, z: 7 } },
      life: [6, 10],
      size: "0.025 + 0.09 * pow(random(), 3)",
      color: "tint",
      alpha: { overLife: [0, 1, 1, 1, 0] },
      attributes: { beam: 0 },
      onUpdate: [
        "beam = sunbeam * smoothstep(3, 1, abs(x + 0.58 * y) / (1 - 0.04 * y))",
        "a = (0.14 + 0.8 * beam) * (0.7 + 0.3 * sin(id + 2 * age))",
      ],
      render: { mode: "point", blend: "additive", brightness: 2 },
      behaviors: [
        { type: "wind", velocity: { x: 0.08, y: -0.04 } },
        { type: "turbulence", strength: 0.2, frequency: 0.3, speed: 0.4 },
      ],
    },
    {
      name: "blurred",
      space: "local",
      prewarm: 10,
      emit: { rate: "4 * density" },
      shape: { type: "box", position: { z: 5 }, size: { x: 7, y: 5, z: 2 } },
      life: [6, 10],
      velocity: { x: [-0.03, 0.1], y: [-0.07, 0.04] },
      size: [0.08, 0.22],
      color: "tint",
      alpha: { start: [0.03, 0.13], overLife: [0, 1, 1, 0] },
      sprite: { texture: "circle" },
      render: { blend: "additive" },
    },
  ],
};
