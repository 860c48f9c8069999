import type { Layer } from "../format/generated/public.js";
import { burst, puffs, RADIUS, swell, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

function layers(): Layer[] {
  // Deep water is darker than the tint and foam is nearly white, so one of them shows on any background.
  // The share is kept in r, so that it is worked out once.
  const foam = (share: string): string[] => [
    `r = clamp(${share}, 0, 1)`,
    ...["b", "g", "r"].map((it) => `${it} = mix(0.8 * tint.${it}, 0.86 + 0.16 * tint.${it}, r)`),
  ];
  const around = (cells: number, depth: string): string =>
    `noise(${cells} * cos(2 * pi * u), ${cells} * sin(2 * pi * u), ${depth})`;
  // The crown is the wide half of a cone that stands on its point. `up` is 0 at the water and 1 at its top.
  const up = "(1 - 2 * v)";
  const streaks = around(7, `5 * v + 3 * t + id`);
  const lace = around(13, "24 * v + 7 * t");
  const sheet = `(0.68 + 0.3 * ${around(1.7, "3.3 * id")} + 0.4 * ${streaks} + (0.12 + 0.7 * t) * ${lace} - ${up} - 0.3 * t * t)`;
  const churn = "noise(11 * u, 15 * v - 6 * t, 3 * t)";
  const jet = `(0.62 - 0.5 * v + 0.3 * noise(4 * u, 5 * v - 3 * t) + (0.15 + 0.5 * v * t) * ${churn} - abs(${X}))`;
  const bubbles = "noise(17 * u, 17 * v, 1.5 * t)";
  const drops: Layer = {
    size: { start: "0.018 + 0.04 * pow(random(), 3)", overLife: [1, 1, 0.6] },
    color: "tint",
    sprite: { texture: "circle" },
    onPixel: foam("1.5 * v - 0.2"),
    render: { mode: "stretched", stretch: 0.028 },
    behaviors: [{ type: "gravity" }],
  };
  const fromCrown: Layer = {
    attributes: { turn: [0, 6.283] },
    shape: { position: { x: "0.28 * cos(turn)", y: 0.15, z: "0.28 * sin(turn)" } },
    life: "0.2 * vy + 0.03",
    direction: { x: "cos(turn)", y: [1.8, 4], z: "sin(turn)" },
  };
  return [
    {
      name: "ripples",
      worldBehaviors: false,
      emit: { bursts: [{ count: 1, cycles: 3, interval: 0.3 }] },
      shape: { position: { y: 0.01 } },
      life: 1.2,
      size: { start: "2.8 - 0.4 * (id % 3)", overLife: [0.25, 0.58, 0.82, 1] },
      color: "tint",
      alpha: { overLife: [1, 0.85, 0.55, 0] },
      sprite: { texture: "square" },
      onPixel: [
        `a *= smoothstep(0.17, 0.05, abs(v - 0.76 + 0.04 * ${around(2.5, "t + id")})) * min(0.85 + ${around(4, "id + 5 * v")}, 1)`,
        ...foam(`12 * (v - 0.74 + 0.04 * ${around(2.5, "t + id")})`),
      ],
      render: { mode: "mesh", mesh: "ring", blend: "alpha", lit: false },
    },
    {
      name: "foam",
      worldBehaviors: false,
      emit: burst(1),
      shape: { position: { y: 0.015 } },
      life: 1.6,
      size: { start: 1.9, overLife: swell(0.35) },
      color: "tint",
      alpha: { overLife: [1, 1, 0.8, 0] },
      sprite: { texture: "square" },
      onPixel: [
        `a *= smoothstep(0.9, 0.5, ${RADIUS} + 0.45 * noise(6 * u, 6 * v)) * clamp(1.3 - (1 + 7 * t) * abs(${bubbles}), 0.2, 1)`,
        ...foam(`1.3 - (2.5 + 7 * t) * abs(${bubbles})`),
      ],
      render: { mode: "flat", axis: { y: 1 } },
    },
    puffs({
      name: "mist",
      emit: burst(7, 0.06),
      shape: { position: { y: 0.25 } },
      life: [0.8, 1.2],
      direction: { y: 1 },
      spread: 65,
      speed: [1.2, 3],
      size: { start: [0.8, 1.2], overLife: swell(0.3) },
      color: "0.7 + 0.3 * tint",
      alpha: { overLife: [0.1, 0.4, 0.22, 0] },
      render: { brightness: 1.3 },
      behaviors: [{ type: "drag", rate: 4 }],
    }),
    {
      name: "jet",
      worldBehaviors: false,
      emit: burst(1, 0.16),
      life: 0.85,
      size: { start: 0.55, overLife: [0.2, 0.65, 0.92, 1, 0.92, 0.65, 0.2] },
      color: "tint",
      alpha: { overLife: [1, 1, 1, 0.9, 0] },
      sprite: { texture: "square", pivot: { y: -0.5 } },
      onPixel: [
        `a *= 0.92 * smoothstep(0, 0.14, ${jet} - pow(v, 12)) * min(14 * v, 1)`,
        ...foam(`0.35 + 0.5 * v - 0.6 * ${X} + 0.9 * ${churn}`),
      ],
      render: { aspect: 2.9, axis: { y: 1 } },
    },
    {
      name: "crown",
      worldBehaviors: false,
      emit: burst(1),
      life: 0.62,
      size: { start: 1.7, overLife: swell(0.3) },
      color: "tint",
      alpha: { overLife: [1, 1, 1, 0.8, 0] },
      sprite: { texture: "square" },
      onPixel: [
        `a *= smoothstep(0.5, 0.46, v) * smoothstep(0, 0.09, ${sheet}) * smoothstep(0, 0.04, v) * 0.92`,
        ...foam(`1.15 - 2 * ${sheet} + 0.5 * ${lace} + 0.6 * ${streaks}`),
      ],
      render: {
        mode: "mesh",
        mesh: "cone",
        blend: "alpha",
        lit: false,
        turn: { x: 180 },
        scale: { y: { start: 1.4, overLife: [0.6, 1, 0.9, 0.6, 0.15] } },
      },
    },
    // Each sprite is a cloud of specks, which costs less than a particle for each.
    {
      ...fromCrown,
      name: "spray",
      emit: burst(14, 0.03),
      speed: [2.6, 4.4],
      size: { start: [0.5, 0.7], overLife: swell(0.4) },
      rotation: [0, 360],
      color: "tint",
      alpha: { overLife: [1, 1, 0.8, 0] },
      sprite: { texture: "square" },
      onPixel: [
        `a *= smoothstep(0, 0.12, noise(8 * ${X}, 8 * ${Y}, 1.7 * id) - 0.2 - 0.3 * t - 0.6 * pow(${RADIUS}, 3))`,
        ...foam(`0.7 + 1.5 * noise(7 * u, 7 * v, id)`),
      ],
      behaviors: [{ type: "gravity" }],
    },
    { ...drops, ...fromCrown, name: "drops", emit: burst(48, 0.02), speed: [2.2, 5] },
    {
      ...drops,
      name: "plume",
      emit: burst(16, 0.2),
      life: "0.2 * vy",
      direction: { y: 1 },
      spread: 9,
      speed: [4, 6],
    },
  ];
}

export const waterSplash: ReadyEffect = {
  name: "waterSplash",
  meta: {
    title: "Water splash",
    description:
      "A crown of water tears into spray, a jet leaps from its middle, and foam and ripples spread.",
    camera: "3d",
    focus: { x: 0, y: 0.5, height: 2.4 },
    once: true,
    standing: true,
  },
  params: { tint: "#1c78d4" },
  layers: /* @__PURE__ */ layers(),
};
