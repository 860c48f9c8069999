import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { burstOf, expectNear, play } from "../playing.js";

const series = (length, at) => Array.from({ length }, (_, index) => at(index));
const ring = (capacity, keys) => ({ capacity, whenFull: "replace", life: "forever", ...keys });

describe.each(["alpha", "additive"])("in an %s layer", (blend) => {
  test.each([30, 60, 144])("a capacity of 50 at a rate of 100 keeps the last 0.5 s, at %i Hz", async (hz) => {
    const { world, emitter, run } = await play(ring(50, { emit: { rate: 100 }, render: { blend } }));
    run(3, hz);
    const ages = series(50, (k) => (49.5 - k) / 100);
    expectNear(emitter.read().age, ages, 1e-5);
    expect(world.stats).toMatchObject({ born: 300, died: 250, dropped: 0 });
  });

  test("whatever the births and deaths, the newest of those that have not expired are left", async () => {
    const bursts = fc.array(fc.tuple(fc.nat(1), fc.nat(90)), { minLength: 1, maxLength: 12 });
    const property = fc.asyncProperty(fc.nat(70), bursts, async (capacity, list) => {
      const keys = { life: "mod(id, 3) == 0 ? 0.015 : 9", attributes: { serial: "id" }, render: { blend } };
      const effect = ring(capacity, keys);
      const { world, emitter } = await play(effect);
      const models = [emitter, world.play(effect)].map((each) => ({ each, births: 0, live: [] }));
      for (const [which, count] of list) {
        const model = models[which];
        model.each.burst(count);
        const all = [...model.live, ...series(count, () => model.births++)];
        model.live = all.slice(Math.max(all.length - capacity, 0)).filter((id) => id % 3 !== 0);
        world.update(0.02);
        for (const { each, live } of models) expect([...each.read().serial]).toEqual(live);
        const live = models[0].live.length + models[1].live.length;
        expect([world.count, world.stats.born - world.stats.died]).toEqual([live, live]);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

test("children replace too, and the replaced have no death", async () => {
  const parent = { emit: { rate: 1000 }, life: 0.01, subEmitters: [{ on: "birth", layer: 1 }] };
  const { emitter, run } = await play({ layers: [parent, ring(5)] });
  const layers = new Set();
  emitter.on("death", ({ layer }) => layers.add(layer));
  run(0.5, 30);
  expectNear(emitter.read(1).age, [0.0045, 0.0035, 0.0025, 0.0015, 0.0005], 1e-5);
  expect([...layers]).toEqual([0]);
});

test("replacing goes on in a world that is full, and never takes it beyond its budget", async () => {
  const effect = ring(50, { emit: { rate: 100 } });
  const { world, emitter, run } = await play(effect, {}, { maxParticles: 100 });
  const other = world.play(effect);
  run(2);
  expectNear([emitter.read().age[0], other.read().age[0], world.stats.dropped], [0.495, 0.495, 0], 1e-5);
  const late = world.play(ring(50, burstOf(1e9)));
  run(0.1);
  expect([late.count, world.count, world.stats.dropped]).toEqual([0, 100, 1e9]);
});

test("it needs a capacity", async () => {
  await expect(play({ whenFull: "replace" })).rejects.toThrow('whenFull: the layer needs a "capacity"');
});

test("of more births in a step than its capacity, only the last are carried out", async () => {
  const { world, emitter, run } = await play({
    emit: { rate: 6e6 },
    capacity: 50,
    whenFull: "replace",
    life: 9,
  });
  run(1);
  expectNear(emitter.read().age, Array(50).fill(0), 50 / 6e6);
  expect(world.stats.born).toBe(60 * 50);
});
