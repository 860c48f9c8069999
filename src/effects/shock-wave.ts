import type { Layer } from "../format/generated/public.js";
import { burst, front, glint, needles, puffs, shining, swell } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

function layers(): Layer[] {
  const slam = 0.16;
  const around = (cells: number, depth: string): string =>
    `noise(${cells} * cos(2 * pi * u), ${cells} * sin(2 * pi * u), ${depth})`;
  return [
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
      emit: burst(26, slam),
      attributes: { turn: "2 * pi * (id + random()) / 26" },
      shape: { position: { y: 0.22 } },
      life: [0.7, 1.1],
      direction: { x: "cos(turn)", y: 0.02, z: "sin(turn)" },
      speed: [14.5, 16.5],
      size: { start: [0.9, 1.3], overLife: swell(0.2) },
      color: "surface",
      alpha: { overLife: [0, 0.4, 0.35, 0] },
      behaviors: [{ type: "drag", rate: 4.4 }],
    }),
    shining(
      `smoothstep(1, 0.97, v) * (2.4 * pow(v, 9 + 30 * t) + v * v * (0.5 - 0.6 * t + 0.7 * ${around(9, "v")}))`,
      {
        name: "ring",
        emit: burst(1, slam),
        shape: { position: { y: 0.02 } },
        life: 0.7,
        size: { start: 7, overLife: swell(0.08) },
        alpha: { overLife: [1, 1, 0.7, 0] },
        render: { mode: "mesh", mesh: "ring" },
      },
    ),
    shining(
      `step(0.5, v) * (1.2 * pow(2 - 2 * v, 2.5) * (1 + 0.35 * ${around(2, "9 * v - 4 * t")}) - 0.3 * t)`,
      {
        name: "wall",
        emit: burst(1, slam),
        life: 0.6,
        size: { start: 6.7, overLife: swell(0.08) },
        alpha: { overLife: [1, 0.8, 0] },
        // The cylinder is centred on the ground, so only its upper half is drawn.
        render: {
          mode: "mesh",
          mesh: "cylinder",
          scale: { y: { start: 0.8, overLife: [1, 0.6, 0.3, 0.1] } },
        },
      },
    ),
    front(0.1, {
      name: "echo",
      emit: burst(1, slam + 0.12),
      shape: { position: { y: 0.03 } },
      life: 0.55,
      size: { start: 5, overLife: swell(0.1) },
      render: { mode: "flat", axis: { y: 1 } },
    }),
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
    description: "Light gathers and slams down, and a wall of force drives dust 3.5 metres out.",
    camera: "3d",
    once: true,
    standing: true,
  },
  params: { tint: "#ff6a1c", surface: "#b8a890" },
  layers: /* @__PURE__ */ layers(),
};
