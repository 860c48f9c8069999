import type { Layer } from "../format/generated/public.js";
import { burst, glint, needles, shining, swell, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

function layers(): Layer[] {
  const fire = 0.25;
  const along = "v * reach";
  const core = `2.8 * exp(-pow(${X} / (0.27 + 0.07 * noise(3 * ${along} - 30 * time)), 2))`;
  const halo = `0.4 * pow(1 - abs(${X}), 1.5)`;
  const coil = `1.1 * max(1 - 11 * abs(abs(${X}) - 0.7 * abs(sin(3.5 * ${along} - 22 * time))), 0)`;
  const end = { x: "reach" };
  return [
    needles(0.06, {
      name: "charge",
      space: "local",
      emit: burst(14),
      shape: { type: "sphere", radius: 0.7, surface: true },
      life: fire,
      speed: -2.6,
      size: { start: 0.04, overLife: [0.2, 1, 1] },
    }),
    {
      name: "sheath",
      space: "local",
      worldBehaviors: false,
      emit: burst(1, fire + 0.05),
      life: "forever",
      offset: { x: "reach / 2" },
      sprite: { texture: "noise", tile: { x: 2, y: "0.2 * reach" }, scroll: { y: 2.5 } },
      onPixel: [`a *= facing * min(4 * ${along}, 1) * min(4 * (reach - ${along}), 1)`],
      render: {
        mode: "mesh",
        mesh: "cylinder",
        blend: "glow",
        lit: false,
        turn: { z: -90 },
        scale: { x: 0.5, y: "reach", z: 0.5 },
        gradient: ["#000000", "#000000", "tint"],
      },
    },
    shining(
      `(${core} + ${halo} + ${coil}) * clamp(8 * ${along}, 0, 1) * clamp(8 * (reach - ${along}), 0, 1)`,
      {
        name: "ray",
        space: "local",
        emit: burst(2, fire),
        life: "forever",
        size: 0.5,
        offset: { x: "reach * (id % 2) * min(0.02 + 16 * age, 1)" },
        onUpdate: ["size = 0.5 + 0.5 * exp(-9 * age)"],
        render: { mode: "ribbon" },
      },
    ),
    shining(`1.6 * (1 - abs(${Y}))`, {
      name: "rings",
      space: "local",
      emit: { rate: 7 },
      delay: fire,
      life: 0.4,
      velocity: { x: 2.4 },
      size: { start: 0.85, overLife: swell(0.3) },
      alpha: { overLife: [1, 0.7, 0] },
      render: { mode: "mesh", mesh: "cylinder", turn: { z: 90 }, scale: { y: 0.07 } },
    }),
    glint({
      name: "source",
      space: "local",
      emit: burst(1),
      life: "forever",
      size: 0.2,
      onUpdate: [`size = min(0.15 + 4 * age, 1.1) + 0.08 * sin(50 * age)`],
    }),
    glint({
      name: "flare",
      space: "local",
      emit: { rate: 24 },
      delay: fire + 0.04,
      shape: { position: end },
      life: 0.12,
      size: { start: [1, 1.5], overLife: [0.8, 1, 0.5] },
      rotation: [0, 90],
    }),
    needles(0.08, {
      name: "sparks",
      emit: { rate: 60 },
      delay: fire + 0.05,
      shape: { position: end },
      life: [0.2, 0.45],
      direction: { x: -1 },
      spread: 85,
      speed: [2.5, 6.5],
      size: { start: [0.04, 0.07], overLife: [1, 1, 0] },
      behaviors: [
        { type: "drag", rate: 3 },
        { type: "gravity", y: -6 },
      ],
    }),
  ];
}

export const beam: ReadyEffect = {
  name: "beam",
  meta: {
    title: "Beam",
    description: "A ray of energy along +x that charges, fires and throws sparks where it ends.",
    camera: "3d",
  },
  params: { tint: "#ff1c48", reach: { value: 4, min: 0.5, max: 40 } },
  layers: /* @__PURE__ */ layers(),
};
