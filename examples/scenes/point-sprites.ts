// jMonkeyEngine's point sprite test. Its points of size 0.05 are four times that wide.
import type { LayeredEffect, EffectScene } from "./scene.js";

function cloud(count: number): LayeredEffect {
  return {
    name: "pointSprites",
    params: { tint: { value: 0, min: 0, max: 1 }, opacity: { value: 1, min: 0.02, max: 1 } },
    layers: [
      {
        capacity: count,
        emit: { rate: 20, bursts: [{ count, cycles: "forever", interval: 60.05 }] },
        shape: { type: "box", size: { x: 3.6, y: 3.6, z: 3.6 } },
        life: 60,
        size: 0.2,
        onUpdate: [
          "r = 1 - tint * (0.5 - x / 3.6)",
          "g = 1 - tint * (0.6 - y / 4.5)",
          "b = 1 - tint * (0.3 + (x + y) / 12)",
          "a = opacity",
        ],
        sprite: { texture: "smoke", columns: 15, fps: 0, startFrame: "random" },
        render: { mode: "point", blend: "additive" },
      },
    ],
  };
}

export const pointSprites: EffectScene = {
  name: "pointSprites",
  title: "Point sprites",
  description: "Ten thousand still points in one draw call, each with its own frame of a smoke sheet.",
  effect: cloud(10_000),
  params: { tint: 1, opacity: 0.14 },
  variant: { label: "Capacity 5,000", effect: cloud(5000) },
  view: { type: "3d", position: { y: 3.2, z: 7.8 }, target: { y: -0.25 }, fov: 45 },
  drift: 14,
  moment: 2.4,
};
