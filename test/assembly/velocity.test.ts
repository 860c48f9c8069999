import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectNear, highest, lowest, play } from "../playing.js";

const RATES = [30, 60, 144];
const exhaust = { emit: { rate: 2000 }, life: 0.2, inheritVelocity: 1 };

/** An emitter that has run, and a frame that gives the vx of its last birth. */
async function running(options = {}, worldOptions = {}) {
  const { world, emitter } = await play(exhaust, options, worldOptions);
  world.update(0.1);
  const frame = (dt, x, moveOptions) => {
    if (x !== undefined) emitter.moveTo({ x }, moveOptions);
    world.update(dt);
    return emitter.read().vx.at(-1);
  };
  return { world, emitter, frame };
}

const lastTick = (time, tickHz) => Math.floor(time * tickHz + 1e-9) / tickHz;

/** The time and the inherited vx of each frame, for a body whose physics ticks along `path`. */
async function ticking(path, tickHz, frameTimes, worldOptions = {}) {
  const { frame } = await running({}, worldOptions);
  let time = 0;
  const frames = frameTimes.map((dt) => [(time += dt), frame(dt, path(lastTick(time, tickHz)))]);
  return (from, to) => frames.filter(([at]) => at > from && at <= to).map(([, vx]) => vx);
}

const evenFrames = (seconds, hz) => Array(Math.round(seconds * hz)).fill(1 / hz);

function expectWithin(values, low, high) {
  expect(values.length).toBeGreaterThan(0);
  expect(lowest(values)).toBeGreaterThanOrEqual(low - 1e-3);
  expect(highest(values)).toBeLessThanOrEqual(high + 1e-3);
}

describe.each(RATES)("at %i Hz", (hz) => {
  test.each([
    [1, 1, undefined],
    [0.5, 1, undefined],
    [2, 3, undefined],
    [1, 1, 1 / 50],
    [2, 0.5, 1 / 50],
  ])(
    "a frame of 0.5 s gives a body's own speed (time scales %d and %d, fixedStep %s)",
    async (worldScale, timeScale, fixedStep) => {
      const { world, emitter, frame } = await running({ timeScale }, { fixedStep });
      world.timeScale = worldScale;
      let time = 0;
      for (const dt of [...evenFrames(0.5, hz), 0.5]) frame(dt, 10 * (time += dt * worldScale));
      const { vx } = emitter.read();
      expectNear(vx, Array(vx.length).fill(10 / timeScale), 1e-3);
    },
  );

  test("a body that moves in every frame is followed exactly as it starts, turns and stops", async () => {
    const { frame } = await running();
    const speeds = [0, 1, 2, 30, 4, -5, -6, 7, 8, 0, 0, 0, 9, 10, 1, 2, 3, 4, 5, 0, 6, 7];
    let x = 0;
    expectNear(
      speeds.map((speed) => frame(1 / hz, (x += speed / hz))),
      speeds,
      1e-3,
    );
  });

  test.each([true, false])("a given velocity is exact (given in every frame: %s)", async (isEveryFrame) => {
    const { world, emitter } = await play(exhaust);
    for (let frame = 1, last = -1; frame <= hz / 2; frame++) {
      const tick = lastTick(frame / hz, 60);
      if (isEveryFrame || tick > last) emitter.moveTo({ x: 10 * tick }, { velocity: { x: 10 } });
      last = tick;
      world.update(1 / hz);
      expect(new Set(emitter.read().vx)).toEqual(new Set([10]));
    }
  });

  test("a given velocity ends with a plain move, a teleport, or the calls that give it", async () => {
    const { emitter, frame } = await running();
    const given = { velocity: { x: 7 } };
    expect([frame(1 / hz, 0, given), frame(1 / hz, 0)]).toEqual([7, 0]);
    emitter.moveTo({}, given);
    emitter.teleport({ x: 1 });
    expect([frame(1 / hz), frame(1 / hz, 1, given)]).toEqual([0, 7]);
    expect(
      evenFrames(0.1, hz)
        .map((dt) => frame(dt))
        .at(-1),
    ).toBe(0);
  });

  test("a given velocity leaves the path and the births by distance alone", async () => {
    const { world, emitter } = await play({ emit: { perDistance: 1 }, attributes: { from: "birthX" } });
    world.update(1 / hz);
    emitter.moveTo({ x: 3 }, { velocity: { y: 500 } });
    world.update(1 / hz);
    expectNear(emitter.read().from, [0.5, 1.5, 2.5], 1e-4);
  });
});

test.each([
  [60, 30],
  [60, 60],
  [60, 75],
  [60, 90],
  [60, 120],
  [60, 144],
  [60, 240],
  [50, 60],
  [30, 144],
  [10, 30],
  [10, 144],
])("physics at %i Hz and 10 units/s gives 8 to 12 with frames at %i Hz", async (tickHz, hz) => {
  const between = await ticking((time) => 10 * time, tickHz, evenFrames(1.5, hz));
  expectWithin(between(0.25, 1.5), 8, 12);
});

test("so does physics at 60 Hz under a fixed step, and around a long frame", async () => {
  const frames = [...evenFrames(0.5, 144), 0.5, ...evenFrames(0.5, 144)];
  for (const fixedStep of [undefined, 1 / 60, 1 / 50])
    expectWithin((await ticking((time) => 10 * time, 60, frames, { fixedStep }))(0.1, 1.5), 8, 12);
});

test("ticks that fall on either side of the frames of their own rate give a steady speed", async () => {
  const { frame } = await running();
  let x = 0;
  const speeds = [1, 0, 2, 0, 2, 1, 1, 0, 2, 1, 0, 2, 1].map((ticks) => frame(1 / 60, (x += ticks / 6)));
  expectWithin(speeds.slice(2), 10, 10);
});

test("a ticking body is followed within two ticks as it stops, starts, reverses and speeds up", async () => {
  const speeds = [10, 0, 10, -10, -40];
  const path = (time) => speeds.reduce((x, v, leg) => x + v * Math.min(Math.max(time - leg / 2, 0), 0.5), 0);
  const between = await ticking(path, 60, evenFrames(2.5, 144));
  speeds.forEach((speed, leg) => {
    const found = between(leg / 2 + (leg ? 2 : 3) / 60, (leg + 1) / 2);
    expectWithin(found, speed - Math.abs(speed) / 5, speed + Math.abs(speed) / 5);
  });
});

test("any ticks give their speed within a quarter under uneven frames at least twice as fast", async () => {
  const jitters = fc.array(fc.integer({ min: 85, max: 115 }), { minLength: 150, maxLength: 150 });
  const numbers = [fc.integer({ min: 25, max: 60 }), fc.integer({ min: 120, max: 240 })];
  const property = fc.asyncProperty(...numbers, jitters, async (tickHz, hz, shares) => {
    const frames = shares.map((share) => share / 100 / hz);
    expectWithin((await ticking((time) => 10 * time, tickHz, frames))(0.2, 2), 7.5, 12.5);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test("a burst inherits a given velocity at once, in a finished emitter too", async () => {
  const { world, emitter } = await play({ life: 0.05, inheritVelocity: 0.5 });
  for (const x of [4, 6]) {
    emitter.moveTo({ x }, { velocity: { x } });
    emitter.burst(1);
    expect([...emitter.read().vx]).toEqual([x / 2]);
    world.update(0.1);
    expect(emitter.finished).toBe(true);
  }
  emitter.burst(1);
  expect([...emitter.read().vx]).toEqual([0]);
});

test.each([
  [{ velocity: { x: NaN } }, /velocity\.x: expected a number/],
  [{ velocity: 3 }, /velocity: expected \{ x, y, z \}/],
  [{ velocty: {} }, /Did you mean "velocity"/],
  [null, /moveTo options: expected \{ velocity \}/],
])("the options %j are refused, and move nothing", async (options, message) => {
  const { emitter, frame } = await running();
  expect(() => emitter.moveTo({ x: 1 }, options)).toThrow(message);
  expect(frame(0.1)).toBe(0);
});
