import type { Layer } from "../format/generated/public.js";
import { burst, PIXELS, puffs, swell, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number, isFlat: boolean): Layer[] {
  // Below 1 inside a boot's outline, which is widest at the ball and narrowest at the arch.
  const sole = `(pow(abs(${X} + 0.06 * sin(4 * ${Y})) / (0.35 + 0.06 * ${Y} - 0.06 * cos(6 * ${Y} + 1.5)), 3) + pow(abs(${Y}) / 0.92, 5))`;
  const tread = `mix(0.85, smoothstep(-0.7, 0.5, sin(24 * ${Y} - 16 * abs(${X}))), 0.65 * step(-0.45, ${Y}))`;
  const print: Layer = {
    name: "print",
    worldBehaviors: false,
    emit: burst(1),
    shape: { position: { y: 0.005 } },
    life: 1.6,
    size: 0.34,
    rotation: -90,
    color: "0.5 * tint",
    alpha: { overLife: [0.85, 0.85, 0.7, 0] },
    sprite: { texture: "square" },
    onPixel: [`a *= smoothstep(1.25, 0.5, ${sole} + 0.4 * noise(14 * u, 14 * v)) * ${tread}`],
    render: { mode: "flat", axis: { y: 1 } },
  };
  return [
    ...(isFlat ? [] : [print]),
    puffs({
      name: "skirt",
      emit: burst(7),
      attributes: { turn: "2 * pi * (id + random()) / 7" },
      shape: { position: { x: -0.08 * m, y: 0.04 * m } },
      life: [0.45, 0.7],
      velocity: { x: `${m} * (1.4 * cos(turn) - 0.8)`, y: 0.1 * m, z: isFlat ? 0 : "1.3 * sin(turn)" },
      size: { start: [0.32 * m, 0.44 * m], overLife: swell(0.3) },
      rotation: [-8, 8],
      spin: 0,
      color: "0.9 * tint",
      alpha: { overLife: [0.7, 0.4, 0] },
      render: { aspect: 0.4, brightness: 1.25 },
      behaviors: [{ type: "drag", rate: 7 }],
    }),
    // A wedge: what is kicked hardest goes farthest back, rises most and rolls into the largest billow.
    puffs({
      name: "dust",
      emit: burst(14),
      attributes: { reach: "1 - (id % 14 + random()) / 14" },
      shape: { position: { x: -0.08 * m, y: 0.04 * m } },
      life: "0.6 + 0.55 * reach + 0.15 * random()",
      velocity: {
        x: `${-m} * (0.3 + 4.4 * reach)`,
        y: `${m} * reach * (0.3 + 1.5 * reach * random())`,
        z: isFlat ? 0 : "reach * (1.4 * random() - 0.7)",
      },
      size: { start: `${m} * (0.15 + 0.36 * reach)`, overLife: [0.3, 0.68, 0.86, 1, 1.1, 1.2] },
      spin: [20, 90],
      color: "tint * (0.85 + 0.25 * random())",
      alpha: { overLife: [0.9, 0.75, 0.55, 0.32, 0] },
      render: { brightness: 1.25 },
      behaviors: [
        { type: "drag", rate: 7 },
        { type: "gravity", x: -0.4 * m, y: 0.5 * m },
      ],
    }),
    {
      name: "streaks",
      emit: burst(6),
      shape: { position: { x: -0.12 * m, y: 0.03 * m } },
      life: [0.18, 0.3],
      direction: { x: -1, y: [0.15, 0.8] },
      speed: [3 * m, 5 * m],
      size: [0.04 * m, 0.08 * m],
      color: "tint",
      alpha: { overLife: [1, 0.8, 0] },
      render: { mode: "stretched", stretch: 0.09 },
      behaviors: [{ type: "drag", rate: 6 }],
    },
    {
      name: "grit",
      emit: burst(14),
      shape: { position: { x: -0.08 * m } },
      life: [0.3, 0.55],
      velocity: { x: [-2.6 * m, -0.7 * m], y: `${4.9 * m} * life`, z: isFlat ? 0 : [-0.5, 0.5] },
      size: `${m} * (0.012 + 0.022 * pow(random(), 2))`,
      color: "tint * (0.4 + 0.6 * random())",
      sprite: { texture: "circle" },
      render: { mode: "stretched", stretch: 0.006 },
      behaviors: [{ type: "gravity", y: -9.8 * m }],
    },
  ];
}

export const footstepDust: ReadyEffect = {
  name: "footstepDust",
  meta: {
    title: "Footstep dust",
    description: "A plume of dust and grit, kicked back by a foot that heads along +x.",
    camera: "3d",
    focus: { x: -0.1, y: 0.1, height: 0.9 },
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
    description: "A plume of dust and grit, kicked 45 pixels back.",
    camera: "2d",
    once: true,
    standing: true,
  },
  dimensions: 2,
  params: { tint: "#b89c74" },
  layers: /* @__PURE__ */ layers(PIXELS, true),
};
