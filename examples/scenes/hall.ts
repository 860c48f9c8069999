import { build, load, PARTS } from "../levels/hall.js";
import type { GameScene } from "./scene.js";

export const hall: GameScene = {
  name: "hall",
  title: "Hall",
  description:
    "Sparks and debris in a level of 100,000 triangles, which is one mesh collider. They glance off the columns, tumble down the steps and settle between the stones.",
  view: { type: "3d", position: { y: 3.5, z: 6.2 }, target: { y: 1.7 }, fov: 62 },
  drift: 3,
  start: 3,
  moment: 9.75,
  ssao: false,
  build,
  load,
  parts: Object.keys(PARTS),
};
