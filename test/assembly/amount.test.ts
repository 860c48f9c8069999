import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { burstOf, expectNear, play, playUnderWay } from "../playing.js";

const HZ = [30, 60, 144];
const series = (length, at) => Array.from({ length }, (_, index) => at(index));
const birthTimes = (emitter, now, layer = 0) => Array.from(emitter.read(layer).age, (age) => now - age);

/** The count of the last layer after some seconds, at each frame rate. */
function countsOf(layers, seconds, rates = HZ) {
  return Promise.all(
    rates.map(async (hz) => {
      const { emitter, run } = await play({ layers });
      run(seconds, hz);
      return emitter.read(layers.length - 1).count;
    }),
  );
}

const floor = { type: "collider", shape: { type: "plane", position: { y: -1 } }, response: "kill" };
const repeated = (count) => ({ emit: { bursts: [{ count, cycles: 1000, interval: 0.001 }] }, life: 9 });
const chance = "random() < 0.1";
const parents = (on, keys) => burstOf(1000, { ...keys, subEmitters: [{ on, layer: 1, count: chance }] });

test.each([
  ["a birth", [parents("birth"), { life: 9 }]],
  ["a death", [parents("death", { life: [0.1, 1] }), { life: 9 }]],
  ["a collision", [parents("collision", { velocity: { y: [-9, -1] }, behaviors: [floor] }), { life: 9 }]],
  ["a burst", [repeated(chance)]],
])("a count of random() < 0.1 at %s gives one number at every frame rate", async (_, layers) => {
  const [first, ...others] = await countsOf(layers, 1.5);
  expect(others).toEqual([first, first]);
  // Four standard deviations of the binomial distribution.
  expectNear(first, 100, 4 * Math.sqrt(1000 * 0.1 * 0.9));
});

test("so does that of a burst in a layer that has children too", async () => {
  const parent = { emit: { rate: 100, total: 100 }, subEmitters: [{ on: "birth", layer: 1 }] };
  expect(new Set(await countsOf([parent, repeated(chance)], 1.5)).size).toBe(1);
});

describe.each(HZ)("at %i Hz", (hz) => {
  test("a burst's count sees the moment of the burst", async () => {
    const bursts = [{ count: "time * 8", cycles: 4, interval: 0.25 }];
    expect(await countsOf([{ delay: 0.125, emit: { bursts }, life: 9 }], 1, [hz])).toEqual([1 + 3 + 5 + 7]);
  });

  test("a sub-emitter's count sees the moment of the event", async () => {
    const parent = { emit: { rate: 4, total: 4 }, life: 0.25 };
    const subEmitters = [{ on: "death", layer: 1, count: "time * 8" }];
    expect(await countsOf([{ ...parent, subEmitters }, { life: 9 }], 2, [hz])).toEqual([3 + 5 + 7 + 9]);
  });

  test("a rate in pulses of 10 ms gives 10 births in each, at their own times", async () => {
    const { emitter, run } = await play({ emit: { rate: "fract(time * 10) < 0.1 ? 1000 : 0" }, life: 9 });
    run(2, hz);
    const expected = series(200, (k) => Math.floor(k / 10) / 10 + ((k % 10) + 0.5) / 1000);
    expectNear(birthTimes(emitter, 2), expected, 1e-5);
  });

  test("a smooth rate gives births at the inverse of its integral", async () => {
    const { emitter, run } = await play({ emit: { rate: "100 * exp(time)" }, life: 9 });
    run(1, hz);
    const expected = series(Math.round(100 * (Math.E - 1)), (k) => Math.log(1 + (k + 0.5) / 100));
    expectNear(birthTimes(emitter, 1), expected, 1e-5);
  });

  test("births by distance follow their expression through a step", async () => {
    const { world, emitter } = await playUnderWay({
      emit: { perDistance: "fract(time * 10) < 0.1 ? 100 : 0" },
      life: 9,
    });
    for (let frame = 1; frame <= hz; frame++) {
      emitter.moveTo({ x: (10 * frame) / hz });
      world.update(1 / hz);
    }
    const expected = series(100, (k) => Math.floor(k / 10) + ((k % 10) + 0.5) / 100);
    expectNear(emitter.read().x, expected, 1e-4);
  });

  test.each([
    ["a rate", { rate: 100 }, {}, 0.295],
    ["a rate in a loop", { rate: 100 }, { duration: 0.1, loop: true }, 0.295],
    ["bursts", { bursts: [{ count: 7, cycles: "forever", interval: 0.1 }] }, {}, 0.4],
    ["a rate and a burst", { rate: 100, bursts: [{ time: 0.1, count: 15 }] }, {}, 0.145],
  ])("%s ends after a total of 30, completes, and starts anew", async (_, emit, keys, last) => {
    const { world, emitter, run } = await play({ emit: { ...emit, total: 30 }, ...keys });
    let completions = 0;
    emitter.on("complete", () => completions++);
    run(0.5, hz);
    expectNear([emitter.count, birthTimes(emitter, 0.5).at(-1)], [30, last], 1e-5);
    emitter.start();
    run(2, hz);
    expect([world.stats.born, world.stats.dropped, completions]).toEqual([60, 0, 1]);
    emitter.start();
    run(2, hz);
    expect([world.stats.born, completions]).toEqual([90, 2]);
  });
});

test("a total counts neither dropped births, nor children, nor a call of burst", async () => {
  const parent = burstOf(4, { life: 0.01, subEmitters: [{ on: "birth", layer: 1 }] });
  const { world, emitter, run } = await play({
    layers: [parent, { emit: { rate: 100, total: 30 }, capacity: 10, life: 0.2 }],
  });
  emitter.burst(3, 1);
  run(2);
  expect([world.stats.born, emitter.finished]).toEqual([4 + 4 + 3 + 30, true]);
});

test("a seek begins the count of a total anew, and a total keeps a long prewarm within the limit", async () => {
  const { emitter } = await play({ emit: { rate: 1e6, total: 30 }, life: "forever", prewarm: 600 });
  emitter.seek(1);
  expect(emitter.count).toBe(30);
});

test("any rate of time and random() gives the same births at any two frame rates", async () => {
  const rate = fc
    .tuple(
      fc.constantFrom("1", "random()", "noise(time * 9) + 1", "sin(time * 70)", "mod(time, 0.13) < 0.021"),
      fc.integer({ min: 1, max: 900 }),
      fc.constantFrom(undefined, [1, 0, 2]),
    )
    .map(([formula, factor, overDuration]) => ({ start: `(${formula}) * ${factor}.37`, overDuration }));
  const delay = fc.constantFrom(0, 0.0137);
  const property = fc.asyncProperty(
    rate,
    delay,
    fc.integer({ min: 10, max: 240 }),
    async (made, wait, hz) => {
      const effect = { emit: { rate: made }, delay: wait, duration: 0.7, life: 9 };
      const [slow, fast] = [await play(effect), await play(effect)];
      slow.run(1, 30);
      fast.run(1, hz);
      expectNear(fast.emitter.read().age, slow.emitter.read().age, 1e-4);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
