import { expect, test } from "vitest";
import { burstOf, expectNear, play, positions, RATES, velocities } from "../playing.js";

const family = (parent, subEmitter, child = {}) => ({
  layers: [
    { name: "sparks", life: "forever", ...child },
    { name: "rocket", ...parent, subEmitters: [{ layer: "sparks", ...subEmitter }] },
  ],
});
const all = (count, value) => Array(count).fill(value);

test.each([7, ...RATES])(
  "a rocket's 50 sparks are born at its death, at the right place and time, at %i Hz",
  async (hz) => {
    const rocket = burstOf(1, { life: 10.003, velocity: { y: 10 } });
    const { emitter, run } = await play(
      family(rocket, { on: "death", count: 50 }, { velocity: { x: 1 } }),
      {},
      { maxDelta: 1 },
    );
    run(10, hz);
    expect(emitter.read("sparks").count).toBe(0);
    run(0.5, hz);
    expectNear(positions(emitter.read("sparks")), all(50, [0.497, 100.03, 0]), 0.004);
    expectNear(emitter.read("sparks").age, all(50, 0.497), 1e-5);
  },
);

test("a birth starts children where and when the parent is born", async () => {
  const parent = { emit: { rate: 25 }, life: 9, shape: { type: "sphere" } };
  const { emitter, run } = await play(family(parent, { on: "birth" }), { position: { x: 4 } });
  run(1, 10);
  expect(positions(emitter.read("sparks"))).toEqual(positions(emitter.read("rocket")));
  expectNear(emitter.read("sparks").age, emitter.read("rocket").age, 1e-6);
});

test("each hit starts its own children, which inherit the velocity after the bounce", async () => {
  const room = {
    type: "collider",
    shape: { type: "box", size: { x: 2, y: 9, z: 9 } },
    inside: true,
    bounce: 1,
  };
  const ball = burstOf(1, { velocity: { x: 100 }, behaviors: [room] });
  const { world, emitter } = await play(
    family(ball, { on: "collision", inheritVelocity: 0.01 }, { size: [0, 1] }),
  );
  world.update(0.1);
  const sparks = emitter.read("sparks");
  expectNear([sparks.age, sparks.vx], [0.09, 0.07, 0.05, 0.03, 0.01, -1, 1, -1, 1, -1], 1e-5);
  expect(new Set(sparks.size).size).toBe(5);
});

test("a collection starts children at the collector's surface", async () => {
  const collector = { type: "collector", shape: { type: "sphere", position: { x: 3 } } };
  const { emitter, run } = await play(
    family(burstOf(2, { velocity: { x: 7 }, behaviors: [collector] }), { on: "collect", count: 3 }),
  );
  run(1);
  expectNear(positions(emitter.read("sparks")), all(6, [2, 0, 0]), 1e-5);
});

test("children take the parent's colour as it was at the event", async () => {
  const parent = burstOf(1, { life: 0.25, color: { start: "#ff0000", end: "#3366ff" } });
  const { emitter, run } = await play(
    family(parent, { on: "death", inheritColor: true }, { color: "#ffff33" }),
  );
  run(1, 10);
  const { r, g, b } = emitter.read("sparks");
  expectNear([r, g, b], [0.2, 0.4, 0.2], 1e-5);
});

test.each([
  ["world", "world"],
  ["world", "local"],
  ["local", "world"],
  ["local", "local"],
])("a parent in %s space starts a child in %s space at the right place", async (parentSpace, space) => {
  const parent = burstOf(1, { life: 1, space: parentSpace, velocity: { x: 1 } });
  const effect = family(parent, { on: "death", inheritVelocity: 0.5 }, { space, velocity: { y: 1 } });
  const { emitter, run } = await play(effect, { position: { z: 7 }, rotation: { z: 90 }, scale: 2 });
  run(2);
  const sparks = emitter.read("sparks");
  expectNear([positions(sparks), velocities(sparks)], [-2, 3, 7, -2, 1, 0], 1e-4);
});

test("three generations, listed in any order, are born within one step", async () => {
  const brief = (layer, count) => ({
    life: 0.01,
    velocity: { x: 100 },
    subEmitters: [{ on: "death", layer, count }],
  });
  const { world, emitter } = await play({
    layers: [{ life: 1 }, brief(0, 3), { ...burstOf(1), ...brief(1, 2) }],
  });
  world.update(0.03);
  expectNear([emitter.read(0).x, emitter.read(0).age], [all(6, 2), all(6, 0.01)], 1e-4);
  expect(world.stats).toMatchObject({ born: 9, died: 3 });
});

test("children do not depend on the frame rate", async () => {
  const effect = family(
    { emit: { rate: 90 }, life: [0.1, 0.5], speed: 3 },
    { on: "death", count: [1, 4] },
    { speed: [1, 2] },
  );
  const results = [];
  for (const hz of [10, 144]) {
    const { emitter, run } = await play(effect);
    run(1, hz);
    const sparks = emitter.read("sparks");
    results.push(
      positions(sparks)
        .map((p, index) => [sparks.vx[index], ...p])
        .sort((a, b) => a[0] - b[0]),
    );
  }
  expect(results[0].length).toBeGreaterThan(100);
  expectNear(results[0], results[1], 1e-3);
});

test("children belong to their parent's emitter, obey its capacity, and keep it from finishing", async () => {
  const effect = family(burstOf(1, { life: 0.1 }), { on: "death", count: 9 }, { life: 1, capacity: 5 });
  const { world, emitter, run } = await play(effect);
  const other = world.play(effect, { position: { x: 3 } });
  run(0.5);
  expect([[...emitter.read().x], [...other.read().x], world.stats.dropped]).toEqual([
    all(5, 0),
    all(5, 3),
    8,
  ]);
  expect(emitter.finished).toBe(false);
  run(1);
  expect(emitter.finished).toBe(true);
});
