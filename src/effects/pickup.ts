import type { Layer } from "../format/generated/public.js";
import { burst, front, glint, needles, PIXELS, RADIUS, shining, swell, TURN, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number): Layer[] {
  const pop = 0.28;
  const above = { position: { y: 0.6 * m } };
  // The coin turns about y: its face narrows and slides aside, and its edge comes into view.
  const narrow = "max(abs(cos(19 * age)), 0.12)";
  const slide = "(0.1 * sin(38 * age))";
  const across = `((${X} - ${slide}) / ${narrow})`;
  const face = `length(${across}, ${Y})`;
  const outline = `length(max(abs(${X}) - 0.11 * abs(sin(19 * age)), 0) / ${narrow}, ${Y})`;
  const gem = `(abs(${across}) / 0.36 + abs(${Y}) / 0.5)`;
  const rim = `smoothstep(0.62, 0.68, ${face}) * (0.35 + 0.6 * (${Y} - ${across}))`;
  const emblem = `smoothstep(1.05, 0.9, ${gem}) * (0.55 + 0.2 * sign(${Y}) - 0.35 * sign(${across}))`;
  const gleam = `0.7 * smoothstep(0.25, 0.05, abs(${X} + ${Y} - 3 * t + 1.2))`;
  const light = `mix(0.8 + ${rim} + ${emblem} + ${gleam}, 0.55, smoothstep(0.8, 0.86, ${face}))`;
  // Light alone is lost on white, so these are painted, from a dark edge to a pale middle.
  const painted = (cover: string, brightness: string, layer: Layer): Layer => ({
    worldBehaviors: false,
    color: "tint",
    sprite: { texture: "square" },
    onPixel: [
      // The brightness is kept in r, so that it is worked out once.
      `r = ${brightness}`,
      ...["b", "g", "r"].map(
        (it) => `${it} = min(pow(tint.${it}, 2 - min(r, 1)) * (0.2 + r) + pow(max(r - 1, 0), 2), 1)`,
      ),
      `a *= clamp(${cover}, 0, 1)`,
    ],
    ...layer,
  });
  const star = `(1 - pow(abs(${X}), 0.62) - pow(abs(${Y}), 0.62))`;
  const twinkles = (layer: Layer): Layer => painted(`14 * ${star}`, `(0.55 + 2.4 * ${star})`, layer);
  const rays = `noise(3.5 * cos(2 * pi * ${TURN}), 3.5 * sin(2 * pi * ${TURN}), 0.5 + t)`;
  return [
    shining(`(1.5 + 2.6 * ${rays}) * max(1 - ${RADIUS}, 0) * smoothstep(0, 0.2, ${RADIUS} + 0.2 - 0.7 * t)`, {
      name: "rays",
      emit: burst(1, pop - 0.02),
      shape: above,
      life: 0.32,
      size: { start: 1.7 * m, overLife: swell(0.35) },
      alpha: { overLife: [1, 0.8, 0] },
    }),
    painted(`20 * (0.92 - ${outline})`, light, {
      name: "token",
      emit: burst(1),
      life: pop + 0.02,
      velocity: { y: (1.2 * m) / pop },
      acceleration: { y: (-1.2 * m) / pop ** 2 },
      size: { start: 0.42 * m, overLife: [0.85, 1, 1.1, 0.9] },
    }),
    front(0.16, {
      name: "ring",
      emit: burst(1, pop),
      shape: above,
      life: 0.2,
      size: { start: 1.3 * m, overLife: swell(0.3) },
    }),
    needles(0.06, {
      name: "streaks",
      emit: burst(12, pop),
      shape: above,
      life: [0.18, 0.34],
      speed: [3 * m, 7 * m],
      size: { start: 0.04 * m, overLife: [1, 1, 0] },
      behaviors: [{ type: "drag", rate: 7 }],
    }),
    twinkles({
      name: "stars",
      emit: burst(20, pop),
      shape: above,
      life: [0.4, 0.95],
      speed: [1.2 * m, 4.4 * m],
      velocity: { y: 0.9 * m },
      size: { start: `${m} * (0.1 + 0.28 * pow(random(), 2))`, overLife: [0.4, 1, 0.65, 0.95, 0.45, 0.6, 0] },
      rotation: [-20, 20],
      spin: [-70, 70],
      behaviors: [
        { type: "drag", rate: 5.5 },
        { type: "gravity", y: -2 * m },
      ],
    }),
    twinkles({
      name: "sparkles",
      emit: { rate: 40 },
      duration: pop,
      shape: { type: "sphere", radius: 0.24 * m, position: { y: `${0.6 * m} * time / ${pop}` } },
      life: [0.25, 0.5],
      size: { start: [0.1 * m, 0.2 * m], overLife: [0.3, 1, 0.5, 0] },
    }),
    glint({
      name: "flash",
      emit: burst(1, pop - 0.03),
      shape: above,
      life: 0.24,
      size: { start: 1.2 * m, overLife: [0.4, 1, 0.5, 0] },
    }),
  ];
}

export const pickup: ReadyEffect = {
  name: "pickup",
  meta: {
    title: "Pickup",
    description: "A coin hops up spinning, and bursts into rays and twinkling stars.",
    camera: "3d",
    focus: { x: 0, y: 0.55, height: 1.9 },
    once: true,
  },
  params: { tint: "#ffa400" },
  layers: /* @__PURE__ */ layers(1),
};

export const pickup2d: ReadyEffect = {
  name: "pickup2d",
  meta: {
    title: "Pickup in 2D",
    description: "A coin hops 30 pixels up, and bursts into rays and twinkling stars.",
    camera: "2d",
    once: true,
  },
  dimensions: 2,
  params: { tint: "#ffa400" },
  layers: /* @__PURE__ */ layers(PIXELS),
};
