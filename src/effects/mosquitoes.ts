import type { ReadyEffect } from "./ready.js";

export const mosquitoes: ReadyEffect = {
  name: "mosquitoes",
  meta: {
    title: "Mosquitoes",
    description: "A swarm that darts about a lamp, and follows it when it moves.",
    camera: "3d",
  },
  params: {
    density: { value: 1, min: 0.1, max: 4 },
    agitation: { value: 1, min: 0.3, max: 2.5 },
    lamp: { value: 1, min: 0, max: 1 },
  },
  layers: [
    {
      name: "lamp",
      space: "local",
      prewarm: 1,
      emit: { rate: 4 },
      life: 1,
      size: "id % 2 ? 17 : 1.9",
      color: "id % 2 ? #e8a858 : #fff0c8",
      alpha: { start: "lamp * (id % 2 ? 0.36 : 1)", overLife: [0, 1, 0] },
      render: { blend: "additive", brightness: 1.8 },
    },
    {
      name: "swarm",
      prewarm: 6,
      emit: { rate: "12 * density" },
      shape: { type: "sphere", radius: 3, innerRadius: 1 },
      life: [5, 7],
      direction: { y: 1 },
      spread: 180,
      speed: 2.5,
      size: [0.42, 0.62],
      color: "mix(#d8c8a8, #140c06, lamp)",
      alpha: {
        overLife: [
          [0, 0],
          [0.06, 1],
          [0.94, 1],
          [1, 0],
        ],
      },
      sprite: { texture: "insect", columns: 3, fps: 40, startFrame: "random" },
      render: { mode: "stretched", stretch: 0 },
      behaviors: [
        { type: "wander", strength: "5 * agitation" },
        { type: "turbulence", strength: "9 * agitation", frequency: 0.8, speed: 4 },
        { type: "attractor", falloff: "none", strength: "5 * agitation * agitation" },
        { type: "repeller", falloff: "linear", radius: 1, strength: 30 },
        { type: "speedLimit", min: "1.5 * agitation", max: "3.4 * agitation" },
      ],
    },
  ],
};
