import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { burstOf, expectNear, fingerprint, lowest, play, playUnderWay, positions } from "../playing.js";
import { strips } from "./draw/seeing.js";

// A limit that a test reaches in a moment.
vi.mock("../../src/format/limits.js", async (original) => ({ ...(await original()), MOST_REPLAY_WORK: 1e6 }));

const series = (length, at) => Array.from({ length }, (_, index) => at(index));
const family = (parent, subEmitter, child = {}) => ({
  layers: [
    { life: "forever", ...child },
    { ...parent, subEmitters: [{ on: "life", layer: 0, ...subEmitter }] },
  ],
});
const fireball = (keys) => burstOf(1, { life: 1, velocity: { x: 10 }, ...keys });
const wall = { type: "plane", position: { x: 4.9 }, normal: { x: -1 } };

describe.each([30, 60, 144])("at %i Hz", (hz) => {
  async function puffs(effect, options) {
    const { emitter, run } = await play(effect, options);
    run(1.5, hz);
    return emitter.read();
  }

  test.each([{ rate: 20 }, { perDistance: 2 }, { rate: 10, perDistance: 1 }])(
    "a fireball at 10 units/s with %j leaves 20 puffs, from 0.25 to 9.75",
    async (keys) => {
      const { x, age } = await puffs(family(fireball(), keys));
      const times = series(20, (k) => (k + 0.5) / 20);
      expectNear([x, age], [times.map((t) => 10 * t), times.map((t) => 1.5 - t)], 1e-4);
    },
  );

  test("puffs lie on a path under gravity and drag, with the velocity and colour of their moment", async () => {
    const behaviors = [
      { type: "gravity", y: -10 },
      { type: "drag", rate: 2 },
    ];
    const parent = fireball({ delay: 0.013, behaviors, color: { start: "#000", end: "#f00" } });
    const keys = { rate: 200, inheritVelocity: 1, inheritColor: true };
    const p = await puffs(family(parent, keys, { attributes: { x0: "x", y0: "y", vx0: "vx" } }));
    const times = series(200, (k) => (k + 0.5) / 200);
    const expected = [
      (t) => 5 * (1 - Math.exp(-2 * t)),
      (t) => 2.5 * (1 - Math.exp(-2 * t)) - 5 * t,
      (t) => 10 * Math.exp(-2 * t),
    ];
    expectNear(
      [p.x0, p.y0, p.vx0],
      expected.map((formula) => times.map(formula)),
      1e-4,
    );
    expectNear(p.r, times, 1e-4);
  });

  test("puffs by distance are evenly spaced behind a parent that speeds up", async () => {
    const { x } = await puffs(
      family(fireball({ velocity: {}, acceleration: { x: 20 } }), { perDistance: 10 }),
    );
    expectNear(
      x,
      series(100, (k) => (k + 0.5) / 10),
      1e-4,
    );
  });

  test.each([{ rate: 200 }, { perDistance: 20 }])("with %j they follow a bounce", async (keys) => {
    const { x } = await puffs(
      family(fireball({ behaviors: [{ type: "collider", shape: wall, bounce: 1 }] }), keys),
    );
    expectNear(
      x,
      series(200, (k) => 4.9 - Math.abs((k + 0.5) / 20 - 4.9)),
      1e-3,
    );
  });

  test.each([
    { type: "collider", shape: wall, response: "kill" },
    { type: "collector", shape: { type: "sphere", position: { x: 5.9 } } },
  ])("they end where %j takes the parent", async (behavior) => {
    for (const keys of [{ rate: 200 }, { perDistance: 20 }]) {
      const { x } = await puffs(family(fireball({ behaviors: [behavior] }), keys));
      expectNear(
        x,
        series(98, (k) => (k + 0.5) / 20),
        1e-3,
      );
    }
  });

  test("none is left below the floor by a parent that bounces to rest", async () => {
    const behaviors = [{ type: "gravity" }, { type: "collider", shape: { type: "plane" }, bounce: 0.4 }];
    const parent = burstOf(9, { life: 1.4, velocity: { x: 1, y: [1, 3] }, behaviors });
    const { y, count } = await puffs(family(parent, { rate: 500 }));
    expect(count).toBe(9 * 700);
    expect(lowest(y)).toBeGreaterThan(-1e-4);
  });

  test("a rate may read the parent", async () => {
    const { x } = await puffs(family(fireball(), { rate: "4 * speed * t" }));
    expectNear(
      x,
      series(20, (k) => 10 * Math.sqrt((k + 0.5) / 20)),
      0.01,
    );
  });

  test.each(["world", "local"])("distance in %s space is in the effect's units", async (space) => {
    const p = await puffs(family(fireball({ space }), { perDistance: 2 }), { scale: 2, rotation: { z: 90 } });
    expectNear(
      positions(p),
      series(20, (k) => [0, k + 0.5, 0]),
      1e-4,
    );
  });

  test("a parent in local space travels with its emitter", async () => {
    const { world, emitter } = await playUnderWay(family(burstOf(1, { space: "local" }), { perDistance: 2 }));
    for (let frame = 1; frame <= hz; frame++) {
      emitter.moveTo({ x: (10 * frame) / hz });
      world.update(1 / hz);
    }
    expectNear(
      emitter.read().x,
      series(20, (k) => (k + 0.5) / 2),
      1e-4,
    );
  });

  test.each([3, 30])("a ribbon joins the puffs of each of %i parents, newest first", async (count) => {
    const parent = burstOf(count, {
      life: 1,
      velocity: { x: 10 },
      onSpawn: ["y = id"],
      render: { mode: "none" },
    });
    const { world, run } = await play(family(parent, { rate: 20 }, { render: { mode: "ribbon" } }));
    run(1, hz);
    const ribbons = strips(world.batches()[0]).toSorted((a, b) => a[0].y - b[0].y);
    expectNear(
      ribbons.map((points) => points.map(({ x, y }) => [x, y])),
      series(count, (y) => series(20, (k) => [9.75 - k / 2, y])),
      1e-4,
    );
    expect(ribbons.length).toBe(count);
  });
});

test("each of a layer's sub-emitters has its own events", async () => {
  const subEmitters = [
    { on: "life", layer: 1, rate: 20 },
    { on: "death", layer: 1 },
    { on: "life", layer: 2, rate: 7, count: 2 },
  ];
  const { emitter, run } = await play({ layers: [fireball({ subEmitters }), { life: 9 }, { life: 9 }] });
  run(2);
  expect([emitter.read(1).count, emitter.read(2).count]).toEqual([21, 14]);
});

test("any parents leave the same children at any two frame rates", async () => {
  const keys = fc.record({
    rate: fc.constantFrom(3.7, 61.3, [5, 90]),
    count: fc.constantFrom(1, [0, 2], "random() < 0.5"),
  });
  const property = fc.asyncProperty(keys, fc.integer({ min: 10, max: 240 }), async (made, hz) => {
    const parent = {
      emit: { rate: 23, total: 9 },
      life: [0.01, 0.5],
      speed: 3,
      behaviors: [{ type: "gravity" }],
    };
    const results = [];
    for (const rate of [30, hz]) {
      const { emitter, run } = await play(family(parent, made, { size: [0, 1], speed: 1 }));
      run(1, rate);
      const p = emitter.read();
      results.push(
        positions(p)
          .map((at, k) => [p.size[k], ...at])
          .toSorted((a, b) => a[0] - b[0]),
      );
    }
    expectNear(results[0], results[1], 1e-3);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("three threads give the bytes that one does", async () => {
  const effect = family(
    burstOf(40_000, { life: [0.1, 0.4], speed: [1, 2] }),
    { rate: [1, 9], perDistance: 1 },
    { speed: 1 },
  );
  const prints = [];
  for (const threads of [1, 3]) {
    const { world, emitter, run } = await play(effect, {}, { threads });
    onTestFinished(() => world.dispose());
    run(0.3, 30);
    expect([world.stats.threads, emitter.read().count > 40_000]).toEqual([threads, true]);
    prints.push(fingerprint(emitter.read()));
  }
  expect(prints[1]).toBe(prints[0]);
});

test("an absurd rate fills the budget and no more", async () => {
  const { world } = await play(family(fireball(), { rate: 1e9 }), {}, { maxParticles: 1000 });
  world.update(0.1);
  expect(world.count).toBe(1000);
  expectNear(world.stats.dropped, 1e8, 2000);
});

test.each([
  ["events that give no children", family(burstOf(10, { prewarm: 20 }), { rate: 1000, count: 0 })],
  ["replaced particles", { emit: { rate: 1e4 }, capacity: 200, whenFull: "replace", prewarm: 20 }],
  ["the samples of a rate", { emit: { rate: "time < 0" }, prewarm: 100 }],
])("%s count toward the limit of a prewarm", async (_, effect) => {
  await expect(play(effect)).rejects.toThrow("prewarm: this would take more than");
});

test.each([
  [{}, 'subEmitters[0].on: "life" needs a "rate" or a "perDistance"'],
  [{ on: "death", rate: 2 }, 'subEmitters[0].rate: this needs "on": "life"'],
  [{ on: "birth", perDistance: 2 }, 'subEmitters[0].perDistance: this needs "on": "life"'],
])("%j is refused", async (keys, message) => {
  await expect(play(family(fireball(), keys))).rejects.toThrow(message);
});
