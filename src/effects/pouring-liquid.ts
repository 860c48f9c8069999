import type { ReadyEffect } from "./ready.js";

/** Glass is dark at its edges and bright within, so it shows on any background. */
const GLASS = ["#102848", "#406088", "#ffffff"];

export const pouringLiquid: ReadyEffect = {
  name: "pouringLiquid",
  meta: {
    title: "Pouring liquid",
    description: "A simulated liquid that pours into a glass, and finds its level.",
    camera: "3d",
    trueScale: 0.03,
  },
  dimensions: 2,
  params: {
    flow: { value: 1, min: 0, max: 1.6 },
    thickness: { value: 0.08, min: 0, max: 1 },
    sway: { value: 1, min: 0, max: 2 },
    tint: "#ff8a14",
    glass: { value: 1, min: 0, max: 1 },
  },
  layers: [
    {
      name: "liquid",
      space: "local",
      prewarm: 4,
      capacity: 2400,
      emit: { rate: "150 * flow" },
      shape: { type: "circle", radius: 0.08, position: { x: "0.35 * sway * sin(1.3 * time) - 1.5", y: 5 } },
      // The oldest leave as fast as more arrive, so the level rests below the rim.
      life: "6 / max(flow, 1)",
      velocity: { x: 2, y: -4 },
      size: { start: 0.36, overSpeed: { range: [1, 5], curve: [1, 0.6] } },
      onUpdate: [
        // It pales where it is stirred, and darkens with depth.
        "froth += (smoothstep(1, 6, speed) - froth) * min(4 * dt, 1)",
        "r = mix(tint.r * (0.92 + 0.07 * min(y + 1, 1)), 1, 0.5 * froth)",
        "g = mix(tint.g * (0.9 + 0.16 * min(y + 1, 1)), 1, 0.5 * froth)",
        "b = mix(tint.b * (0.9 + 0.16 * min(y + 1, 1)), 1, 0.3 * froth)",
      ],
      attributes: { froth: 0.6 },
      killWhen: "y < -6",
      sprite: { texture: "circle" },
      alpha: 0.85,
      render: { mode: "stretched", stretch: 0.05 },
      behaviors: [
        { type: "gravity", y: -16 },
        // The stream falls freely, or it would gather into lumps.
        {
          type: "fluid",
          radius: 0.3,
          stiffness: 2,
          viscosity: "thickness",
          region: { type: "plane", position: { y: 0.3 } },
        },
        // Below about its level, drag takes the plunge out of the stream and calms the waves.
        {
          type: "drag",
          rate: "y < min(0.5 * flow * min(time, 6), 3) - 3.5 ? 1 + 2.5 * speed : 0",
        },
        {
          type: "collider",
          shape: { type: "capsule", from: { x: -2.1, y: 0.6 }, to: { x: -1.6, y: -3.6 }, radius: 0.17 },
          bounce: 0,
        },
        {
          type: "collider",
          shape: { type: "capsule", from: { x: -1.6, y: -3.6 }, to: { x: 1.6, y: -3.6 }, radius: 0.17 },
          bounce: 0,
        },
        {
          type: "collider",
          shape: { type: "capsule", from: { x: 1.6, y: -3.6 }, to: { x: 2.1, y: 0.6 }, radius: 0.17 },
          bounce: 0,
        },
      ],
    },
    {
      name: "fizz",
      prewarm: 1,
      emit: { rate: "40 * flow" },
      shape: { type: "box", position: { y: -3.2 }, size: { x: 2.8, y: 0.3 } },
      life: [0.6, 1.4],
      velocity: { y: "(0.5 + 0.6 * random()) * clamp(time / 4 - 0.3, 0.2, 1.3)" },
      size: [0.05, 0.14],
      alpha: { start: 0.7, overLife: [0, 1, 1, 0] },
      sprite: { texture: "bubble" },
      render: { blend: "additive" },
    },
    {
      name: "glass",
      space: "local",
      worldBehaviors: false,
      emit: { bursts: [{ count: 4 }] },
      life: "forever",
      shape: { position: { x: "sign(id - 1.5) * (id % 3 ? 1.6 : 2.1)", y: "id % 3 ? -3.6 : 0.6" } },
      size: "id % 3 ? 0.26 : 0.1",
      color: "#c0e0f8",
      onUpdate: ["a = glass"],
      render: { mode: "ribbon", gradient: GLASS },
    },
    {
      name: "rim",
      space: "local",
      worldBehaviors: false,
      emit: { bursts: [{ count: 1 }] },
      life: "forever",
      shape: { position: { y: 0.6 } },
      size: 4.4,
      color: "#c0e0f8",
      onUpdate: ["a = glass"],
      sprite: { texture: "ring" },
      render: { aspect: 0.09, gradient: GLASS },
    },
    {
      name: "shine",
      space: "local",
      worldBehaviors: false,
      emit: { bursts: [{ count: 3 }] },
      life: "forever",
      shape: { position: { x: "id ? 1.05 + 0.22 * id : -1.4", y: -1.4 } },
      size: 0.42,
      rotation: "id ? -5.5 : 5.5",
      onUpdate: ["a = (id ? 0.1 : 0.3) * glass"],
      render: { blend: "additive", aspect: 11 },
    },
  ],
};
