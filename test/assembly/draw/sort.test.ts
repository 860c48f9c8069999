import fc from "fast-check";
import { expect, test } from "vitest";
import { burstOf, fingerprint, play } from "../../playing.js";
import { drawn, from } from "./seeing.js";

const cloud = (count, sort, keys = {}) =>
  burstOf(count, { shape: { type: "sphere", radius: 3 }, size: [1, 2], render: { sort }, ...keys });

test("a sorted layer is drawn as a stable sort by depth would order it, from either side", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 2500 }),
      fc.nat(),
      fc.boolean(),
      async (count, seed, hasTies) => {
        const onSpawn = hasTies ? ["z = floor(z)"] : [];
        const { world, emitter } = await play(cloud(count, true, { onSpawn }), { seed });
        world.update(0.01);
        const p = emitter.read();
        for (const side of [1, -1]) {
          const order = [...p.id].sort((a, b) => side * (p.z[a] - p.z[b]));
          const [batch] = world.batches(from(10 * side, -side));
          for (const name of ["x", "y", "size"])
            expect(drawn(batch, name)).toEqual(order.map((id) => p[name][id]));
        }
        expect(fingerprint(emitter.read())).toBe(fingerprint(p));
      },
    ),
    { seed: 1, numRuns: 20 },
  ));

test("the newest are drawn last, unless the oldest are to be in front", async () => {
  for (const [sort, expected] of [
    [false, [0, 1, 2]],
    ["oldestInFront", [2, 1, 0]],
  ]) {
    const { world } = await play(burstOf(3, { onSpawn: ["x = id"], render: { sort } }));
    world.update(0.01);
    expect(drawn(world.batches()[0], "x")).toEqual(expected);
  }
});

test("layers are drawn by their order, and otherwise as they began to play", async () => {
  const layer = (size, order) => burstOf(1, { size, render: { order } });
  const { world } = await play({ layers: [layer(1, 1), layer(2, 0)] });
  world.play({ layers: [layer(3, 0), layer(4, -1), layer(5, 1)] });
  expect(world.batches().map(({ attributes }) => attributes.size)).toEqual([4, 2, 3, 1, 5]);
});
