// In daylight, additive light washes out, so these fires use the glow blend.
import type { Effect, Layer } from "sparkdrift";

const SMOKE: Layer["sprite"] = { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" };
const FLAME: Layer["sprite"] = {
  texture: "flame",
  columns: 8,
  rows: 4,
  startFrame: "random",
  fps: 26,
  pivot: { y: -0.4 },
};
const FIREBALL: Layer["sprite"] = { texture: "fireball", columns: 4, rows: 4, blendFrames: true };

export const burning = (shape: Layer["shape"]): Effect => ({
  layers: [
    {
      name: "flames",
      shape,
      worldBehaviors: false,
      emit: { rate: 420 },
      life: [0.25, 0.5],
      speed: 0.2,
      inheritVelocity: 0.75,
      acceleration: { y: 4 },
      size: { start: "(0.1 + 0.06 * y * y) * (0.7 + random())", overLife: [0.5, 1, 0.5] },
      color: { overLife: ["#ff8020", "#ff5410", "#e02808"] },
      alpha: { overLife: [0.7, 1, 0.8, 0] },
      sprite: FLAME,
      render: { blend: "glow", aspect: 1.8, brightness: 1.5 },
    },
    {
      name: "embers",
      shape,
      emit: { rate: 70 },
      life: [0.7, 1.6],
      speed: [0.2, 0.7],
      size: { start: [0.03, 0.06], overLife: [1, 1, 0] },
      color: { overLife: ["#ffe070", "#ff6a10", "#c02000"] },
      render: { mode: "stretched", brightness: 2 },
      behaviors: [
        { type: "gravity", y: 1.2 },
        { type: "turbulence", strength: 3, frequency: 0.8 },
      ],
    },
  ],
});

export const torch: Effect = {
  layers: [
    {
      name: "smoke",
      prewarm: 2,
      worldBehaviors: false,
      emit: { rate: 5 },
      shape: { position: { y: 0.7 } },
      life: 2,
      velocity: { x: [0.1, 0.35], y: 0.9 },
      size: { start: 0.35, end: 1.2 },
      rotation: [0, 360],
      color: "#4a4048",
      alpha: { overLife: [0, 0.35, 0.15, 0] },
      sprite: SMOKE,
    },
    {
      name: "flames",
      prewarm: 1,
      worldBehaviors: false,
      emit: { rate: 9 },
      life: 0.6,
      size: [0.6, 0.85],
      rotation: [-14, 6],
      color: ["#ff8018", "#ff5010"],
      alpha: { overLife: [0, 1, 1, 0] },
      sprite: FLAME,
      render: { blend: "glow", aspect: 1.8, brightness: 1.3 },
    },
  ],
};

export const incense: Effect = {
  params: { dye: "#ffffff" },
  layers: [
    {
      name: "smoke",
      prewarm: 4,
      worldBehaviors: false,
      emit: { rate: 13 },
      shape: { type: "cone", angle: 14, radius: 0.2 },
      life: [3, 4],
      speed: [0.9, 1.3],
      size: { start: [1.7, 2.4], overLife: [0.3, 0.6, 0.85, 1] },
      rotation: [-40, 40],
      spin: [-20, 20],
      color: { overLife: ["dye", "dye", "#ffffff"] },
      alpha: {
        overLife: [
          [0, 0],
          [0.06, 0.85],
          [0.5, 0.45],
          [1, 0],
        ],
      },
      sprite: SMOKE,
      render: { softness: 0.4, brightness: 1.1 },
      behaviors: [
        { type: "wind", velocity: { x: 0.35, y: 1.1 } },
        { type: "turbulence", strength: 0.7, frequency: 0.5 },
      ],
    },
  ],
};

/** Flies along +z. The level takes its energy at the first hit, which ends it. */
export const fireball: Effect = {
  layers: [
    {
      name: "wake",
      worldBehaviors: false,
      life: [0.6, 1.1],
      speed: [0.1, 0.5],
      size: { start: [0.5, 0.8], overLife: [0.7, 1, 1.2] },
      rotation: [0, 360],
      alpha: { overLife: [1, 0.6, 0] },
      sprite: FIREBALL,
      render: { brightness: 1.6 },
    },
    {
      name: "ball",
      emit: { bursts: [{ count: 1 }] },
      life: 4,
      velocity: { z: 13 },
      energy: { min: 0.5 },
      size: 0.8,
      color: "#ffd060",
      render: { blend: "glow", brightness: 2 },
      trail: { duration: 0.4, color: ["#ffffff", "#ff7020", "#ff2808"], width: [1, 0.2] },
      behaviors: [{ type: "gravity", y: -6 }],
      subEmitters: [
        { on: "life", layer: "wake", perDistance: 6 },
        { on: "collision", layer: "smoke", count: 14, align: "normal" },
        { on: "collision", layer: "blast", count: 26, align: "normal" },
        { on: "collision", layer: "rubble", count: 22, align: "normal" },
        { on: "collision", layer: "sparks", count: 50, align: "normal" },
        { on: "collision", layer: "flash", align: "normal" },
      ],
    },
    {
      name: "smoke",
      worldBehaviors: false,
      life: [1.6, 2.6],
      direction: { y: 1 },
      spread: 90,
      speed: [2, 6],
      size: {
        start: [2, 3],
        overLife: [
          [0, 0.3],
          [0.2, 0.75],
          [1, 1.1],
        ],
      },
      rotation: [-40, 40],
      spin: [-20, 20],
      color: {
        overLife: [
          [0, "#ff8030"],
          [0.15, "#5a403c"],
          [1, "#b0a4a4"],
        ],
      },
      alpha: { overLife: [0.9, 0.8, 0.4, 0] },
      sprite: SMOKE,
      render: { softness: 0.6 },
      behaviors: [
        { type: "drag", rate: 4 },
        { type: "gravity", y: 3.5 },
      ],
    },
    {
      name: "blast",
      shape: { position: { y: 0.4 } },
      worldBehaviors: false,
      life: [0.9, 1.9],
      direction: { y: 1 },
      spread: 85,
      speed: [1.5, 10],
      size: {
        start: [1.6, 2.6],
        overLife: [
          [0, 0.35],
          [0.15, 0.85],
          [1, 1.15],
        ],
      },
      rotation: [0, 360],
      alpha: { overLife: [1, 1, 0.8, 0] },
      sprite: FIREBALL,
      render: { softness: 0.9, brightness: 2.2, sort: true },
      behaviors: [
        { type: "drag", rate: 5.5 },
        { type: "gravity", y: 4 },
      ],
    },
    {
      name: "rubble",
      shape: { position: { y: 0.15 } },
      life: [2.5, 4],
      direction: { y: 1 },
      spread: 70,
      speed: [2, 7],
      size: { start: [0.1, 0.28], overLife: [1, 1, 1, 1, 1, 0] },
      rotation: [0, 360],
      color: ["#f4e2c4", "#a87048"],
      render: { mode: "mesh", mesh: "rock" },
      behaviors: [{ type: "gravity" }],
    },
    {
      name: "sparks",
      shape: { position: { y: 0.1 } },
      life: [0.5, 1.4],
      direction: { y: 1 },
      spread: 85,
      speed: [4, 12],
      size: { start: [0.05, 0.1], overLife: [1, 1, 0] },
      color: { overLife: ["#ffe080", "#ff7018", "#e02800"] },
      render: { blend: "glow", brightness: 2.5 },
      trail: { duration: 0.14, segments: 4 },
      behaviors: [{ type: "gravity" }, { type: "drag", rate: 1 }],
    },
    {
      name: "flash",
      worldBehaviors: false,
      shape: { position: { y: 0.8 } },
      life: 0.45,
      size: 5,
      color: "#ff9030",
      alpha: { overLife: [0.6, 0.2, 0] },
      render: { blend: "additive", softness: 0.8 },
      light: { intensity: 2.2, radius: 8, count: 1 },
    },
  ],
};
