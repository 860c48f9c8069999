// In pixels, with y up.
import type { Effect } from "sparkdrift";

export const exhaust: Effect = {
  dimensions: 2,
  layers: [
    {
      emit: { rate: 160 },
      life: [0.8, 1.8],
      direction: { y: -1 },
      spread: 22,
      speed: [30, 120],
      size: { start: [2, 5], overLife: [1, 0.7, 0] },
      color: { overLife: ["#ffe0a0", "#ff8040", "#e040a0"] },
      behaviors: [
        { type: "drag", rate: 2.5 },
        { type: "gravity", y: -24 },
      ],
      render: { blend: "additive", brightness: 2 },
    },
    {
      space: "local",
      emit: { rate: 90 },
      life: 0.22,
      velocity: { y: [-190, -130] },
      size: { start: 20, end: 5 },
      color: { overLife: ["#ffc070", "#ff5010"] },
      alpha: { overLife: [0.9, 0] },
      render: { blend: "additive", aspect: 1.5 },
    },
  ],
};

export const lanterns: Effect = {
  dimensions: 2,
  prewarm: 24,
  emit: { rate: 1.1 },
  shape: { type: "line", from: { x: -520 }, to: { x: 440 } },
  life: [18, 24],
  velocity: { x: [1, 5], y: [8, 14] },
  size: { start: [20, 38], overLife: [1, 0.7, 0.35] },
  alpha: { overLife: [1, 1, 0.9, 0] },
  rotation: [-8, 8],
  sprite: { texture: "lanterns", columns: 3, fps: 0, startFrame: "random" },
};

export const shell: Effect = {
  layers: [
    {
      emit: { bursts: [{ count: 180 }] },
      shape: { type: "sphere", radius: 1 },
      life: [1.1, 1.8],
      speed: [230, 260],
      size: 4.5,
      color: { overLife: ["#ffffff", "#ffd070", "#ff6090", "#8050ff"] },
      alpha: { overLife: [1, 1, 0.8, 0] },
      behaviors: [
        { type: "drag", rate: 2.4 },
        { type: "gravity", y: -50 },
      ],
      render: { blend: "additive", brightness: 1.6 },
      trail: { duration: 0.4, segments: 6 },
    },
  ],
};
