import type { ReadyEffect } from "./ready.js";

/** Round the colour wheel, by the time of birth. */
const HUES = [
  "r = mix(r, 0.55 + 0.45 * cos(4 * time), rainbow)",
  "g = mix(g, 0.5 + 0.4 * cos(4 * time + 2.1), rainbow)",
  "b = mix(b, 0.62 + 0.38 * cos(4 * time + 4.2), rainbow)",
];

export const cursorTrail: ReadyEffect = {
  name: "cursorTrail",
  meta: {
    title: "Cursor trail",
    description: "A ribbon of shifting colour that sheds stars. Lead it with moveTo.",
    camera: "2d",
  },
  dimensions: 2,
  params: {
    length: { value: 1, min: 0.3, max: 2.5 },
    sparkle: { value: 1, min: 0, max: 3 },
    rainbow: { value: 1, min: 0, max: 1 },
    tint: "#50b8ff",
  },
  layers: [
    {
      name: "glow",
      emit: { rate: 14, perDistance: 0.07 },
      life: "0.7 * length",
      size: { start: 110, end: 40 },
      alpha: { start: 0.15, end: 0 },
      onSpawn: HUES,
      color: "tint",
      render: { blend: "additive" },
    },
    {
      name: "ribbon",
      emit: { rate: 120 },
      life: "0.7 * length",
      size: { start: 34, end: 0 },
      alpha: { overLife: [1, 0.9, 0] },
      onSpawn: HUES,
      color: "tint",
      render: { mode: "ribbon", blend: "additive", brightness: 1.8 },
    },
    {
      name: "core",
      emit: { rate: 120 },
      life: "0.45 * length",
      size: { start: 9, end: 0 },
      render: { mode: "ribbon", blend: "additive", brightness: 2 },
    },
    {
      name: "dust",
      emit: { rate: "140 * sparkle", perDistance: "1.4 * sparkle" },
      shape: { type: "circle", radius: 7 },
      life: [0.5, 1.5],
      speed: "160 * random() * random()",
      inheritVelocity: 0.05,
      size: [2, 5],
      alpha: { overLife: [1, 1, 0] },
      onSpawn: HUES,
      color: "tint",
      render: { mode: "point", blend: "additive", brightness: 2.4 },
      behaviors: [
        { type: "gravity", y: -50 },
        { type: "drag", rate: 1.5 },
        { type: "turbulence", strength: 110, frequency: 0.008 },
      ],
    },
    {
      name: "stars",
      emit: { rate: "9 * sparkle", perDistance: "0.07 * sparkle" },
      life: [0.6, 1.3],
      speed: [30, 130],
      size: { start: [22, 66], overLife: [0.3, 1, 0.5, 0.8, 0] },
      spin: [-90, 90],
      onSpawn: HUES,
      color: "tint",
      sprite: { texture: "star" },
      render: { blend: "additive", brightness: 2.6 },
      behaviors: [
        { type: "gravity", y: -70 },
        { type: "drag", rate: 1.5 },
      ],
    },
    {
      name: "head",
      space: "local",
      emit: { rate: 6 },
      prewarm: 0.5,
      life: 0.5,
      size: 70,
      alpha: { overLife: [0, 1, 0] },
      spin: 60,
      sprite: { texture: "star" },
      render: { blend: "additive", brightness: 1.6 },
    },
  ],
};
