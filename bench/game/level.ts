// A mesh collider: what it costs beside one box.
import { createWorld, type Effect, type World } from "sparkdrift";
import { buildHall, HALL_RADIUS } from "./hall.js";

/** The hall, or a box in place of its floor. */
export type Level = "mesh" | "box";

/** What the tenth of the particles that touch the level do. */
export const TOUCHES = {
  /** Sparks that are thrown among the others, and hit it a few times each. */
  bounce: { height: 3.5, material: { bounce: 0.6, friction: 0.1 } },
  /** Debris that lands at once, slides and lies there, and so touches it in every step. */
  lie: { height: 0.2, material: { bounce: 0, friction: 0.6 } },
};

const SIDE = 1.3 * HALL_RADIUS;

/** Nine in ten of the particles drift between the columns, and the others are thrown from this height. */
function crowd(particles: number, height: number): Effect {
  const shape = (y: number, depth: number) =>
    ({ type: "box", position: { y }, size: { x: SIDE, y: depth, z: SIDE } }) as const;
  const shared = { life: [1, 3], spread: 180, render: { blend: "additive" } } satisfies Effect;
  return {
    layers: [
      { ...shared, emit: { rate: 0.45 * particles }, shape: shape(3.5, 3), speed: [0, 0.3] },
      {
        ...shared,
        emit: { rate: 0.05 * particles },
        shape: shape(height, 0.2),
        speed: [1, 4],
        behaviors: [{ type: "gravity" }],
      },
    ],
  };
}

export async function createLevel(
  level: Level,
  touch: keyof typeof TOUCHES,
  particles: number,
): Promise<World> {
  const world = await createWorld({ seed: 1 });
  const floor = {
    type: "box",
    position: { y: -0.5 },
    size: { x: 2 * HALL_RADIUS, y: 1, z: 2 * HALL_RADIUS },
  } as const;
  world.addBehavior({
    type: "collider",
    shape: level === "box" ? floor : { type: "mesh", ...buildHall() },
    ...TOUCHES[touch].material,
  });
  world.play(crowd(particles, TOUCHES[touch].height));
  return world;
}
