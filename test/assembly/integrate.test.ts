import fc from "fast-check";
import { expect, test } from "vitest";
import { burstOf, expectNear, play, positions, RATES, velocities } from "../playing.js";

function closedForm(v0, g, k, t) {
  if (k === 0) return { x: v0 * t + (g * t * t) / 2, v: v0 + g * t };
  const f1 = -Math.expm1(-k * t) / k;
  return { x: v0 * f1 + (g * (t - f1)) / k, v: v0 * Math.exp(-k * t) + g * f1 };
}

const thrown = (rate, count = 1) =>
  burstOf(count, {
    velocity: { x: 3, y: 10 },
    behaviors: [
      { type: "gravity", y: -9.8 },
      { type: "drag", rate },
    ],
  });

function expectClosedForm(p, rate, t) {
  const [x, y] = [closedForm(3, 0, rate, t), closedForm(10, -9.8, rate, t)];
  expectNear(positions(p), Array(p.count).fill([x.x, y.x, 0]), 1e-4 * Math.hypot(x.x, y.x));
  expectNear(velocities(p), Array(p.count).fill([x.v, y.v, 0]), 1e-4 * Math.hypot(x.v, y.v));
}

test.each(RATES.flatMap((hz) => [0, 1e-4, 0.2, 5, 40, 5000].map((rate) => [hz, rate])))(
  "at %i Hz a throw with drag %f is within 0.01% of the closed form",
  async (hz, rate) => {
    const { emitter, run } = await play(thrown(rate));
    run(3, hz);
    expect(emitter.count).toBe(1);
    expectClosedForm(emitter.read(), rate, 3);
  },
);

test("and so it is with any uneven steps", async () => {
  const steps = fc.array(fc.double({ min: 1 / 240, max: 0.1, noNaN: true }), { minLength: 5, maxLength: 80 });
  const property = fc.asyncProperty(steps, fc.integer({ min: 0, max: 300 }), async (frames, tenths) => {
    const { world, emitter } = await play(thrown(tenths / 10));
    for (const dt of frames) world.update(dt);
    expectClosedForm(
      emitter.read(),
      tenths / 10,
      frames.reduce((a, b) => a + b),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([0, 1, 3, 4, 5, 255, 256, 257, 2047, 2048, 2049])(
  "every one of %i particles moves",
  async (count) => {
    const { emitter, run } = await play(thrown(0.5, count));
    run(1);
    expect(emitter.read().count).toBe(count);
    expectClosedForm(emitter.read(), 0.5, 1);
  },
);

test.each(RATES)("a velocity of (3, 10) under gravity -10 lands at (6, 0) after 2 s at %i Hz", async (hz) => {
  const { emitter, run } = await play(
    burstOf(1, { velocity: { x: 3, y: 10 }, behaviors: [{ type: "gravity", y: -10 }] }),
  );
  run(2, hz);
  expectNear(positions(emitter.read()), [6, 0, 0], 0.001);
});

test("each particle of a stream is where its own age puts it", async () => {
  const { emitter, run } = await play({ ...thrown(0.7), emit: { rate: 333 }, life: 5 });
  run(2, 10);
  const p = emitter.read();
  expectNear(
    p.y,
    Array.from(p.age, (age) => closedForm(10, -9.8, 0.7, age).x),
    1e-4,
  );
});

test("wind draws a particle toward its own velocity, and adds to drag", async () => {
  const behaviors = [
    { type: "wind", velocity: { x: 6 }, rate: 2 },
    { type: "drag", rate: 1 },
  ];
  const { emitter, run } = await play(burstOf(1, { behaviors }));
  run(1, 10);
  const { x, v } = closedForm(0, 12, 3, 1);
  expectNear([emitter.read().x, emitter.read().vx], [x, v], 1e-5);
});

test("each particle keeps the acceleration and the drag that it drew", async () => {
  const { emitter, run } = await play(burstOf(50, { acceleration: { y: [1, 9] } }));
  run(2);
  expectNear(emitter.read().y, emitter.read().vy, 1e-4);
  expect(new Set(emitter.read().vy).size).toBe(50);

  const dragged = await play(
    burstOf(50, { velocity: { x: 1 }, behaviors: [{ type: "drag", rate: [1, 2] }] }),
  );
  dragged.run(1);
  const first = dragged.emitter.read().vx;
  dragged.run(1);
  expectNear(
    dragged.emitter.read().vx,
    first.map((v) => v * v),
    1e-6,
  );
});

test("drag never brings a velocity down to a slow subnormal", async () => {
  const { emitter, run } = await play(
    burstOf(1, { velocity: { x: 1 }, behaviors: [{ type: "drag", rate: 10 }] }),
  );
  run(60);
  const [vx] = emitter.read().vx;
  expect(vx).toBeLessThan(1e-14);
  expect(vx === 0 || vx * vx > 2 ** -126).toBe(true);
});

test("a particle that overflows is removed and counted", async () => {
  const keys = { speed: 1e12, behaviors: [{ type: "vectorField", vectors: [1e12, 0, 0], strength: 1e12 }] };
  const { world, run } = await play(burstOf(5, keys), { scale: 1e12 });
  run(1);
  expect(world.count).toBe(5);
  // x = 1e36 · t² / 2 passes the largest f32 after 26 s.
  run(26);
  expect(world.stats).toMatchObject({ born: 5, died: 5 });
});
