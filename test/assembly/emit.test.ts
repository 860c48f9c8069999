import fc from "fast-check";
import { expect, test } from "vitest";
import {
  burstOf,
  expectNear,
  expectUniform,
  highest,
  lowest,
  play,
  playUnderWay,
  positions,
  RATES,
} from "../playing.js";

const forever = (keys) => ({ life: "forever", ...keys });
const birthTimes = (emitter, now) => Array.from(emitter.read().age, (age) => now - age);
const count = (length, at) => Array.from({ length }, (_, index) => at(index));

test.each(RATES)("particle k is born when the rate's integral reaches k + 0.5, at %i Hz", async (hz) => {
  for (const [rate, seconds, births] of [
    [0.5, 10, 5],
    [5000, 1, 5000],
    [37.3, 2, 75],
  ]) {
    const { emitter, run } = await play(forever({ emit: { rate } }));
    run(seconds, hz);
    expectNear(
      birthTimes(emitter, seconds),
      count(births, (k) => (k + 0.5) / rate),
      2e-6,
    );
  }
});

test.each(RATES)("a rate of 1,000 with a life of 1 keeps exactly 1,000 alive at %i Hz", async (hz) => {
  const { world, run } = await play({ emit: { rate: 1000 } });
  run(3, hz);
  expect(world.stats).toMatchObject({ born: 3000, died: 2000 });
});

test.each(RATES)("a burst dies on the frame on which its life ends, at %i Hz", async (hz) => {
  for (const life of [1, 2, 3, 20]) {
    const { world, run } = await play(burstOf(1, { life }));
    run(life - 1 / hz, hz);
    expect(world.count).toBe(1);
    world.update(1 / hz);
    expect(world.count).toBe(0);
  }
});

test.each(RATES)("a rate curve gives births at the inverse of its integral, at %i Hz", async (hz) => {
  const emit = { rate: { start: 100, overDuration: [0, 1, 0] } };
  const { emitter, run } = await play(forever({ emit, delay: 0.25, duration: 2, loop: true }));
  run(4.25, hz);
  const inLoop = (u) => (u < 50 ? Math.sqrt(u / 50) : 2 - Math.sqrt((100 - u) / 50));
  expectNear(
    birthTimes(emitter, 4.25),
    count(200, (k) => 0.25 + 2 * Math.floor(k / 100) + inLoop((k % 100) + 0.5)),
    1e-5,
  );
});

test("two keys at one time switch a rate on", async () => {
  const emit = {
    rate: {
      start: 10,
      overDuration: [
        [0.5, 0],
        [0.5, 1],
      ],
    },
  };
  const { emitter, run } = await play(forever({ emit, duration: 1 }));
  run(2, 10);
  expectNear(birthTimes(emitter, 2), [0.55, 0.65, 0.75, 0.85, 0.95], 1e-5);
});

test("a rate's range is drawn again each second", async () => {
  const { world, run } = await play({ emit: { rate: [1000, 2000] }, life: 0 });
  const born = () => world.stats.born;
  const rates = count(200, () => {
    const [before, , middle, , after] = [born(), run(0.5, 10), born(), run(0.5, 10), born()];
    expectNear(middle - before, after - middle, 1);
    return (after - before) / 1000 - 1;
  });
  expectUniform(rates);
});

test.each([1 / 60, 0.5, 1.45])("bursts at a loop's edge fire once each, in steps of %f s", async (step) => {
  const emit = { bursts: [{ count: 10 }, { time: 0.5, count: 10 }] };
  const { emitter, run } = await play(forever({ emit, duration: 1, loop: true }), {}, { maxDelta: 2 });
  run(2.9, 1 / step);
  expectNear(
    birthTimes(emitter, 2.9),
    count(60, (k) => Math.floor(k / 10) / 2),
    1e-5,
  );
});

test.each([
  [{ time: 0.2, cycles: 3, interval: 0.3 }, {}, [0.2, 0.5, 0.8]],
  [{ cycles: "forever", interval: 0.7 }, {}, [0, 0.7, 1.4, 2.1, 2.8]],
  [{ cycles: "forever", interval: 0.25 }, { delay: 1, duration: 1 }, [1, 1.25, 1.5, 1.75]],
  [{ time: 0.1, cycles: 9, interval: 0.5 }, { duration: 1.1, loop: true }, [0.1, 0.6, 1.2, 1.7, 2.3, 2.8]],
  [{ time: 1 }, { duration: 1, loop: true }, []],
  [{ cycles: 4, interval: 0.001 }, {}, [0, 0.001, 0.002, 0.003]],
])("the burst %j in the layer %j fires at %j", async (burst, keys, times) => {
  for (const hz of [10, 144]) {
    const { emitter, run } = await play(forever({ emit: { bursts: [{ count: 1, ...burst }] }, ...keys }));
    run(3, hz);
    expectNear(birthTimes(emitter, 3), times, 1e-5);
  }
});

test("a burst's count may be a range, with both ends, or a pick", async () => {
  for (const [amount, expected] of [
    [
      [4, 2],
      [2, 3, 4],
    ],
    [{ pick: [1, 7] }, [1, 7]],
  ]) {
    const { world } = await play({
      emit: { bursts: [{ count: amount, cycles: "forever", interval: 0.1 }] },
      life: 0.1,
    });
    const counts = count(100, () => [world.stats.born, world.update(0.1), world.stats.born]).map(
      ([a, , b]) => b - a,
    );
    expect([...new Set(counts)].sort()).toEqual(expected);
  }
});

test("any timeline gives the same particles at any two frame rates", async () => {
  const hundredths = (max) => fc.integer({ min: 1, max }).map((value) => value / 100);
  const layer = fc.record({
    delay: hundredths(50),
    duration: hundredths(120),
    loop: fc.boolean(),
    emit: fc.record({
      rate: fc.record({
        start: fc.constantFrom(0, 31.7, [11.3, 90.1]),
        overDuration: fc.array(hundredths(200), { minLength: 1, maxLength: 4 }),
      }),
      bursts: fc.array(
        fc.record({
          time: hundredths(100),
          count: fc.constantFrom(1, [0, 3]),
          cycles: fc.constantFrom(1, 3, "forever"),
          interval: hundredths(60),
        }),
        { maxLength: 3 },
      ),
    }),
  });
  const property = fc.asyncProperty(layer, fc.integer({ min: 10, max: 240 }), async (keys, hz) => {
    const [slow, fast] = [
      await play(forever({ ...keys, speed: [1, 2] })),
      await play(forever({ ...keys, speed: [1, 2] })),
    ];
    slow.run(2.503, 10);
    fast.run(2.503, hz);
    expectNear(positions(fast.emitter.read()), positions(slow.emitter.read()), 1e-3);
  });
  await fc.assert(property, { seed: 3, numRuns: 100 });
});

test("a full layer drops births, counts them, and builds no backlog", async () => {
  const { world, emitter, run } = await play(burstOf(1000, { capacity: 101, life: 1 }));
  run(0.5);
  expect([emitter.count, world.stats.dropped]).toEqual([101, 899]);
  run(2);
  expect(world.stats).toMatchObject({ born: 101, died: 101, dropped: 899 });
});

test("capacity is for each emitter, and the budget for the whole world", async () => {
  const effect = burstOf(100, { capacity: 40 });
  const { world, emitter, run } = await play(effect, {}, { maxParticles: 100 });
  const others = [world.play(effect), world.play(effect)];
  run(0.1);
  expect([emitter, ...others].map((each) => each.count)).toEqual([40, 40, 20]);
  expect(world.stats.dropped).toBe(200);
});

test("an absurd rate fills the budget and no more", async () => {
  const { world } = await play(forever({ emit: { rate: 1e9 } }), {}, { maxParticles: 1000 });
  world.update(0.1);
  expect(world.count).toBe(1000);
  expectNear(world.stats.dropped, 1e8 - 1000, 1);
});

test.each([10, 60])("a projectile leaves an even trail at %i Hz", async (hz) => {
  const { world, emitter } = await playUnderWay(forever({ emit: { rate: 2000 } }));
  for (let frame = 1; frame <= hz / 2; frame++) {
    emitter.moveTo({ x: (200 * frame) / hz });
    world.update(1 / hz);
  }
  expectNear(
    emitter.read().x,
    count(1000, (k) => (k + 0.5) * 0.1),
    1e-3,
  );
  expectNear(
    birthTimes(emitter, 0.5),
    count(1000, (k) => (k + 0.5) * 0.0005),
    1e-6,
  );
});

test("births by distance are evenly spaced however the emitter hurries, and stop when it does", async () => {
  const { world, emitter, run } = await play(forever({ emit: { perDistance: 4 } }));
  run(1);
  for (const y of [0.01, 0.02, 3, 3.3, 10]) {
    emitter.moveTo({ y });
    world.update(0.05);
  }
  run(1);
  expectNear(
    emitter.read().y,
    count(40, (k) => (k + 0.5) / 4),
    1e-5,
  );
});

test("a turning emitter spreads its births over the turn", async () => {
  const { world, emitter } = await play(forever({ emit: { rate: 300 }, velocity: { x: 1 } }));
  world.update(0.1);
  emitter.setRotation({ z: 30 });
  world.update(0.1);
  const { vx, vy } = emitter.read();
  const angles = Array.from(vx, (x, index) => (Math.atan2(vy[index], x) * 180) / Math.PI);
  expectNear(
    angles,
    count(60, (k) => Math.max(k + 0.5 - 30, 0)),
    0.05,
  );
});

test("a teleport leaves no strays, no distance births and no inherited velocity", async () => {
  const { emitter, run } = await play(forever({ emit: { rate: 600, perDistance: 1 }, inheritVelocity: 1 }));
  run(0.1);
  emitter.teleport({ x: 500 });
  run(0.1);
  expect([...emitter.read().x]).toEqual([...Array(60).fill(0), ...Array(60).fill(500)]);
});

test("particles inherit their share of the emitter's velocity, and none once it stands", async () => {
  const { world, emitter } = await playUnderWay(forever({ emit: { rate: 100 }, inheritVelocity: 0.5 }));
  emitter.moveTo({ x: 2 });
  world.update(0.1);
  world.update(0.1);
  expectNear(emitter.read().vx, [...Array(10).fill(10), ...Array(10).fill(0)], 1e-4);
});

test.each([0.1, 600])(
  "a long frame after a hidden tab leaves no clump, with maxDelta %f",
  async (maxDelta) => {
    const { world, emitter, run } = await play({ emit: { rate: 100 } }, {}, { maxDelta });
    run(2);
    world.update(600);
    expectNear(
      emitter.read().age,
      count(100, (k) => (99.5 - k) / 100),
      1e-4,
    );
    expect(world.stats.born).toBe(200 + 100 * maxDelta);
  },
);

test("the age of a particle that lives for ever is right after a day", async () => {
  const { world, emitter } = await play(burstOf(1, { spin: 1 }), {}, { maxDelta: 86400 });
  world.update(86400);
  expectNear([lowest(emitter.read().age), highest(emitter.read().rotation)], [86400, 86400], 0.02);
});
