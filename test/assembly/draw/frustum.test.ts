import { expect, test } from "vitest";
import { burstOf, play } from "../../playing.js";
import { from } from "./seeing.js";

async function isVisible(keys, position) {
  const { world } = await play(burstOf(37, { size: 0.1, ...keys }), { position });
  world.update(0.001);
  return world.batches(from(10))[0].visible;
}

test.each([{ x: 12 }, { x: -12 }, { y: 12 }, { y: -12 }, { z: 12 }, { z: -95 }])(
  "a batch at %o is culled",
  async (at) => {
    expect(await isVisible({}, at)).toBe(false);
  },
);

test("a batch is kept if any part of any particle may be in view", async () => {
  expect(await isVisible({}, { x: 9.9 })).toBe(true);
  expect(await isVisible({ size: 4.1 }, { x: 12 })).toBe(true);
  expect(await isVisible({ size: "id == 36 ? 4.1 : 0.1" }, { x: 12 })).toBe(true);
  expect(await isVisible({ life: 9, size: { start: 0.1, overLife: [41, 1] } }, { x: 12 })).toBe(true);
  expect(await isVisible({ onSpawn: ["x = id == 36 ? 0 : x"] }, { x: 50 })).toBe(true);
  expect(await isVisible({ velocity: { x: 10 }, render: { mode: "stretched", stretch: 1 } }, { x: 14 })).toBe(
    true,
  );
});

test("without a view nothing is culled, and a bad one is named", async () => {
  const { world } = await play(burstOf(1), { position: { x: 1000 } });
  world.update(0.01);
  expect(world.batches(from(10))[0].visible).toBe(false);
  expect(world.batches()[0].visible).toBe(true);
  expect(() => world.batches({ view: from(10).view })).toThrow("projection: expected a matrix of 16 numbers");
});
