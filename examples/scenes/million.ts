import type { EffectScene } from "./scene.js";

const LIFE = 5;

export const million: EffectScene = {
  name: "million",
  title: "A million particles",
  description:
    "Three rings of light, combed into silk by turbulence. It opens at a count that this device draws smoothly.",
  view: { type: "3d", position: { x: -0.6, y: 5.2, z: 10.2 }, target: { x: -0.6, y: -0.3 }, fov: 45 },
  isHeavy: true,
  seed: 3,
  drift: 4,
  start: LIFE,
  moment: 7,
  effect: {
    name: "million",
    params: {
      particles: { value: 1_000_000, min: 10_000, max: 1_000_000 },
      turbulence: { value: 1, min: 0, max: 3 },
      swirl: { value: 1, min: -2, max: 2 },
    },
    layers: [
      {
        emit: { rate: `particles / ${LIFE}` },
        life: LIFE,
        // Few particles are strung on a few threads. Many fill the gaps between more threads, and make sheets.
        attributes: {
          // As `id`, which in a minute or two would outgrow the digits of an f32.
          turn: `floor(mod(time, 8) * particles / ${LIFE})`,
          strands: "min(round(sqrt(particles) / 8), 64)",
          stray: "smoothstep(3e4, 6e5, particles) * pow(random(), 1.7)",
          angle: "2 * pi * (mod(floor(turn / 3), strands) + stray) / strands + 0.12 * time",
        },
        onSpawn: [
          "x += 1.1 * cos(angle)",
          "z += 1.1 * sin(angle)",
          "vx = 1.1 * cos(angle) + 0.8 * swirl * sin(angle)",
          "vy = 0.4 * (mod(turn, 3) - 1)",
          "vz = 1.1 * sin(angle) - 0.8 * swirl * cos(angle)",
        ],
        // Light goes as count × size² × alpha, so fewer particles are larger and brighter.
        size: "0.019 * pow(1e6 / particles, 0.25)",
        alpha: {
          start: "min(0.3 * pow(1e6 / particles, 0.3), 1)",
          overLife: [
            [0, 0.25],
            [0.3, 0.8],
            [0.8, 1],
            [1, 0],
          ],
        },
        color: {
          overLife: [
            [0, "#ffb050"],
            [0.16, "#ff5a14"],
            [0.38, "#f01860"],
            [0.62, "#6030ff"],
            [1, "#10b0ff"],
          ],
        },
        behaviors: [
          { type: "turbulence", strength: "0.6 * turbulence", frequency: 0.22, speed: 0.5 },
          { type: "drag", rate: 0.35 },
        ],
        render: { mode: "point", blend: "additive", brightness: 1.5 },
      },
    ],
  },
};
