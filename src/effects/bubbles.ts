import type { ReadyEffect } from "./ready.js";

export const bubbles: ReadyEffect = {
  name: "bubbles",
  meta: {
    title: "Bubbles",
    description: "Soap bubbles that wobble upward in shifting colours, and pop.",
    camera: "3d",
    backdrop: true,
    trueScale: 0.05,
  },
  params: {
    intensity: { value: 1, min: 0, max: 4 },
    wind: { value: 0, min: -3, max: 3 },
    bulk: { value: 1, min: 0.4, max: 2 },
    tint: "#ffffff",
  },
  layers: [
    {
      name: "bubbles",
      prewarm: 8,
      emit: { rate: "13 * intensity" },
      shape: { type: "box", position: { y: -5.6 }, size: { x: 14, z: 5 } },
      life: [3, 9],
      velocity: { y: [0.8, 1.6] },
      size: "(0.3 + 1.7 * pow(random(), 3.5)) * bulk",
      attributes: { phase: [0, 6.283] },
      rotation: [-15, 15],
      // A thin film's colours, as it drains.
      onUpdate: [
        "r = tint.r * (0.56 + 0.36 * sin(phase + age))",
        "g = tint.g * (0.6 + 0.3 * sin(phase + age + 2.1))",
        "b = tint.b * (0.86 + 0.14 * sin(phase + age + 4.2))",
      ],
      offset: { x: "0.18 * sin(phase + 1.9 * age)" },
      sprite: { texture: "bubble" },
      render: { gradient: ["#484078", "#ffffff", "#ffffff"], brightness: 1.25 },
      behaviors: [
        { type: "wind", velocity: { x: "wind", y: 1.25 }, rate: 0.4 },
        { type: "turbulence", strength: 0.35, frequency: 0.2 },
      ],
      subEmitters: [
        { on: "death", layer: "pops", inheritColor: true },
        { on: "death", layer: "droplets", count: 26, inheritColor: true },
      ],
      onPixel: ["a = min(1.8 * a, 1)"],
    },
    {
      name: "pops",
      worldBehaviors: false,
      life: 0.18,
      size: { start: 0.5, end: 1.2 },
      alpha: { start: 0.5, end: 0 },
      sprite: { texture: "ring" },
      render: { blend: "glow" },
    },
    {
      name: "droplets",
      shape: { type: "sphere", radius: 0.3, surface: true },
      life: [0.25, 0.6],
      speed: [1, 2.4],
      size: [0.04, 0.08],
      alpha: { overLife: [1, 0] },
      render: { mode: "point", blend: "glow", brightness: 2 },
      behaviors: [
        { type: "gravity", y: -4 },
        { type: "drag", rate: 3 },
      ],
    },
  ],
};
