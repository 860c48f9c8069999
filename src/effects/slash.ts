import type { Layer } from "../format/generated/public.js";
import { burst, needles, PIXELS, shining, swell } from "./parts.js";
import type { ReadyEffect } from "./ready.js";

/** `m` is a metre, in the effect's units. */
function layers(m: number): Layer[] {
  // `along` is 0 at the crescent's tail and 1 at its point, and `depth` is 0 at its outer edge.
  const head = "(1 - pow(max(1 - 3 * t, 0), 2))";
  const along = `clamp((u - 0.8 * t * t) / max(${head} - 0.8 * t * t, 0.01), 0, 1)`;
  const depth = `((1 - v) / (0.001 + 0.85 * sin(pi * pow(${along}, 1.7))))`;
  const streaks = "noise(2 * u, 13 * v, 9 * random())";
  const swing = { swing: `1.45 - 2.9 * (1 - pow(1 - min(time / 0.14, 1), 2))` };
  const onArc = (radius: number): Layer["shape"] => ({
    position: { x: `${radius * m} * cos(swing)`, y: `${radius * m} * sin(swing)` },
  });
  return [
    shining("u * u * sin(pi * v * v) * (1 + noise(9 * u, v))", {
      name: "blade",
      emit: { rate: 200 },
      duration: 0.13,
      attributes: swing,
      shape: onArc(0.7),
      life: 0.16,
      size: 0.9 * m,
      alpha: { overLife: [0.8, 0] },
      render: { mode: "ribbon", axis: { x: "cos(swing)", y: "sin(swing)" }, smooth: true },
    }),
    shining(
      `min(3.4 * (1 - ${depth}) * (1 - 0.6 * ${depth}) + ${depth} * ${streaks} - 5 * t * t * (0.6 + ${streaks}), 30 * (1 - v)) * step(${depth}, 1)`,
      {
        name: "crescent",
        emit: burst(1),
        life: 0.42,
        size: { start: 2.6 * m, overLife: swell(0.9) },
        alpha: { overLife: [1, 1, 0.8, 0] },
        render: { mode: "mesh", mesh: "arc", turn: { x: -90, y: 90 } },
      },
    ),
    needles(0.05, {
      name: "sparks",
      emit: { rate: 130 },
      duration: 0.13,
      attributes: swing,
      shape: onArc(1.15),
      life: [0.2, 0.45],
      direction: { x: "sin(swing) + 0.4 * cos(swing)", y: "0.4 * sin(swing) - cos(swing)" },
      spread: 14,
      speed: [2 * m, 6 * m],
      size: { start: [0.025 * m, 0.05 * m], overLife: [1, 1, 0] },
      behaviors: [{ type: "drag", rate: 7 }],
    }),
  ];
}

export const slash: ReadyEffect = {
  name: "slash",
  meta: {
    title: "Slash",
    description: "A sword's crescent that cuts downward through +x, and frays into streaks.",
    camera: "3d",
    focus: { x: 0.5, y: 0, height: 3.1 },
    once: true,
  },
  params: { tint: "#1c6cff" },
  layers: /* @__PURE__ */ layers(1),
};

export const slash2d: ReadyEffect = {
  name: "slash2d",
  meta: {
    title: "Slash in 2D",
    description: "A sword's crescent that cuts downward through +x, 130 pixels tall.",
    camera: "2d",
    once: true,
  },
  dimensions: 2,
  params: { tint: "#1c6cff" },
  layers: /* @__PURE__ */ layers(PIXELS),
};
