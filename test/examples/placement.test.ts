import { fountain, rain, sparks } from "sparkdrift/effects";
import { expect, test } from "vitest";
import { placementOf } from "../../examples/three/placement.js";
import { highest, lowest, play } from "../playing.js";

test.each([
  ["fountain", fountain, "pool"],
  ["rain", rain, "ripples"],
  ["sparks", sparks, "glints"],
])("on the three.js page, the floor of the %s lies on the ground", async (_, effect, layer) => {
  const { emitter, run } = await play(effect, placementOf(effect));
  run(0.5);
  const { y } = emitter.read(layer);
  expect(y.length).toBeGreaterThan(0);
  // The ground's highest corner is at -0.01.
  expect(lowest(y)).toBeGreaterThan(-0.01);
  expect(highest(y)).toBeLessThan(0.05);
});

test("a file of one layer, with no meta, is placed by its collider", () => {
  const floor = { type: "collider", shape: { type: "plane", position: { y: -4 } } };
  const { position, scale } = placementOf({ behaviors: [floor] });
  expect(position.y - 4 * scale).toBeCloseTo(0);
});
