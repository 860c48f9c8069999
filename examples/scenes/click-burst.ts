// The classic click burst: speeds are whole pixels in a tick of 1/60 s, and its y points down.
import type { Layer } from "sparkdrift";
import type { EffectScene } from "./scene.js";

/** `rise` is −1 for the diagonal that falls to the right, and 1 for the one that climbs. */
function shapes(texture: string, color: string, rise: 1 | -1): Layer {
  return {
    name: `${texture}s`,
    attributes: { way: "1 - 2 * mod(id, 2)", across: [0, 1], along: [0, 1], bulk: [0, 1], stamina: [0, 1] },
    velocity: { x: "60 * way * floor(5 * across)", y: `${60 * rise} * way * floor(5 * along)` },
    size: "floor(12 * bulk)",
    life: "(380 + floor(120 * stamina)) / 60",
    color,
    sprite: { texture },
    render: { brightness: 1.6 },
    trail: {
      duration: 0.6,
      width: [1.3, 0.2],
      alpha: [0.7, 0],
      color: "#3a78ff",
      inheritColor: false,
      blend: "additive",
    },
  };
}

export const clickBurst: EffectScene = {
  name: "clickBurst",
  title: "Click burst",
  description:
    "Each click in 450 × 280 pixels throws six squares along one diagonal, and six circles along the other.",
  view: { type: "2d", width: 450, height: 280 },
  pointer: "burst",
  moment: 2.85,
  effect: {
    name: "clickBurst",
    dimensions: 2,
    params: { squares: "#0000ff", circles: "#58d0ff" },
    layers: [shapes("square", "squares", -1), shapes("circle", "circles", 1)],
  },
};
