import type { Layer } from "../format/generated/public.js";
import { burst, front, glint, PIXELS, RADIUS, shining, swell, TURN, X, Y } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number): Layer[] {
  const pop = 0.28;
  const above = { position: { y: 0.6 * m } };
  const coin = `length(${X} / max(abs(cos(20 * age)), 0.2), ${Y})`;
  // The distance to a side of a star with five points, folded into a tenth of a turn.
  const fold = `(2 * pi / 5 * abs(fract(5 * ${TURN}) - 0.5))`;
  const star = `(0.33 - ${RADIUS} * sin(${fold} + 0.36))`;
  return [
    shining(
      `min(14 * (0.95 - ${coin}), 1.1 + 0.5 * smoothstep(0.16, 0.06, abs(${coin} - 0.62)) + 0.7 * t * t)`,
      {
        name: "token",
        emit: burst(1),
        life: pop + 0.02,
        velocity: { y: (1.2 * m) / pop },
        acceleration: { y: (-1.2 * m) / pop ** 2 },
        size: { start: 0.38 * m, overLife: [0.8, 1, 1.1, 0.8] },
      },
    ),
    front(0.16, {
      name: "ring",
      emit: burst(1, pop),
      shape: above,
      life: 0.22,
      size: { start: 1.5 * m, overLife: swell(0.3) },
    }),
    shining(`min(22 * ${star}, 1 + 2 * ${star})`, {
      name: "stars",
      emit: burst(7, pop),
      attributes: { turn: "2 * pi * id / 7" },
      shape: above,
      life: [0.55, 0.7],
      direction: { x: "sin(turn)", y: "cos(turn)" },
      speed: 3.6 * m,
      size: { start: [0.2 * m, 0.27 * m], overLife: [0.5, 1, 0.8, 0] },
      spin: [-300, 300],
      behaviors: [{ type: "drag", rate: 6 }],
    }),
    glint({
      name: "sparkles",
      emit: { rate: 30 },
      duration: 0.6,
      shape: { type: "sphere", radius: 0.35 * m, position: { y: `${0.6 * m} * min(time / ${pop}, 1)` } },
      life: [0.3, 0.6],
      velocity: { y: 0.6 * m },
      size: { start: [0.12 * m, 0.24 * m], overLife: [0, 1, 0.5, 0] },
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
    description: "A token hops up spinning, and pops into a ring of stars.",
    camera: "3d",
    once: true,
  },
  params: { tint: "#ffa400" },
  layers: /* @__PURE__ */ layers(1),
};

export const pickup2d: ReadyEffect = {
  name: "pickup2d",
  meta: {
    title: "Pickup in 2D",
    description: "A token hops 30 pixels up, and pops into a ring of stars.",
    camera: "2d",
    once: true,
  },
  dimensions: 2,
  params: { tint: "#ffa400" },
  layers: /* @__PURE__ */ layers(PIXELS),
};
