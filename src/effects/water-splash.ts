import type { Layer } from "../format/generated/public.js";
import { burst, swell, X } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

function layers(): Layer[] {
  const foam = (share: string): string[] =>
    ["r", "g", "b"].map((channel) => `${channel} = mix(${channel}, 0.95, clamp(${share}, 0, 1))`);
  const around = (cells: number, depth: string): string =>
    `noise(${cells} * cos(2 * pi * u), ${cells} * sin(2 * pi * u), ${depth})`;
  // The crown is the wide half of a cone that stands on its point. This is how far a pixel is below its jagged rim.
  const belowRim = `(0.55 + 0.35 * pow(abs(2 * fract(15 * u) - 1), 2) + 0.2 * ${around(2, "0")} - (1 - 2 * v))`;
  const jet = `(0.22 + 0.7 * pow(1 - v, 4) + 0.1 * sin(17 * v - 9 * t)) * sqrt(min(9 * (1 - v), 1))`;
  const drops: Layer = {
    size: { start: [0.035, 0.085], overLife: [1, 1, 0.6] },
    color: "tint",
    sprite: { texture: "circle" },
    onPixel: foam("1.1 - 2.6 * length(u - 0.42, v - 0.65)"),
    render: { mode: "stretched", stretch: 0.025 },
    behaviors: [{ type: "gravity" }],
  };
  return [
    {
      name: "ripples",
      worldBehaviors: false,
      emit: { bursts: [{ count: 1, cycles: 4, interval: 0.24 }] },
      shape: { position: { y: 0.01 } },
      life: 1.1,
      size: { start: "2.8 - 0.35 * (id % 4)", overLife: [0.2, 0.55, 0.8, 1] },
      color: "tint",
      alpha: { overLife: [1, 0.7, 0] },
      sprite: { texture: "square" },
      onPixel: [
        `a *= smoothstep(1, 0.94, v) * pow(v, 6) * (1.6 + ${around(3, "t")})`,
        ...foam("9 * (v - 0.87)"),
      ],
      render: { mode: "mesh", mesh: "ring", blend: "alpha", lit: false },
    },
    {
      name: "jet",
      worldBehaviors: false,
      emit: burst(1, 0.2),
      life: 0.8,
      size: { start: 0.42, overLife: [0.1, 0.6, 0.9, 1, 0.9, 0.6, 0.1] },
      color: "tint",
      sprite: { texture: "square", pivot: { y: -0.5 } },
      onPixel: [
        `a *= 0.9 * smoothstep(0, 0.08, ${jet} - abs(${X})) * min(20 * v, 1)`,
        ...foam(`0.35 * v + 0.7 * smoothstep(0.2, 0, abs(${X} + 0.08))`),
      ],
      render: { aspect: 3.3, axis: { y: 1 } },
    },
    {
      name: "crown",
      worldBehaviors: false,
      emit: burst(1),
      life: 0.62,
      size: { start: 1.7, overLife: swell(0.3) },
      color: "tint",
      sprite: { texture: "square" },
      onPixel: [
        `a *= smoothstep(0.5, 0.47, v) * smoothstep(0, 0.03, ${belowRim}) * (0.9 - 0.35 * facing)`,
        ...foam(`max(0.85 - 4 * abs(${belowRim} - 0.07), 0.15 + 0.8 * ${around(6, "2 * v")})`),
      ],
      render: {
        mode: "mesh",
        mesh: "cone",
        blend: "alpha",
        lit: false,
        turn: { x: 180 },
        scale: { y: { start: 1.3, overLife: [0.5, 1, 0.85, 0.5, 0.05] } },
        dissolve: { amount: "0.7 * t * t * t", edge: 0.05 },
      },
    },
    {
      ...drops,
      name: "drops",
      emit: burst(44, 0.03),
      attributes: { turn: [0, 6.283] },
      shape: { position: { x: "0.25 * cos(turn)", y: 0.15, z: "0.25 * sin(turn)" } },
      life: "0.2 * vy + 0.03",
      direction: { x: "cos(turn)", y: [1.8, 3.6], z: "sin(turn)" },
      speed: [2.6, 4.8],
    },
    {
      ...drops,
      name: "spray",
      emit: burst(9, 0.24),
      life: 1,
      direction: { y: 1 },
      spread: 6,
      speed: [5, 5.9],
    },
  ];
}

export const waterSplash: ReadyEffect = {
  name: "waterSplash",
  meta: {
    title: "Water splash",
    description: "A crown of water, a jet that leaps from its middle, drops and ripples.",
    camera: "3d",
    once: true,
    standing: true,
  },
  params: { tint: "#1c78d4" },
  layers: /* @__PURE__ */ layers(),
};
