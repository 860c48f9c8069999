import type { ReadyEffect } from "./ready.js";

/** A formula of `id` and the clock alone, so that a body and its halo stay together. */
const FLIGHT = [
  "clock += pace * dt",
  "r = mix(tint.r, 1, pale)",
  "g = mix(tint.g, 0.97, pale)",
  "b = mix(tint.b, 0.63, pale)",
  "x = 15 * fract(0.7549 * id) - 7.5 + 1.8 * noise(0.25 * clock, 1.37 * id, 0.5)",
  "y = 7 * pow(fract(0.5698 * id), 1.5) - 3.6 + 1.3 * noise(0.3 * clock, 1.37 * id, 7.5)",
  "z = 9 * fract(0.4142 * id) - 5",
  "a = shine * (id < 100 * density) * (0.06 + 0.94 * smoothstep(-0.3, 0.8, sin((1.3 + 0.13 * (id % 7)) * time + 2.4 * id)))",
];

export const fireflies: ReadyEffect = {
  name: "fireflies",
  meta: {
    title: "Fireflies",
    description: "Fireflies that drift and blink over tall grass at the foot of the view.",
    camera: "3d",
  },
  params: {
    density: { value: 1, min: 0, max: 2 },
    pace: { value: 1, min: 0.2, max: 3 },
    tint: "#c0f030",
    grass: { value: 1, min: 0, max: 1 },
  },
  layers: [
    {
      name: "dusk",
      space: "local",
      emit: { bursts: [{ count: 5 }] },
      life: "forever",
      shape: { position: { x: "5 * id - 10", y: -4.5, z: -4 } },
      sprite: { pivot: { y: 0.08 } },
      size: 15,
      color: "#0c4048",
      onUpdate: ["a = 0.5 * grass"],
      render: { blend: "additive" },
    },
    {
      name: "grass",
      space: "local",
      emit: { bursts: [{ count: 520 }] },
      life: "forever",
      attributes: { lean: [-14, 14], blade: [0.1, 0.24] },
      shape: { type: "box", position: { y: -4.6, z: -0.5 }, size: { x: 20, z: 3 } },
      color: ["#04140e", "#1c4424"],
      onUpdate: ["size = blade * grass", "rotation = lean + 7 * noise(0.3 * x - 0.5 * time)"],
      sprite: { texture: "leaf" },
      render: { aspect: 17 },
    },
    {
      name: "halos",
      space: "local",
      emit: { bursts: [{ count: 200 }] },
      life: "forever",
      attributes: { shine: 0.2, pale: 0, clock: 0 },
      size: 1.3,
      onSpawn: FLIGHT,
      onUpdate: FLIGHT,
      render: { blend: "additive" },
      light: { intensity: 4, radius: 3, count: 4 },
    },
    {
      name: "bodies",
      space: "local",
      emit: { bursts: [{ count: 200 }] },
      life: "forever",
      attributes: { shine: 1, pale: 0.5, clock: 0 },
      size: 0.15,
      onSpawn: FLIGHT,
      onUpdate: FLIGHT,
      render: { blend: "additive", brightness: 2.6 },
      trail: { duration: 0.9, segments: 5, width: [0.5, 0.1], alpha: [0.3, 0] },
    },
  ],
};
