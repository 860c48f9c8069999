// A unit is a pixel.
import type { Effect, Layer } from "sparkdrift";

const SMOKE: Layer["sprite"] = { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" };
const FLAME: Layer["sprite"] = {
  texture: "flame",
  columns: 8,
  rows: 4,
  startFrame: "random",
  fps: 22,
  blendFrames: true,
  pivot: { y: -0.42 },
};

export const fire: Effect = {
  dimensions: 2,
  layers: [
    {
      name: "smoke",
      prewarm: 5,
      emit: { rate: 7 },
      shape: { position: { y: 55 } },
      life: [4, 5],
      velocity: { x: [-8, 8], y: 45 },
      size: { start: [100, 140], overLife: [0.3, 0.7, 1] },
      rotation: [140, 220],
      spin: [-18, 18],
      color: { overLife: ["#ff9448", "#a88078", "#788098", "#607090"] },
      alpha: { overLife: [0, 0.5, 0.34, 0.15, 0] },
      sprite: SMOKE,
      behaviors: [
        { type: "wind", velocity: { x: 24, y: 44 }, rate: 0.6 },
        { type: "turbulence", strength: 14, frequency: 0.012 },
      ],
    },
    {
      name: "glow",
      prewarm: 1,
      emit: { rate: 6 },
      shape: { position: { y: 28 } },
      life: 0.6,
      size: [220, 280],
      color: "#ff5a18",
      alpha: { start: [0.12, 0.2], overLife: [0, 1, 0] },
      render: { blend: "additive" },
    },
    {
      name: "flames",
      prewarm: 1,
      emit: { rate: 13 },
      shape: { type: "line", from: { x: -15 }, to: { x: 15 } },
      life: [0.6, 0.9],
      speed: [2, 16],
      size: [42, 66],
      rotation: [-14, 8],
      color: { overLife: ["#ff8438", "#ff5c20", "#ff3c0c"] },
      alpha: { overLife: [0, 0.5, 0.42, 0] },
      sprite: FLAME,
      render: { blend: "additive", aspect: 1.7, brightness: 1.4 },
    },
    {
      name: "embers",
      prewarm: 3,
      emit: { rate: 16 },
      shape: { type: "circle", radius: 16, position: { y: 24 } },
      life: [1, 2.8],
      velocity: { x: [-25, 25], y: [50, 110] },
      size: { start: [2, 4], overLife: [1, 1, 0] },
      color: { overLife: ["#ffc060", "#ff7420", "#ff4008"] },
      render: { mode: "stretched", blend: "additive", brightness: 3 },
      behaviors: [
        { type: "wind", velocity: { x: 25, y: 55 } },
        { type: "turbulence", strength: 130, frequency: 0.02, speed: 2 },
      ],
    },
  ],
};

export const fireflies: Effect = {
  dimensions: 2,
  prewarm: 5,
  emit: { rate: 12 },
  shape: { type: "box", size: { x: 1000, y: 520 } },
  life: [3, 5],
  size: [5, 10],
  color: "#b8ff70",
  alpha: { overLife: [0, 1, 0.1, 1, 0] },
  render: { blend: "additive", brightness: 2 },
  behaviors: [
    { type: "wander", strength: 14 },
    { type: "drag", rate: 0.6 },
  ],
};

/** Along +x. */
export const gunshot: Effect = {
  dimensions: 2,
  layers: [
    {
      name: "smoke",
      emit: { bursts: [{ count: 12 }] },
      life: [0.8, 1.5],
      direction: { x: 1 },
      spread: 10,
      speed: [40, 420],
      size: { start: [26, 48], overLife: [0.3, 0.8, 1] },
      rotation: [0, 360],
      color: {
        overLife: [
          [0, "#ffc080"],
          [0.25, "#c8c4d0"],
        ],
      },
      alpha: { overLife: [0.6, 0.35, 0] },
      sprite: SMOKE,
      behaviors: [
        { type: "drag", rate: 5 },
        { type: "gravity", y: 70 },
      ],
    },
    {
      name: "glow",
      emit: { bursts: [{ count: 1 }] },
      shape: { position: { x: 30 } },
      life: 0.3,
      size: 190,
      color: "#ff8030",
      alpha: { overLife: [0.6, 0] },
      render: { blend: "additive" },
    },
    {
      name: "flash",
      space: "local",
      emit: { bursts: [{ count: 5 }] },
      attributes: { fan: "id % 5 - 2" },
      life: 0.22,
      size: "30 / (1 + 0.7 * abs(fan))",
      rotation: "28 * fan - 90",
      color: "#ffa040",
      alpha: { overLife: [1, 1, 0] },
      sprite: FLAME,
      render: { blend: "additive", aspect: 3, brightness: 1.6 },
    },
    {
      name: "pellets",
      emit: { bursts: [{ count: 16 }] },
      life: [0.2, 0.55],
      direction: { x: 1 },
      spread: 9,
      speed: [400, 950],
      size: [2, 4],
      color: "#ffb050",
      alpha: { overLife: [1, 1, 0] },
      render: { mode: "stretched", stretch: 0.04, blend: "additive", brightness: 3 },
      behaviors: [{ type: "drag", rate: 2.5 }],
    },
  ],
};
