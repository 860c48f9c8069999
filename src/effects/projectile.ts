import type { Layer } from "../format/generated/public.js";
import { burst, hot, needles, PIXELS, puffs, RADIUS, shining, X } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number): Layer[] {
  // Thin light turns pale on white, so a flame is painted instead, and darkens toward its edge.
  const flame = (strength: string, layer: Layer): Layer => ({
    color: "tint",
    sprite: { texture: "square" },
    onPixel: [
      ...hot(strength),
      ...["r", "g", "b"].map((it) => `${it} = pow(${it}, 1.6 - 0.6 * a)`),
      "a = smoothstep(0, 0.6, a)",
    ],
    ...layer,
  });
  const tongues = "(noise(4 * v + 13 * time, 8 * u, 3 * time) + 0.5 * noise(10 * v + 27 * time, 15 * u))";
  // Round at the head, and tapering behind it.
  const body = `(3.3 * v - (6 + 1.5 * v) * ${X} * ${X} - 3.3 * pow(max(v - 0.72, 0) / 0.25, 2))`;
  return [
    puffs({
      name: "smoke",
      emit: { rate: 36 },
      shape: { position: { x: -0.6 * m } },
      life: [0.4, 0.6],
      speed: [0, 0.3 * m],
      velocity: { x: -2.4 * m, y: 0.2 * m },
      size: { start: [0.45 * m, 0.6 * m], overLife: [0.6, 1, 1.2] },
      color: "0.2 + 0.14 * tint",
      alpha: { overLife: [0, 0.4, 0.22, 0] },
      render: {},
    }),
    needles(0.035, {
      name: "embers",
      emit: { rate: 40 },
      shape: { type: "sphere", radius: 0.18 * m },
      life: [0.3, 0.6],
      speed: [0.3 * m, 1.1 * m],
      velocity: { x: [-3.5 * m, -1.5 * m] },
      size: { start: [0.025 * m, 0.05 * m], overLife: [1, 0.8, 0] },
    }),
    flame(
      `(2.7 - 1.7 * t) * (1 - ${RADIUS}) * (1 + 1.1 * noise(2.5 * u + 3 * t, 4 * v, 1.3 * id)) - 0.3 * t`,
      {
        name: "wake",
        emit: { rate: 60 },
        shape: { type: "sphere", radius: 0.1 * m, position: { x: -0.3 * m } },
        life: [0.18, 0.34],
        speed: [0.1 * m, 0.6 * m],
        velocity: { x: -3 * m },
        size: { start: [0.18 * m, 0.28 * m], overLife: [1, 0.85, 0.3] },
        render: { aspect: 3.2, axis: { x: 1 } },
      },
    ),
    // The flames lie along the path, so this ball is what shows from ahead and from behind.
    flame(`3.4 * (0.85 - ${RADIUS}) + 1.6 * ${RADIUS} * (1 - ${RADIUS}) * noise(6 * u, 6 * v, 12 * time)`, {
      name: "ball",
      worldBehaviors: false,
      space: "local",
      emit: burst(1),
      life: "forever",
      size: 0.56 * m,
    }),
    flame(`(${body} + (3.9 - 3.7 * v) * ${tongues}) * min(5 * v, 1) * min(5 - 5 * abs(${X}), 1)`, {
      name: "tail",
      worldBehaviors: false,
      space: "local",
      emit: burst(1),
      life: "forever",
      size: 0.72 * m,
      onUpdate: [`size = ${0.72 * m} * min(0.3 + 8 * age, 1)`],
      sprite: { texture: "square", pivot: { y: 0.32 } },
      render: { aspect: 2.3, axis: { x: 1 } },
    }),
    shining(`1.5 * pow(max(1 - ${RADIUS}, 0), 2.2) * (1 + 0.15 * sin(40 * time))`, {
      name: "core",
      space: "local",
      emit: burst(1),
      life: "forever",
      size: 1.1 * m,
      render: { blend: "additive" },
    }),
  ];
}

export const projectile: ReadyEffect = {
  name: "projectile",
  meta: {
    title: "Projectile",
    description: "A bolt of burning energy that heads along +x. It leaves a wake when it is moved.",
    camera: "3d",
    focus: { x: -0.6, y: 0, height: 1.9 },
  },
  params: { tint: "#ff5a14" },
  layers: /* @__PURE__ */ layers(1),
};

export const projectile2d: ReadyEffect = {
  name: "projectile2d",
  meta: {
    title: "Projectile in 2D",
    description: "A bolt of burning energy that heads along +x, 85 pixels long.",
    camera: "2d",
  },
  dimensions: 2,
  params: { tint: "#ff5a14" },
  layers: /* @__PURE__ */ layers(PIXELS),
};
