import { campfire } from "sparkdrift/effects";
import { build } from "../levels/firelight.js";
import type { EffectScene } from "./scene.js";
import { softened } from "./softened.js";

export const firelight: EffectScene = {
  name: "firelight",
  title: "Firelight",
  description:
    "The flames light the stones around them. Switch bloom and ambient occlusion to see each one's part.",
  effect: softened(campfire, { usual: 0.3, glow: 2 }),
  view: { type: "3d", position: { x: 0.8, y: 3.2, z: 8 }, target: { y: 1.3 }, fov: 46 },
  build,
  ssao: true,
};
