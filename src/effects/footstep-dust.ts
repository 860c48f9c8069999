import type { Layer } from "../format/generated/public.js";
import { burst, PIXELS, puffs, swell, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number, isFlat: boolean): Layer[] {
  const sole = `min(length(${X} / 0.42, (${Y} - 0.33) / 0.6), length(${X} / 0.33, (${Y} + 0.64) / 0.28))`;
  const print: Layer = {
    name: "print",
    worldBehaviors: false,
    emit: burst(1),
    shape: { position: { y: 0.005 } },
    life: 1.4,
    size: 0.32,
    rotation: 90,
    color: "0.5 * tint",
    alpha: { overLife: [0.7, 0.7, 0] },
    sprite: { texture: "square" },
    onPixel: [`a *= smoothstep(1, 0.85, ${sole})`],
    render: { mode: "flat", axis: { y: 1 } },
  };
  return [
    ...(isFlat ? [] : [print]),
    puffs({
      name: "dust",
      emit: burst(8),
      attributes: { turn: "2 * pi * (id + random()) / 8" },
      shape: { position: { y: 0.06 * m } },
      life: [0.5, 0.85],
      velocity: {
        x: `${m} * (1.6 * cos(turn) - 0.8)`,
        y: [0.05 * m, 0.5 * m],
        z: isFlat ? 0 : "1.1 * sin(turn)",
      },
      size: { start: [0.24 * m, 0.4 * m], overLife: swell(0.3) },
      color: "tint",
      alpha: { overLife: [0.9, 0.65, 0] },
      behaviors: [
        { type: "drag", rate: 5.5 },
        { type: "gravity", y: 0.6 * m },
      ],
    }),
    {
      name: "grit",
      emit: burst(6),
      life: [0.25, 0.38],
      direction: { x: -0.7, y: 1 },
      spread: 28,
      speed: [1.4 * m, 2.3 * m],
      size: { start: [0.018 * m, 0.035 * m], overLife: [1, 1, 0.4] },
      color: "0.7 * tint",
      sprite: { texture: "circle" },
      behaviors: [{ type: "gravity", y: -9.8 * m }],
    },
  ];
}

export const footstepDust: ReadyEffect = {
  name: "footstepDust",
  meta: {
    title: "Footstep dust",
    description: "A low puff and some grit, kicked back by a foot that heads along +x.",
    camera: "3d",
    once: true,
    standing: true,
  },
  params: { tint: "#b89c74" },
  layers: /* @__PURE__ */ layers(1, false),
};

export const footstepDust2d: ReadyEffect = {
  name: "footstepDust2d",
  meta: {
    title: "Footstep dust in 2D",
    description: "A low puff and some grit, 35 pixels wide.",
    camera: "2d",
    once: true,
    standing: true,
  },
  dimensions: 2,
  params: { tint: "#b89c74" },
  layers: /* @__PURE__ */ layers(PIXELS, true),
};
