import type { Layer } from "../format/generated/public.js";
import { burst, glint, needles, PIXELS, puffs, RADIUS, shining, swell, TURN, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number, isFlat: boolean): Layer[] {
  const cracks = `0.36 + 0.55 * pow(abs(2 * fract(7 * ${TURN} + 0.3 * sin(4 * pi * ${TURN})) - 1), 5)`;
  // A chip is where five half planes overlap, each at its own angle and distance for each particle.
  const sides = [0, 1, 2, 3, 4].map((side) => {
    const angle = `${(1.257 * side).toFixed(3)} + 0.45 * sin(${side + 2} * id)`;
    return `${X} * cos(${angle}) + ${Y} * sin(${angle}) + 0.2 * sin(${side + 7} * id)`;
  });
  const chip = sides.reduce((all, side) => `max(${all}, ${side})`);
  const facets = `(0.95 + 0.3 * sign(${X} + 0.4 * ${Y}) * sin(14 * age + id) + 0.2 * sign(${Y} - 0.2))`;
  const hole: Layer = {
    name: "hole",
    worldBehaviors: false,
    emit: burst(1),
    shape: { position: { y: 0.005 } },
    life: 1.8,
    size: 0.34,
    rotation: [0, 360],
    color: {
      overLife: [
        [0, "tint"],
        [0.15, "#1c1816"],
      ],
    },
    alpha: { overLife: [1, 1, 1, 0] },
    sprite: { texture: "square" },
    onPixel: [`a *= clamp(12 * (${cracks} - ${RADIUS}), 0, 1) + 0.6 * max(1 - ${RADIUS}, 0)`],
    render: { mode: "flat", axis: { y: 1 } },
  };
  return [
    ...(isFlat ? [] : [hole]),
    puffs({
      name: "dust",
      emit: burst(10),
      attributes: { reach: "(id % 10 + random()) / 10" },
      life: [0.6, 1.1],
      direction: { y: 1 },
      spread: 11,
      speed: `${m} * (0.6 + 6 * reach)`,
      size: { start: `${m} * (0.2 + 0.3 * reach)`, overLife: swell(0.25) },
      color: "surface",
      alpha: { overLife: [0.9, 0.55, 0] },
      render: { brightness: 1.2 },
      behaviors: [{ type: "drag", rate: 9 }],
    }),
    {
      name: "chips",
      emit: burst(18),
      life: [0.4, 0.65],
      direction: { y: 1 },
      spread: 38,
      speed: [2.2 * m, 4.2 * m],
      size: { start: `${m} * (0.025 + 0.1 * pow(random(), 3))`, overLife: [1, 1, 1, 0] },
      color: "surface * (0.5 + 0.6 * random())",
      rotation: [0, 360],
      spin: [-700, 700],
      sprite: { texture: "square" },
      onPixel: [`a *= smoothstep(0.6, 0.5, ${chip})`, ...["r", "g", "b"].map((it) => `${it} *= ${facets}`)],
      behaviors: [{ type: "gravity", y: -9.8 * m }],
    },
    needles(0.055, {
      name: "sparks",
      emit: burst(14),
      life: [0.15, 0.42],
      direction: { y: 1 },
      spread: 68,
      speed: [3 * m, 8 * m],
      size: { start: 0.025 * m, overLife: [1, 1, 0] },
      behaviors: [
        { type: "drag", rate: 4 },
        { type: "gravity", y: -8 * m },
      ],
    }),
    shining(`3 * (1 - v - abs(${X}))`, {
      name: "jets",
      emit: burst(5),
      attributes: { fan: "0.5 * (id % 5 - 2) + 0.2 * random() - 0.1" },
      life: 0.11,
      size: { start: `${m} * (0.085 - 0.04 * abs(fan))`, overLife: swell(0.5) },
      alpha: { overLife: [1, 1, 0] },
      sprite: { texture: "square", pivot: { y: -0.5 } },
      render: { aspect: 8, axis: { x: "sin(fan)", y: "cos(fan)" } },
    }),
    glint({
      name: "flash",
      emit: burst(1),
      shape: { position: { y: 0.04 * m } },
      life: 0.11,
      size: { start: 0.6 * m, end: 0.2 * m },
    }),
  ];
}

export const bulletImpact: ReadyEffect = {
  name: "bulletImpact",
  meta: {
    title: "Bullet impact",
    description: "A bullet strikes a surface that faces +y: sparks, chips, a jet of dust and a hole.",
    camera: "3d",
    focus: { x: 0, y: 0.4, height: 1.4 },
    once: true,
  },
  params: { tint: "#ff8a1c", surface: "#b8a890" },
  layers: /* @__PURE__ */ layers(1, false),
};

export const bulletImpact2d: ReadyEffect = {
  name: "bulletImpact2d",
  meta: {
    title: "Bullet impact in 2D",
    description: "Sparks, chips and a jet of dust along +y, 50 pixels tall.",
    camera: "2d",
    once: true,
  },
  dimensions: 2,
  params: { tint: "#ff8a1c", surface: "#b8a890" },
  layers: /* @__PURE__ */ layers(PIXELS, true),
};
