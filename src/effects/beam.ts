import type { Layer } from "../format/generated/public.js";
import { burst, front, glint, needles, RADIUS, shining, swell, TURN, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

function layers(): Layer[] {
  const fire = 0.25;
  const along = "v * reach";
  const core = `2.9 * exp(-pow(${X} / (0.24 + 0.09 * noise(3 * ${along} - 30 * time)), 2))`;
  const halo = `0.4 * pow(1 - abs(${X}), 1.5)`;
  // Two arcs wander about the core, and swell and break as they run along it.
  const arc = (seed: number): string => {
    const path = `1.4 * noise(1.5 * ${along} - 13 * time, ${seed}, 5 * time) + 0.25 * noise(7 * ${along} - 30 * time, ${seed})`;
    return `max(1.7 + 1.6 * noise(1.2 * ${along} - 9 * time, ${seed + 3}) - 10 * abs(${X} - (${path})), 0)`;
  };
  const coil = `max(${arc(0.4)}, ${arc(7.6)}) * min(6 - 6 * abs(${X}), 1)`;
  const corona = `noise(3 * cos(2 * pi * ${TURN}), 3 * sin(2 * pi * ${TURN}), 14 * time)`;
  const ends = `clamp(8 * ${along}, 0, 1) * clamp(8 * (reach - ${along}), 0, 1)`;
  const ray: Layer = {
    space: "local",
    worldBehaviors: false,
    emit: burst(2, fire),
    life: "forever",
    size: 0.7,
    offset: { x: "reach * (id % 2) * min(0.02 + 16 * age, 1)" },
    onUpdate: ["size = 0.7 + 0.5 * exp(-9 * age)"],
    render: { mode: "ribbon" },
  };
  const end = { x: "reach" };
  return [
    needles(0.08, {
      name: "charge",
      space: "local",
      emit: burst(30),
      attributes: { far: [0.6, 1.3] },
      shape: { type: "sphere", radius: "far", surface: true },
      life: fire,
      speed: `-far / ${fire}`,
      size: { start: 0.06, overLife: [0.4, 1, 1] },
    }),
    front(0.25, {
      name: "gather",
      space: "local",
      emit: burst(1),
      life: fire,
      size: { start: 2.2, overLife: [1, 0.85, 0.55, 0.15] },
      alpha: { overLife: [0.1, 0.7, 1] },
    }),
    shining(`(3.6 + 2.5 * ${corona}) * pow(max(1 - ${RADIUS}, 0), 1.6)`, {
      name: "orb",
      space: "local",
      emit: burst(1),
      life: fire + 0.2,
      size: { start: 1.7, overLife: [0.2, 0.5, 0.7, 1, 0.7, 0.3] },
    }),
    // A dark bed, without which the core has nothing to be brighter than on white.
    {
      ...ray,
      name: "bed",
      color: "0.4 * tint",
      sprite: { texture: "square" },
      onPixel: [`a *= 0.95 * smoothstep(0.62, 0.3, abs(${X})) * ${ends}`],
    },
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
    shining(`max(${core} + ${halo}, ${coil}) * ${ends}`, { ...ray, name: "ray" }),
    shining(`1.6 * (1 - abs(${Y}))`, {
      name: "rings",
      space: "local",
      emit: { rate: 7 },
      delay: fire,
      life: 0.4,
      velocity: { x: 2.4 },
      size: { start: 0.85, overLife: swell(0.3) },
      alpha: { overLife: [1, 0.7, 0] },
      render: { mode: "mesh", mesh: "cylinder", turn: { z: 90 }, scale: { y: 0.12 } },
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
    focus: { x: 2, y: 0, height: 4.2 },
  },
  params: { tint: "#ff1c48", reach: { value: 4, min: 0.5, max: 40 } },
  layers: /* @__PURE__ */ layers(),
};
