import type { Layer } from "../format/generated/public.js";
import { burst, glint, needles, RADIUS, shining, TURN, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

function layers(): Layer[] {
  const peak = 0.5;
  const band = (radius: number, width: number): string => `max(1 - abs(${RADIUS} - ${radius}) / ${width}, 0)`;
  return [
    shining(
      `2 * ${band(0.93, 0.05)} + 1.5 * ${band(0.55, 0.04)} + 2.5 * min(${band(0.74, 0.08)}, 0.5) * step(0.4, fract(12 * ${TURN}))`,
      {
        name: "pad",
        emit: burst(1),
        shape: { position: { y: 0.02 } },
        life: 1.3,
        size: {
          start: 1.9,
          overLife: [
            [0, 0.2],
            [0.12, 1],
            [0.7, 1],
            [1, 0.6],
          ],
        },
        spin: 140,
        alpha: { overLife: [1, 1, 1, 0] },
        render: { mode: "flat", axis: { y: 1 } },
      },
    ),
    shining(`1.7 * (1 - abs(${Y}))`, {
      name: "rings",
      emit: { bursts: [{ count: 1, cycles: 5, interval: 0.08 }] },
      life: 0.55,
      velocity: { y: 2.5 },
      acceleration: { y: 7 },
      size: { start: 1.3, overLife: [1, 1, 0.9, 0.7, 0.1] },
      render: { mode: "mesh", mesh: "cylinder", scale: { y: 0.06 } },
    }),
    shining(
      `(2.1 * pow(facing, 6) + 0.35 + 0.7 * noise(4 * cos(2 * pi * u), 4 * sin(2 * pi * u), 3 * v - 14 * age)) * smoothstep(1, 0.35, v) * min(4 * facing, 1)`,
      {
        name: "column",
        emit: burst(1, peak - 0.14),
        shape: { position: { y: 2 } },
        life: 0.5,
        alpha: { overLife: [0.1, 1, 1, 1, 0.6] },
        render: {
          mode: "mesh",
          mesh: "cylinder",
          scale: {
            x: { overLife: [0.9, 1.1, 0.45, 0.1, 0] },
            y: 4,
            z: { overLife: [0.9, 1.1, 0.45, 0.1, 0] },
          },
        },
      },
    ),
    needles(0.08, {
      name: "streaks",
      emit: { rate: 45 },
      duration: 0.65,
      shape: { type: "cone", angle: 0, radius: 0.6 },
      life: 0.45,
      speed: [1, 3],
      acceleration: { y: 18 },
      size: { start: 0.035, overLife: [0.4, 1, 0] },
    }),
    shining("1.25", {
      name: "pieces",
      emit: burst(40, peak + 0.05),
      shape: { type: "box", size: { x: 0.55, y: 1.7, z: 0.4 }, position: { y: 0.95 } },
      life: [0.5, 1],
      velocity: { x: [-0.25, 0.25] },
      acceleration: { y: [1, 5] },
      size: { start: [0.04, 0.11], overLife: [1, 0.8, 0] },
    }),
    glint({
      name: "flash",
      emit: burst(1, peak - 0.02),
      shape: { position: { y: 1.1 } },
      life: 0.22,
      size: { start: 3.2, overLife: [0.4, 1, 0.5, 0] },
      render: { aspect: 0.45 },
    }),
  ];
}

export const teleport: ReadyEffect = {
  name: "teleport",
  meta: {
    title: "Teleport",
    description: "Rings climb a person, and a column of light takes them at half a second.",
    camera: "3d",
    focus: { x: 0, y: 1.4, height: 4.2 },
    once: true,
    standing: true,
  },
  params: { tint: "#9a3cff" },
  layers: /* @__PURE__ */ layers(),
};
