import type { ReadyEffect } from "./ready.js";

export const mosquitoes: ReadyEffect = {
  name: "mosquitoes",
  meta: {
    title: "Mosquitoes",
    description: "A swarm that darts about a lamp, and follows it when it moves.",
    camera: "3d",
    trueScale: 0.03,
  },
  params: {
    density: { value: 1, min: 0.1, max: 4 },
    agitation: { value: 1, min: 0.3, max: 2.5 },
    lamp: { value: 1, min: 0, max: 1 },
    tint: "#d8b078",
  },
  layers: [
    {
      name: "lamp",
      space: "local",
      worldBehaviors: false,
      prewarm: 1,
      emit: { rate: 6 },
      life: 1,
      // A wide haze, a halo and the bulb, by turns.
      size: "id % 3 ? (id % 3 > 1 ? 1.5 : 4.2) : 13",
      color: "id % 3 ? (id % 3 > 1 ? #fff0c8 : #ffa040) : #486890",
      alpha: { start: "lamp * (id % 3 ? (id % 3 > 1 ? 1 : 0.3) : 0.14)", overLife: [0, 1, 0] },
      render: { blend: "glow", brightness: 1.8 },
      light: { intensity: 1.4, radius: 6, count: 2 },
    },
    {
      name: "swarm",
      prewarm: 6,
      emit: { rate: "8 * density" },
      shape: { type: "sphere", radius: 3, innerRadius: 1 },
      life: [5, 7],
      direction: { y: 1 },
      spread: 180,
      speed: 2.5,
      size: [0.45, 0.75],
      color: "pow(tint, 1 - 0.7 * random())",
      alpha: {
        overLife: [
          [0, 0],
          [0.06, 1],
          [0.94, 1],
          [1, 0],
        ],
      },
      sprite: { texture: "insect", columns: 3, fps: 40, startFrame: "random" },
      render: { mode: "stretched", stretch: 0.015, lit: true, gradient: ["#281c10", "#a49480", "#ffffff"] },
      trail: { duration: 0.35, segments: 8, width: [0.3, 0.1], alpha: [0.5, 0], blend: "glow" },
      behaviors: [
        { type: "wander", strength: "5 * agitation" },
        { type: "turbulence", strength: "9 * agitation", frequency: 0.8, speed: 4 },
        { type: "attractor", falloff: "none", strength: "5 * agitation * agitation" },
        { type: "repeller", falloff: "linear", radius: 1.6, strength: 30 },
        { type: "speedLimit", min: "1.5 * agitation", max: "3.4 * agitation" },
      ],
      onPixel: ["a = min(1.6 * a, 1)"],
    },
  ],
};
