import type { Stage } from "sparkdrift/regl";
import { Arena, ARENA_RADIUS, CAST, MOVING_BOXES } from "../../bench/game/arena.js";
import { box, ground } from "../geometry/index.js";
import { softened } from "../scenes/softened.js";
import type { Game, LayeredEffect } from "../scenes/scene.js";

const STONES = ["#6a6e7c", "#5c6070", "#74706c"];
/** Sprites fade over this distance from the floor and the boxes. Glows are wide, and need more. */
const SOFTNESS = { usual: 0.25, glow: 1.2, haze: 1.5, heart: 1.2, flash: 1.2 };
const MOVING = "#3fb6c8";

/** Effects are not sorted among each other, so smoke is drawn first and light last, and no smoke veils a nearer fire. */
function restyle(effect: LayeredEffect): LayeredEffect {
  const layers = effect.layers.map((layer) => {
    const { render, sprite } = layer;
    if (render?.blend || render?.mode === "mesh") return layer;
    return { ...layer, render: { ...render, order: sprite?.texture === "fireball" ? -1 : -2 } };
  });
  return softened({ ...effect, layers }, SOFTNESS);
}

export function build(stage: Stage): void {
  stage.lighting = { ambient: "#303450", sun: "#6070a8", toSun: { x: -1, y: 0.7, z: 0.6 } };
  stage.fog = { near: 22, far: 85 };
  // In place of the floor's collider, whose top is at y = 0.
  stage.add(ground({ radius: 2 * ARENA_RADIUS, tile: 2, color: "#303036" }));
}

export function load(stage: Stage): Game {
  const level = new Arena(stage.world, restyle);
  const [, ...boxes] = level.boxes;
  const shapes = boxes.map(({ position, size, heading }, index) =>
    box({
      position,
      size,
      turn: heading,
      color: index < MOVING_BOXES ? MOVING : STONES[index % STONES.length],
    }),
  );
  const removers = shapes.map((shape) => stage.add(shape));
  return {
    advance(seconds) {
      level.advance(seconds);
      for (let index = 0; index < MOVING_BOXES; index++)
        Object.assign(shapes[index].position, boxes[index].position);
    },
    setVisible: (part, visible) =>
      level.setVisible(
        CAST.findIndex(({ effect }) => effect.meta.title === part),
        visible,
      ),
    counters: () => ({
      Plays: level.plays,
      Completed: level.heard.completions,
      "Collisions heard": level.heard.collisions,
      "Deaths heard": level.heard.deaths,
    }),
    dispose() {
      level.dispose();
      for (const remove of removers) remove();
    },
  };
}
