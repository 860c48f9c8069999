import type { Layer } from "../format/generated/public.js";
import { FIT, ROOM } from "./fit.js";
import type { ReadyEffect } from "./ready.js";

/** Snow that enters at the top. `count` are in the air of a box of 800 by 600, and `pace` multiplies their speed. */
function falling(count: number, pace: number, layer: Layer): Layer {
  const speed = `${pace} * (16 + 0.055 * viewHeight)`;
  const sway = `${FIT} * (22 * noise(0.35 * age, id) + 14 * noise(0.15 * time))`;
  return {
    prewarm: 26,
    emit: { rate: `density * ${count} * ${ROOM} * ${speed} / viewHeight` },
    shape: {
      position: { x: "viewWidth * (fract(0.618 * id + 0.2 * random()) - 0.5)", y: "viewHeight / 2 + 12" },
    },
    life: 90,
    velocity: { x: "wind", y: "-fall" },
    sprite: { texture: "circle" },
    ...layer,
    // `lain` counts the seconds for which it has hardly moved.
    attributes: { near: [0, 1], fall: `${speed} * (0.75 + 0.5 * near)`, lain: 0, ...layer.attributes },
    behaviors: [
      { type: "wind", velocity: { x: `(wind + ${sway}) * (lain == 0)`, y: "-fall" }, rate: 2 },
      { type: "edges", top: "none", bottom: "kill" },
      ...(layer.behaviors ?? []),
    ],
    onUpdate: ["lain = abs(vy) < 0.3 * fall ? lain + dt : 0", ...(layer.onUpdate ?? [])],
  };
}

function distant(): Layer {
  return falling(260, 0.7, {
    name: "distant",
    worldBehaviors: false,
    size: `sqrt(${FIT}) * (2 + 1.8 * near)`,
    color: "tint",
    alpha: [0.5, 0.9],
  });
}

/** A flake that lands spreads into a mound. They are of one colour, so that they join into a drift. */
function flakes(): Layer {
  const isOnGround = "y < 2 - viewHeight / 2";
  const melting = "smoothstep(settle, 0.6 * settle, lain)";
  const depth = `${FIT} * min(viewHeight / 200 + 0.3, 1) * (19 + 14 * noise(x / (130 * ${FIT}), 0.5))`;
  const [across, up] = ["(2 * u - 1) * size / width", "(v - 0.5) * size / height"];
  return falling(150, 1, {
    name: "flakes",
    attributes: {
      flake: `sqrt(${FIT}) * (3.8 + 5 * near * near)`,
      width: "flake",
      height: "flake",
      spread: 0,
    },
    size: "2 * flake",
    behaviors: [
      {
        type: "collider",
        space: "world",
        shape: { type: "plane", position: { y: "-viewHeight / 2" } },
        bounce: 0,
        friction: 4,
      },
    ],
    onUpdate: [
      "spread = smoothstep(0.3, 3, lain)",
      `width = mix(flake, ${isOnGround} ? 130 * ${FIT} : 2.6 * flake + 12, spread)`,
      `height = mix(flake, ${isOnGround} ? 2 * ${depth} * smoothstep(-1, 6, lain) : 0.9 * flake + 8, spread) * ${melting}`,
      "size = max(width, 2 * height)",
      ...["r", "g", "b"].map((it) => `${it} = mix(tint.${it}, 1, 0.4)`),
    ],
    killWhen: "lain > settle",
    sprite: { texture: "square" },
    render: { aspect: 0.5 },
    // From a disc to the upper half of a bell.
    onPixel: [
      `a *= clamp((1 - length(${across}, ${up} / max(1 - spread * pow(${across}, 2), 0.03))) * height * 0.7, 0, 1)`,
      "a *= clamp((v - 0.5) * size / 2 + mix(flake, 1.5, spread), 0, 1)",
    ],
  });
}

function crystals(): Layer {
  return falling(13, 1.15, {
    name: "crystals",
    size: `${FIT} * (17 + 15 * near)`,
    color: "tint",
    rotation: [0, 60],
    spin: [-40, 40],
    onUpdate: ["a = 1 - lain"],
    killWhen: "lain > 1",
    onPixel: ["a = min(1.5 * a, 1)"],
    sprite: { texture: "snowflake", columns: 3, rows: 2, fps: 0, startFrame: "random" },
  });
}

export const snowfall: ReadyEffect = {
  name: "snowfall",
  meta: {
    title: "Snowfall",
    description: "Snow that settles in drifts along the bottom edge, and on whatever is in its way.",
    camera: "2d",
  },
  params: {
    density: { value: 1, min: 0, max: 4 },
    wind: { value: 6, min: -60, max: 60 },
    settle: { value: 20, min: 0.5, max: 60 },
    tint: "#9cc0f5",
  },
  dimensions: 2,
  layers: [/* @__PURE__ */ distant(), /* @__PURE__ */ crystals(), /* @__PURE__ */ flakes()],
};
