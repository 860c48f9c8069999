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

test("a turned mesh's corner and a long streak's far pivot are allowed for", async () => {
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  // Half a turn about this axis takes (10, 10, 10) to (−10√3, 0, 0).
  const axis = { x: 1 - Math.sqrt(3), y: 1, z: 1 };
  const mesh = {
    rotation: 180,
    render: { mode: "mesh", axis, mesh: { positions: [10, 10, 10, 0, 0, 1, 1, 0, 0] } },
  };
  // 50 long, with its middle 50 behind its place.
  const streak = {
    size: 0.01,
    velocity: { x: 100 },
    sprite: { pivot: { y: 1 } },
    render: { mode: "stretched", stretch: 0.5 },
  };
  for (const [keys, x] of [
    [mesh, 18],
    [streak, 75],
  ]) {
    const { world } = await play(burstOf(1, keys), { position: { x } });
    world.update(0.001);
    expect(world.batches({ view: identity, projection: identity })[0].visible).toBe(true);
  }
});

test("without a view nothing is culled, and a bad one is named", async () => {
  const { world } = await play(burstOf(1), { position: { x: 1000 } });
  world.update(0.01);
  expect(world.batches(from(10))[0].visible).toBe(false);
  expect(world.batches()[0].visible).toBe(true);
  expect(() => world.batches({ view: from(10).view })).toThrow("projection: expected a matrix of 16 numbers");
});
