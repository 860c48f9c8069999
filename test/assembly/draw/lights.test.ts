import fc from "fast-check";
import { expect, test } from "vitest";
import { burstOf, expectNear, play } from "../../playing.js";
import { from } from "./seeing.js";

const lamps = (count) => ({
  params: { power: 2 },
  ...burstOf(203, {
    color: "#ff3300",
    alpha: [0, 1],
    shape: { type: "sphere" },
    light: { intensity: "power", radius: 3, count },
  }),
});

function brightest(emitter, count, power) {
  const { id, x, y, z, a } = emitter.read();
  return [...id]
    .sort((i, j) => a[j] - a[i])
    .slice(0, count)
    .map((i, rank) => ({ place: [x[i], y[i], z[i]], red: a[i] * power, rank }));
}

/** The eight with the best claims, the brightest first. */
function chosen(lights) {
  return lights
    .sort((a, b) => b.red / 4 ** b.rank - a.red / 4 ** a.rank)
    .slice(0, 8)
    .sort((a, b) => b.red - a.red);
}

test.each([1, 3, 8])("each emitter's %i brightest particles shine, eight in all", async (count) => {
  const effect = lamps(count);
  const { world, emitter } = await play(effect, { scale: 2 });
  const others = [3, 1.9].map((power) => [world.play(effect, { params: { power }, scale: 2 }), count, power]);
  world.update(0.01);
  world.batches();
  const expected = chosen([[emitter, count, 2], ...others].flatMap((each) => brightest(...each)));
  const padded = (numbers, length) => [...numbers, ...Array(length - numbers.length).fill(0)];
  expect(world.lights.count).toBe(expected.length);
  expectNear(
    world.lights.places,
    padded(
      expected.flatMap(({ place }) => [...place, 6]),
      32,
    ),
    1e-6,
  );
  expectNear(
    world.lights.colors,
    padded(
      expected.flatMap(({ red }) => [red, red * 0.2, 0]),
      24,
    ),
    1e-6,
  );
});

test("an emitter's second light counts a quarter, and so on, in whatever order particles come", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 8 }),
      fc.array(fc.integer({ min: 1, max: 100 }), { minLength: 1, maxLength: 12 }),
      async (count, powers) => {
        const effect = { ...lamps(count), emit: { rate: 200 } };
        const { world, emitter, run } = await play(effect);
        const others = powers.map((power) => [world.play(effect, { params: { power } }), count, power]);
        run(0.2);
        world.batches();
        const expected = chosen([[emitter, count, 2], ...others].flatMap((each) => brightest(...each)));
        const { colors, count: found } = world.lights;
        const reds = Array.from({ length: found }, (_, light) => colors[3 * light]);
        expectNear(
          reds,
          expected.map(({ red }) => red),
          1e-4,
        );
      },
    ),
    { seed: 1, numRuns: 40 },
  ));

test("a layer that is not drawn still shines, unless its light cannot reach the view", async () => {
  const { world, emitter } = await play(
    burstOf(1, { render: { mode: "none" }, light: { color: "#0000ff" } }),
  );
  world.update(0.01);
  const blueAt = (x) => {
    emitter.kill();
    emitter.teleport({ x });
    emitter.burst(1);
    expect(world.batches(from(10))).toEqual([]);
    return [world.lights.count, world.lights.colors[2]];
  };
  expect([blueAt(14), blueAt(30)]).toEqual([
    [1, 1],
    [0, 0],
  ]);
});
