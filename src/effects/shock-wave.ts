import type { Layer } from "../format/generated/public.js";
import { burst, front, glint, needles, puffs, RADIUS, shining, swell, TURN, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

function layers(): Layer[] {
  const slam = 0.16;
  const around = (cells: number, depth: string): string =>
    `noise(${cells} * cos(2 * pi * u), ${cells} * sin(2 * pi * u), ${depth})`;
  // How far a pixel is from a crack: nine that wander outward, and a web between them near the middle.
  const spokes = `0.7 * ${RADIUS} * abs(fract(9 * ${TURN} + 0.7 * noise(2 * ${X}, 2 * ${Y}) + 0.2 * noise(8 * ${X}, 8 * ${Y})) - 0.5)`;
  const web = `0.16 * abs(noise(4 * ${X}, 4 * ${Y}, 2.5)) + 0.04 * ${RADIUS}`;
  const crack = `(0.042 * (1 - ${RADIUS}) - min(${spokes}, ${web}))`;
  const ember = `clamp(60 * ${crack} - 0.2, 0, 1.7) * smoothstep(0.8, 0.1, t)`;
  return [
    {
      name: "cracks",
      worldBehaviors: false,
      emit: burst(1, slam),
      shape: { position: { y: 0.01 } },
      life: 1.7,
      size: 5.4,
      rotation: [0, 360],
      color: "tint",
      alpha: { overLife: [1, 1, 1, 0] },
      sprite: { texture: "square" },
      onPixel: [
        `a *= max(smoothstep(-0.006, 0.004, ${crack}), 0.75 * smoothstep(0.65, 0.1, ${RADIUS})) * smoothstep(0, 0.1, min(0.15 + 5 * age, 1) - ${RADIUS})`,
        // The heat is kept in r, so that it is worked out once.
        `r = ${ember}`,
        ...["b", "g", "r"].map((it) => `${it} = 0.09 + tint.${it} * r`),
      ],
      render: { mode: "flat", axis: { y: 1 } },
    },
    front(0.08, {
      name: "gather",
      emit: burst(1),
      shape: { position: { y: 0.02 } },
      life: slam,
      size: { start: 3, overLife: [1, 0.8, 0.1] },
      alpha: { overLife: [0.2, 1, 1] },
      render: { mode: "flat", axis: { y: 1 } },
    }),
    puffs({
      name: "dust",
      emit: burst(32, slam),
      attributes: { turn: "2 * pi * (id + random()) / 32" },
      shape: { position: { y: 0.35 } },
      life: [0.8, 1.3],
      direction: { x: "cos(turn)", y: [0, 0.08], z: "sin(turn)" },
      speed: [15, 19],
      size: { start: [1.1, 1.7], overLife: swell(0.2) },
      color: "surface * (0.7 + 0.25 * random())",
      alpha: { overLife: [0, 0.8, 0.65, 0.35, 0] },
      render: { brightness: 1.2 },
      behaviors: [{ type: "drag", rate: 5.8 }],
    }),
    shining(
      `smoothstep(0.93, 0.89, v + 0.09 * ${around(5, "2 * t")}) * (3.4 * pow(v, 5 + 14 * t) + v * (0.3 - 0.6 * t)) * (1 + 0.9 * ${around(11, "v")})`,
      {
        name: "ring",
        emit: burst(1, slam),
        shape: { position: { y: 0.02 } },
        life: 0.55,
        size: { start: 7.4, overLife: swell(0.08) },
        alpha: { overLife: [1, 1, 0.7, 0] },
        render: { mode: "mesh", mesh: "ring" },
      },
    ),
    shining(
      `step(0.5, v) * (1.5 * pow(2 - 2 * v, 2) * (1 + 1.3 * ${around(7, "2 * v - 4 * t")}) - 0.15 - 0.6 * t)`,
      {
        name: "wall",
        emit: burst(1, slam),
        life: 0.5,
        size: { start: 6.7, overLife: swell(0.08) },
        alpha: { overLife: [1, 0.8, 0] },
        // The cylinder is centred on the ground, so only its upper half is drawn.
        render: {
          mode: "mesh",
          mesh: "cylinder",
          scale: { y: { start: 0.9, overLife: [1, 0.6, 0.3, 0.1] } },
        },
      },
    ),
    {
      name: "rubble",
      emit: burst(24, slam),
      attributes: { turn: [0, 6.283], push: [0.8, 3] },
      shape: { position: { x: "0.4 * push * cos(turn)", z: "0.4 * push * sin(turn)" } },
      life: [0.5, 0.95],
      // Each lands as its life ends.
      velocity: { x: "push * cos(turn)", y: "10 * life", z: "push * sin(turn)" },
      size: {
        start: "0.14 + 0.32 * pow(random(), 2)",
        overLife: [
          [0, 1],
          [0.9, 1],
          [1, 0],
        ],
      },
      rotation: [0, 360],
      spin: [-400, 400],
      color: "surface * (0.7 + 0.4 * random())",
      render: { mode: "mesh", mesh: "rock" },
      behaviors: [{ type: "gravity", y: -20 }],
    },
    needles(0.05, {
      name: "sparks",
      emit: burst(28, slam),
      attributes: { turn: [0, 6.283] },
      life: [0.3, 0.65],
      direction: { x: "cos(turn)", y: [0.05, 0.45], z: "sin(turn)" },
      speed: [7, 15],
      size: { start: [0.04, 0.07], overLife: [1, 1, 0] },
      behaviors: [{ type: "drag", rate: 4 }],
    }),
    glint({
      name: "flash",
      emit: burst(1, slam - 0.02),
      shape: { position: { y: 0.25 } },
      life: 0.16,
      size: { start: 3, overLife: [0.5, 1, 0.5, 0] },
    }),
  ];
}

export const shockWave: ReadyEffect = {
  name: "shockWave",
  meta: {
    title: "Shock wave",
    description:
      "Light gathers and slams down. The ground cracks, rubble flies, and a wall of force drives dust 3.5 metres out.",
    camera: "3d",
    focus: { x: 0, y: 0, height: 5.6 },
    once: true,
    standing: true,
  },
  params: { tint: "#ff6a1c", surface: "#b8a890" },
  layers: /* @__PURE__ */ layers(),
};
