import type { Stage } from "sparkdrift/regl";
import { box, ground, sphere } from "../geometry/index.js";

/** Crates and standing stones about the fire. */
export function build(stage: Stage): void {
  stage.lighting = { ambient: "#4c5a90", sun: "#303c78", toSun: { x: -1, y: 2, z: 1 } };
  stage.fog = { near: 10, far: 22 };
  stage.add(ground({ radius: 14, tile: 1.3, color: "#46443f" }));
  for (const [index, bearing] of [-100, -68, -34, 4, 40, 74, 104].entries()) {
    const [angle, height] = [(bearing * Math.PI) / 180, 2.9 + 0.7 * Math.sin(2.4 * index)];
    const position = { x: 5 * Math.sin(angle), y: height / 2, z: -5 * Math.cos(angle) };
    stage.add(box({ position, size: { x: 1.3, y: height, z: 0.8 }, turn: -bearing, color: "#5e5c58" }));
  }
  const crates = [
    [-3.3, 0.5, -0.9, 1, 20],
    [-3.5, 0.35, 0.2, 0.7, -12],
    [-3.3, 1.3, -0.85, 0.6, 50],
    [2.7, 0.45, -1.6, 0.9, -25],
  ];
  for (const [x, y, z, side, turn] of crates) {
    stage.add(box({ position: { x, y, z }, size: { x: side, y: side, z: side }, turn, color: "#70502e" }));
  }
  stage.add(sphere({ position: { x: 3.1, y: 0.6, z: -0.3 }, radius: 0.6, color: "#687080", gloss: 0.8 }));
}
