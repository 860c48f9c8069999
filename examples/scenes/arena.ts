import { CAST } from "../../bench/game/arena.js";
import { build, load } from "../levels/arena.js";
import type { GameScene } from "./scene.js";

export const arena: GameScene = {
  name: "arena",
  title: "Arena",
  description:
    "300 moving emitters of ten effects among 100 box colliders, with 50 plays and stops a second. The benchmark times this very level.",
  view: { type: "3d", position: { y: 5.6, z: 30 }, target: { y: 2.1 }, fov: 45 },
  drift: 2,
  start: 3,
  moment: 9.95,
  ssao: false,
  build,
  load,
  parts: CAST.map(({ effect }) => effect.meta.title),
};
