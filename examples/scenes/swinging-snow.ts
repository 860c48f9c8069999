// AndEngine's snow, on a screen of 800 by 480 pixels whose middle is the origin.
import type { EffectScene } from "./scene.js";

/** Pixels, before a flake's scale of 0.2 to 0.5. */
const SPRITE = 100;

export const swingingSnow: EffectScene = {
  name: "swingingSnow",
  title: "Swinging snow",
  description: "Flakes in 800 × 480 pixels. Each swings ever wider, drifts with the wind, and fades.",
  // A narrow canvas loses the sides, rather than show where the flakes begin.
  view: { type: "2d", width: 400, height: 480 },
  background: "#0e1c3c",
  backdrop: new URL("winter.svg", import.meta.url),
  bloom: false,
  start: 10,
  moment: 14,
  effect: {
    name: "swingingSnow",
    dimensions: 2,
    params: { wind: { value: 0, min: -12, max: 12 }, swing: { value: 1, min: 0, max: 4 } },
    layers: [
      {
        capacity: 100,
        emit: { rate: [2, 5] },
        shape: { type: "box", position: { y: 240 }, size: { x: 800, y: 1 } },
        life: 10,
        velocity: { x: [-3, 3], y: [-20, -40] },
        acceleration: { x: [-3, 3], y: [-3, -5] },
        rotation: [0, 360],
        size: [0.2 * SPRITE, 0.5 * SPRITE],
        color: ["#cfe4ff", "#ffffff"],
        alpha: {
          overLife: [
            [0, 1],
            [0.6, 1],
            [1, 0],
          ],
        },
        attributes: { reach: [3, 25], turns: "8 * pi * random()" },
        // An offset adds to the motion, so the swing leaves the wind its part.
        offset: { x: "swing * mix(3, reach, t) * sin(turns * t)" },
        behaviors: [{ type: "gravity", x: "wind" }],
        sprite: { texture: "snowflake", columns: 3, rows: 2, fps: 0, startFrame: "random" },
      },
    ],
  },
};
