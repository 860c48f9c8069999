import type { Layer } from "../format/generated/public.js";
import { burst, glint, PIXELS, RADIUS, shining, X } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number): Layer[] {
  const tongues = "noise(4 * v + 14 * time, 5 * u, 2 * time)";
  const width = "(0.02 + pow(v, 1.1) * sqrt(clamp(7 * (1 - v), 0, 1)))";
  return [
    {
      name: "wake",
      emit: { rate: 34 },
      shape: { position: { x: -0.2 * m } },
      life: [0.3, 0.45],
      speed: [0, 0.4 * m],
      velocity: { x: -2.8 * m },
      size: { start: [0.5 * m, 0.65 * m], overLife: [0.7, 1, 0.6] },
      rotation: [0, 360],
      alpha: { overLife: [0.6, 0.45, 0] },
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
      render: {
        blend: "glow",
        gradient: ["#000000", "tint", "tint"],
        dissolve: { amount: "0.2 + 0.5 * t", edge: 0.1 },
      },
    },
    shining(
      `(3.4 * v * (1 - abs(${X}) / ${width}) + 2 * (1 - v) * ${tongues} - 0.25) * smoothstep(1, 0.7, abs(${X}) / ${width})`,
      {
        name: "tail",
        space: "local",
        emit: burst(1),
        life: "forever",
        size: 0.5 * m,
        onUpdate: [`size = ${0.5 * m} * min(0.3 + 8 * age, 1)`],
        sprite: { texture: "square", pivot: { y: 0.37 } },
        render: { aspect: 3.4, axis: { x: 1 } },
      },
    ),
    shining(
      `3 * smoothstep(0.42, 0.1, ${RADIUS}) + (0.9 + 0.15 * sin(40 * time)) * pow(max(1 - ${RADIUS}, 0), 2)`,
      { name: "core", space: "local", emit: burst(1), life: "forever", size: 0.85 * m },
    ),
    shining(`1.5 * v * (1 - abs(${X}))`, {
      name: "coil",
      emit: { rate: 90 },
      shape: { position: { y: `${0.17 * m} * sin(24 * time)`, z: `${0.17 * m} * cos(24 * time)` } },
      life: 0.36,
      velocity: { x: -3 * m },
      size: { start: 0.07 * m, end: 0 },
      render: { mode: "ribbon", smooth: true },
    }),
    glint({
      name: "embers",
      emit: { rate: 36 },
      shape: { type: "sphere", radius: 0.18 * m },
      life: [0.3, 0.6],
      speed: [0.1 * m, 0.7 * m],
      velocity: { x: [-3.5 * m, -1.5 * m] },
      size: { start: [0.08 * m, 0.18 * m], overLife: [1, 0.8, 0] },
    }),
  ];
}

export const projectile: ReadyEffect = {
  name: "projectile",
  meta: {
    title: "Projectile",
    description: "A bolt of burning energy that heads along +x. It leaves a wake when it is moved.",
    camera: "3d",
  },
  params: { tint: "#ff5a14" },
  layers: /* @__PURE__ */ layers(1),
};

export const projectile2d: ReadyEffect = {
  name: "projectile2d",
  meta: {
    title: "Projectile in 2D",
    description: "A bolt of burning energy that heads along +x, 85 pixels long.",
    camera: "2d",
  },
  dimensions: 2,
  params: { tint: "#ff5a14" },
  layers: /* @__PURE__ */ layers(PIXELS),
};
