// jMonkeyEngine's moving particle test, with that engine's default rate, sizes and colours.
import type { EffectScene } from "./scene.js";
import { dottedFloor, lantern } from "./scenery.js";

export const movingEmitter: EffectScene = {
  name: "movingEmitter",
  title: "Moving emitter",
  description: "Smoke is born evenly along the emitter's way, however far it goes in one frame.",
  view: { type: "3d", position: { y: 3, z: 5.8 }, target: { y: -0.6 }, fov: 45 },
  circle: 2,
  params: { tint: "#70b0ff" },
  scenery: { still: dottedFloor(-1.2, "#5a74a8"), onEmitter: lantern },
  start: 1,
  moment: 2.1,
  effect: {
    name: "movingEmitter",
    params: { tint: "#ffffff" },
    layers: [
      {
        capacity: 300,
        emit: { rate: 20 },
        life: 1,
        velocity: { x: [-0.5, 0.5], y: [-0.5, 0.5], z: [-0.5, 0.5] },
        size: { start: 0.4, end: 4 },
        color: { start: "0.4 * tint", end: "0.1 * tint" },
        alpha: { start: 0.5, end: 0 },
        sprite: { texture: "smoke", columns: 15, blendFrames: true },
        render: { blend: "additive", brightness: 2 },
      },
    ],
  },
};
