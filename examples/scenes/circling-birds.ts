import type { EffectScene } from "./scene.js";

export const circlingBirds: EffectScene = {
  name: "circlingBirds",
  title: "Circling birds",
  description: "A saved file, played 60 units up. The birds fly level, and flap and soar by turns.",
  effect: new URL("birds.json", import.meta.url),
  position: { y: 60 },
  view: { type: "3d", position: { y: 52.5, z: 8.5 }, target: { y: 59.6 }, fov: 50 },
  background: "#d98a78",
  backdrop: new URL("dusk.svg", import.meta.url),
  bloom: false,
};
