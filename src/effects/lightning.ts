import type { ReadyEffect } from "./ready.js";

/** A strike is eight strands of 64 points: the trunk, and branches that leave it at `fork`. `u` runs along each. */
const STRANDS = {
  strike: "floor(id / 512) % 1000",
  strand: "floor(id / 64) % 8",
  u: "clamp((id % 64 - 0.5) / 62, 0, 1)",
  fork: "strand ? 0.09 * strand + 0.05 * sin(5 * strike + strand) : u",
  reach: "strand ? u * (3 - 0.2 * strand + sin(strike + 4 * strand)) : 0",
};

const JAGS = [
  // The trunk's jags die away at the ground, so that it lands on its impact.
  "x += 4 * sin(2.4 * strike) + min(6 - 6 * fork, 1) * (1.3 * noise(2.5 * fork, 3.7 * strike, 0.5) + 0.42 * noise(9 * fork, 3.7 * strike, 4.5) + 0.15 * noise(33 * fork, 3.7 * strike, 8.5))",
  "x += reach * (strand % 2 ? 0.7 : -0.7) + min(3 * reach, 1) * (0.5 * noise(reach, 1.7 * strand, strike + 0.5) + 0.14 * noise(5 * reach, 1.7 * strand, strike + 0.5))",
  "y += 3.8 - 6.9 * fork - 0.65 * reach + 0.1 * min(3 * reach, 1) * noise(6 * reach, strike + 0.5, 1.7 * strand)",
];

/** All that a strike lights flickers together. */
const FLICKER = [1, 0.6, 0.9, 0.4, 0.15, 0.05, 0.015, 0];

export const lightning: ReadyEffect = {
  name: "lightning",
  meta: {
    title: "Lightning",
    description: "Forked bolts that flicker down from a storm cloud, and strike the ground 3 units below.",
    camera: "3d",
    trueScale: 150,
  },
  params: {
    branches: { value: 7, min: 0, max: 7 },
    thickness: { value: 1, min: 0.4, max: 2.5 },
    tint: "#7080ff",
    clouds: { value: 1, min: 0, max: 1 },
  },
  layers: [
    {
      name: "clouds",
      prewarm: 6,
      emit: { rate: 8 },
      shape: { type: "box", position: { y: 4.3, z: -0.5 }, size: { x: 17, y: 1.2 } },
      life: 6,
      velocity: { x: [0.05, 0.25] },
      size: [2.8, 4.4],
      color: ["#242840", "#444a70"],
      alpha: { start: "0.8 * clouds", overLife: [0, 1, 1, 0] },
      rotation: [150, 210],
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
    },
    {
      name: "flash",
      worldBehaviors: false,
      emit: { bursts: [{ count: 12, cycles: "forever", interval: 0.79 }] },
      shape: {
        position: { x: "4 * sin(2.4 * floor(id / 12)) + 4 * sin(2.4 * id) * random()", y: [3.4, 4.5] },
      },
      life: 0.9,
      size: [2.5, 4],
      color: "tint",
      alpha: { start: "0.2 * clouds", overLife: FLICKER },
      rotation: [150, 210],
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
      render: { blend: "additive" },
    },
    {
      name: "halo",
      space: "local",
      worldBehaviors: false,
      emit: { bursts: [{ count: 512, cycles: "forever", interval: 0.79 }] },
      life: 0.9,
      attributes: STRANDS,
      size: "1.5 * thickness * (strand ? 0.5 - 0.42 * u : 1)",
      color: "0.8 * pow(tint, 1.5)",
      alpha: {
        start: "u > 0 && u < 1 && strand <= branches ? 0.13 : 0",
        overLife: FLICKER,
      },
      onSpawn: JAGS,
    },
    {
      name: "bolt",
      space: "local",
      worldBehaviors: false,
      emit: { bursts: [{ count: 512, cycles: "forever", interval: 0.79 }] },
      life: 0.9,
      attributes: STRANDS,
      size: "0.115 * thickness * (strand ? 0.5 - 0.42 * u : 1)",
      color: "mix(tint, #ffffff, 0.7)",
      // The unseen ends of each strand part it from the next.
      alpha: {
        start: "u > 0 && u < 1 && strand <= branches ? 1 : 0",
        overLife: FLICKER,
      },
      onSpawn: JAGS,
      render: { mode: "ribbon", blend: "additive", brightness: 3 },
    },
    {
      name: "ground",
      space: "local",
      worldBehaviors: false,
      emit: { bursts: [{ count: 2, cycles: "forever", interval: 0.79 }] },
      shape: { position: { x: "4 * sin(2.4 * (floor(id / 2) % 1000))", y: -2.99 } },
      life: 0.9,
      size: "id % 2 ? 3 : 9",
      color: "id % 2 ? #ffffff : tint",
      alpha: { start: 0.6, overLife: FLICKER },
      render: { mode: "flat", axis: { y: 1 }, blend: "glow", brightness: 1.5 },
      light: { intensity: 3, radius: 14, count: 1 },
    },
    {
      name: "sparks",
      space: "local",
      emit: { bursts: [{ count: 64, cycles: "forever", interval: 0.79 }] },
      shape: { type: "cone", angle: 75, position: { x: "4 * sin(2.4 * (floor(id / 64) % 1000))", y: -3 } },
      life: [0.3, 0.8],
      speed: [2, 7],
      size: [0.03, 0.07],
      color: { overLife: ["#e0e8ff", "#ffc070", "#ff6020"] },
      alpha: { overLife: [1, 1, 0] },
      render: { mode: "stretched", stretch: 0.06, blend: "glow", brightness: 2.5 },
      behaviors: [{ type: "gravity" }, { type: "drag", rate: 1.5 }],
    },
  ],
};
