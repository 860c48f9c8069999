import { expect, test } from "vitest";
import { solidsOf } from "../../src/dom/outline.js";
import { highest, play } from "../playing.js";

// A box whose size is no whole number of pixels measures as slightly elliptic.
test.each([
  [24, 24],
  [24, 23.9],
  [23.9, 24],
  [24, 12],
])("what slides round a corner of radii %d and %d falls off it", async (across, up) => {
  const { world, emitter, run } = await play({
    dimensions: 2,
    emit: { bursts: [{ count: 50 }] },
    life: 10,
    shape: { type: "box", position: { x: 99, y: 60 }, size: { x: 2, y: 10 } },
    behaviors: [{ type: "wind", velocity: { y: -60 }, rate: 2 }],
  });
  const radii = Array.from({ length: 4 }, () => [across, up] as const);
  for (const shape of solidsOf({ x: 0, y: 0, halfWidth: 100, halfHeight: 50, radii }))
    world.addBehavior({ type: "collider", shape, bounce: 0, friction: 0.2 });
  run(6);
  expect(highest(emitter.read().y)).toBeLessThan(-50);
});
