import { expect, test } from "vitest";
import { drawn } from "../assembly/draw/seeing.js";
import {
  burstOf,
  expectNear,
  fingerprint,
  highest,
  lowest,
  play,
  playUnderWay,
  positions,
  velocities,
} from "../playing.js";
import { sampler } from "../sampler.js";

const thrown = burstOf(1, { velocity: { x: 3, y: 10 }, behaviors: [{ type: "gravity", y: -10 }] });
const stateAt = (t) => [3 * t, 10 * t - 5 * t * t, 0, 3, 10 - 10 * t, 0, t];
const stateOf = (emitter) => {
  const particles = emitter.read();
  return [positions(particles), velocities(particles), particles.age];
};
const printsOf = (emitter) => sampler.layers.map((_, layer) => fingerprint(emitter.read(layer)));

test.each([0.25, 1.5, 7].flatMap((timeScale) => [undefined, 1 / 50].map((step) => [timeScale, step])))(
  "at a timeScale of %d a throw is that many times as far on, beside one at 1 (fixedStep %s)",
  async (timeScale, fixedStep) => {
    const { world, emitter, run } = await play(thrown, { timeScale }, { fixedStep });
    const [assigned, plain] = [world.play(thrown), world.play(thrown)];
    assigned.timeScale = timeScale;
    run(0.4);
    expectNear(
      [stateOf(emitter), stateOf(assigned), stateOf(plain)],
      [stateAt(0.4 * timeScale), stateAt(0.4 * timeScale), stateAt(0.4)],
      1e-3,
    );
    expect([emitter.timeScale, plain.timeScale]).toEqual([timeScale, 1]);
  },
);

test("it multiplies the world's, and a change keeps the time that has passed", async () => {
  const { world, emitter, run } = await play(thrown, { timeScale: 3 });
  world.timeScale = 0.5;
  run(0.2);
  emitter.timeScale = 0.2;
  run(1);
  expectNear(stateOf(emitter), stateAt(0.3 + 0.1), 1e-4);
});

test.each([0.1, 4])(
  "at %d, delays, rates, bursts and expressions follow its own clock",
  async (timeScale) => {
    const { emitter, run } = await play(
      {
        delay: 0.5,
        life: 9,
        attributes: { bornAt: "time" },
        emit: { rate: 4, bursts: [{ time: 0.7, count: 2 }] },
      },
      { timeScale },
    );
    run(1.5 / timeScale);
    const { bornAt, age } = emitter.read();
    const births = [0.625, 0.875, 1.125, 1.2, 1.2, 1.375];
    expectNear([bornAt, age], [births, births.map((time) => 1.5 - time)], 1e-4);
  },
);

test("one that waits for a burst wakes in time after its speed has changed, and then completes", async () => {
  const { emitter, run } = await play({ emit: { bursts: [{ time: 10, count: 1 }] }, life: 5 });
  run(1);
  emitter.timeScale = 100;
  run(0.1);
  expectNear(emitter.read().age, 1, 1e-4);
  run(0.05);
  expect(emitter.finished).toBe(true);
});

test.each([
  [undefined, 8, 1 / 30],
  [1 / 50, 3, 1 / 50],
  [1 / 50, 0.5, 1 / 100],
])("with fixedStep %s and a timeScale of %d, its steps last %d s", async (fixedStep, timeScale, dt) => {
  const counting = burstOf(1, { attributes: { steps: 0, last: 0 }, onUpdate: ["steps += 1", "last = dt"] });
  const { emitter, run } = await play(counting, { timeScale }, { fixedStep });
  run(1);
  const { steps, last } = emitter.read();
  expectNear([steps, last], [timeScale / dt, dt], 1e-6);
});

test("with fixedStep, a whole timeScale gives the bytes of playing that much longer", async () => {
  const [fast, plain] = await Promise.all(
    [4, 1].map((timeScale) => play(sampler, { timeScale, seed: 2 }, { fixedStep: 1 / 64 })),
  );
  fast.run(0.25, 32);
  plain.run(1, 32);
  expect(fast.emitter.count).toBeGreaterThan(100);
  expect(printsOf(fast.emitter)).toEqual(printsOf(plain.emitter));
});

test.each([0.5, 1, 5])("with fixedStep, at %d it is drawn evenly and one step behind", async (timeScale) => {
  const { world, run } = await play(burstOf(1, { velocity: { x: 1 } }), { timeScale }, { fixedStep: 0.05 });
  run(0.1, 100);
  for (let frame = 1; frame <= 20; frame++) {
    world.update(0.01);
    expectNear(drawn(world.batches()[0], "x"), timeScale * (0.05 + frame * 0.01), 1e-4);
  }
});

test("with fixedStep, a fast emitter's particles are never drawn before their birth or beyond a wall", async () => {
  const wall = {
    type: "collider",
    shape: { type: "plane", position: { x: 1 }, normal: { x: -1 } },
    bounce: 1,
  };
  const jet = { emit: { rate: 200 }, life: 0.9, velocity: { x: 2 }, behaviors: [wall] };
  const { world } = await play(jet, { timeScale: 6 }, { fixedStep: 0.02 });
  const seen = Array.from({ length: 100 }, () => {
    world.update(0.007);
    return drawn(world.batches()[0], "x");
  }).flat();
  expect(seen.length).toBeGreaterThan(1e4);
  expect(lowest(seen)).toBeGreaterThan(-1e-5);
  expect(highest(seen)).toBeLessThan(1 + 1e-5);
});

test.each(["its own", "the world's"])(
  "with fixedStep, a particle that %s fluid steps in parts is drawn evenly",
  async (whose) => {
    const behaviors = whose === "its own" ? [{ type: "fluid" }] : [];
    const { world, run } = await play(burstOf(1, { velocity: { x: 1 }, behaviors }), {}, { fixedStep: 0.05 });
    if (behaviors.length === 0) world.addBehavior({ type: "fluid" });
    run(0.1, 100);
    for (let frame = 1; frame <= 10; frame++) {
      world.update(0.01);
      expectNear(drawn(world.batches()[0], "x"), 0.05 + frame * 0.01, 1e-4);
    }
  },
);

test.each([0.5, 6].flatMap((timeScale) => [undefined, 0.02].map((step) => [timeScale, step])))(
  "at %d a move takes one update, with its births evenly along it (fixedStep %s)",
  async (timeScale, fixedStep) => {
    const { world, emitter } = await playUnderWay(
      { emit: { rate: 100 / timeScale }, life: 9, attributes: { from: "birthX" }, inheritVelocity: 1 },
      { timeScale },
      { fixedStep },
    );
    emitter.moveTo({ x: 10 });
    world.update(0.1);
    const { from, x, vx } = emitter.read();
    // The particles keep up with the emitter, whose speed in its own time is 100 / timeScale.
    expectNear(
      [from, x, vx],
      [Array.from({ length: 10 }, (_, k) => k + 0.5), Array(10).fill(10), Array(10).fill(100 / timeScale)],
      1e-3,
    );
  },
);

test("0 freezes it like a pause, and each of the two outlasts the other", async () => {
  const { world, emitter, run } = await play(thrown, { timeScale: 0 });
  run(1);
  expect([emitter.count, emitter.finished, world.isIdle]).toEqual([0, false, true]);
  emitter.timeScale = 2;
  run(0.25);
  emitter.pause();
  emitter.timeScale = 3;
  run(1);
  emitter.timeScale = 0;
  emitter.resume();
  run(1);
  expectNear(stateOf(emitter), stateAt(0.5), 1e-4);
  expect([world.batches()[0].count, world.isIdle]).toEqual([1, true]);
  emitter.timeScale = 0.5;
  expect(world.isIdle).toBe(false);
  run(1);
  expectNear(stateOf(emitter), stateAt(1), 1e-4);
});

test("at 0 a move is made at once, and leaves no births by distance", async () => {
  const { emitter, run } = await play(burstOf(1, { space: "local", emit: { perDistance: 5 } }));
  emitter.burst(1);
  emitter.timeScale = 0;
  emitter.moveTo({ x: 4 });
  expect([...emitter.read().x]).toEqual([4]);
  emitter.timeScale = 1;
  run(0.1);
  expect([...emitter.read().x]).toEqual([4]);
});

test.each([0, 0.3, 5])("at %d, seek and prewarm count in its own seconds", async (timeScale) => {
  const { world, emitter, run } = await play({ ...thrown, prewarm: 0.5 }, { timeScale });
  expectNear(stateOf(emitter), stateAt(0.5), 1e-4);
  run(0.1);
  emitter.seek(0.25);
  expectNear(stateOf(emitter), stateAt(0.75), 1e-4);
  run(0.2);
  expectNear(stateOf(emitter), stateAt(0.75 + 0.2 * timeScale), 1e-4);
  const [own, plain] = [timeScale, 1].map((speed) => world.play(sampler, { seed: 3, timeScale: speed }));
  for (const each of [own, plain]) each.seek(0.4);
  expect(printsOf(own)).toEqual(printsOf(plain));
});

test("a fast emitter's deaths are heard once each, where they happened", async () => {
  const { emitter, run } = await play(
    { emit: { rate: 10 }, duration: 1, velocity: { x: 2 } },
    { timeScale: 50 },
  );
  const deaths = [];
  emitter.on("death", ({ x }) => deaths.push(x));
  run(0.1);
  expectNear(deaths, Array(10).fill(2), 1e-4);
  expect(emitter.finished).toBe(true);
});
