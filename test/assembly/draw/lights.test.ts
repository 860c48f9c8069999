import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { torch } from "sparkdrift/effects";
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

const lamp = (keys = {}) => burstOf(1, { light: { radius: 5, intensity: 1 }, ...keys });

/** The red of each light, by its x. */
function redsOf({ lights: { count, places, colors } }) {
  return new Map(Array.from({ length: count }, (_, at) => [Math.round(places[4 * at]), colors[3 * at]]));
}

test("a torch 10 away always has a light beside 19 at over 130", async () => {
  const world = await createWorld({ seed: 1 });
  const view = { ...from(10), projection: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0] };
  for (let index = 0; index < 19; index++) world.play(torch, { position: { x: 3 * index, z: -125 } });
  world.play(torch);
  for (let frame = 0; frame < 30; frame++) {
    world.update(1 / 60);
    world.batches({ ...view, lightCount: 4 });
    expect(world.lights.count).toBe(4);
    expect([0, 1, 2, 3].some((at) => world.lights.places[4 * at + 2] > -5)).toBe(true);
  }
});

test.each([30, 60, 144])("lights fade in and out as the camera passes a row of them at %i Hz", async (hz) => {
  const world = await createWorld();
  // Their spheres stay in view, so a light is lost only to another.
  for (let x = 0; x < 30; x++)
    world.play(lamp({ light: { radius: 3, intensity: 1 } }), { position: { x, z: -3 * x } });
  const projection = [0.1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0];
  let last;
  let largest = 0;
  const seen = new Set();
  for (let frame = 0; frame < 6 * hz; frame++) {
    world.update(1 / hz);
    // Another view in the same frame, as of a mirror, has lights of its own.
    world.batches({ view: from(10 - (10 * frame) / hz).view, projection, lightCount: 4 });
    const reds = redsOf(world);
    world.batches(from(-100, 1));
    for (const [x, red] of reds) {
      seen.add(x);
      if (last) largest = Math.max(largest, Math.abs(red - (last.get(x) ?? 0)));
    }
    last = reds;
  }
  expect(seen.size).toBeGreaterThan(15);
  expect(largest).toBeLessThanOrEqual(4 / hz + 1e-5);
});

test("a light that loses its slot fades out, and one that flickers keeps it", async () => {
  const flickering = lamp({ light: { radius: 5, intensity: "1 + 0.2 * sin(40 * time + x)" } });
  const { world } = await play(flickering);
  world.play(flickering, { position: { x: 1 } });
  const frame = () => (world.update(1 / 60), world.batches({ ...from(10), lightCount: 1 }), redsOf(world));
  const [holder] = frame().keys();
  expect(Array.from({ length: 60 }, () => [...frame().keys()])).toEqual(Array(60).fill([holder]));
  world.play(lamp({ light: { radius: 5, intensity: 3 } }), { position: { x: 2 } });
  const reds = Array.from({ length: 40 }, frame);
  expect(reds.filter((each) => each.get(holder) < 0.7).length).toBeGreaterThan(3);
  expect([...reds.at(-1)]).toEqual([[2, 3]]);
});

test("a flash takes a slot within two frames", async () => {
  const { world } = await play(lamp());
  const frame = () => (world.update(1 / 60), world.batches({ ...from(10), lightCount: 1 }), redsOf(world));
  frame();
  world.play(lamp({ light: { radius: 5, intensity: 40 } }), { position: { x: 2 } });
  frame();
  expect([...frame()]).toEqual([[2, 40]]);
});
