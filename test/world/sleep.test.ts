import { createWorld } from "sparkdrift";
import { describe, expect, test } from "vitest";
import { from } from "../assembly/draw/seeing.js";
import { burstOf } from "../playing.js";

const stream = { emit: { rate: 100 }, life: 1 };
const [NEAR, FAR] = [from(10), from(60)];

describe.each([30, 60, 144])("at %i Hz", (hz) => {
  async function watching(effect) {
    const world = await createWorld({ seed: 1 });
    const emitter = world.play(effect, { cullDistance: 20 });
    const drawn = (view) => world.batches(view).reduce((sum, { count }) => sum + count, 0);
    const run = (seconds, ...views) => {
      for (let frame = 0; frame < seconds * hz; frame++) {
        world.update(1 / hz);
        for (const view of views) world.batches(view);
      }
    };
    return { world, emitter, run, drawn };
  }

  test("beyond its cullDistance an emitter is neither drawn nor stepped, and is full at once on return", async () => {
    const { world, emitter, run, drawn } = await watching(stream);
    run(0.1, FAR);
    const { born } = world.stats;
    run(5, FAR);
    expect([drawn(FAR), world.stats.born - born]).toEqual([0, 0]);
    emitter.moveTo({ x: 3 });
    expect(Math.abs(drawn(NEAR) - 100)).toBeLessThanOrEqual(1);
    expect([...new Set(emitter.read().x)]).toEqual([3]);
  });

  test("one that was steady and has not changed wakes with no work", async () => {
    const { world, run, drawn } = await watching(stream);
    run(2, NEAR);
    run(2, FAR);
    const { born } = world.stats;
    expect(Math.abs(drawn(NEAR) - 100)).toBeLessThanOrEqual(1);
    expect(world.stats.born).toBe(born);
    run(1, NEAR);
    expect(Math.abs(world.stats.born - born - 100)).toBeLessThanOrEqual(1);
  });

  test("one near view keeps it awake, and so does having no view", async () => {
    const { world, run } = await watching(stream);
    run(1, NEAR, FAR);
    run(1);
    expect(Math.abs(world.stats.born - 200)).toBeLessThanOrEqual(1);
  });

  test("a one-shot is as far on as the time that it slept", async () => {
    const { emitter, run, drawn } = await watching(burstOf(5, { life: 3, velocity: { y: 1 } }));
    run(2, FAR);
    expect(drawn(NEAR)).toBe(5);
    expect(emitter.read().y[0]).toBeCloseTo(2, 4);
  });

  test.each([
    ["a one-shot", burstOf(5, { life: 1 }), 1],
    ["one whose life is an expression", burstOf(5, { life: "1 + 0 * id" }), 1],
    ["a stopped stream", stream, 1],
    ["stopped particles that live for ever", burstOf(5), 6],
  ])("%s completes far away", async (name, effect, seconds) => {
    const { world, emitter, run } = await watching(effect);
    let completions = 0;
    emitter.on("complete", () => completions++);
    run(0.5, FAR);
    if (name.includes("stopped")) emitter.stop();
    expect(completions).toBe(0);
    run(seconds + 0.2, FAR);
    expect([completions, world.count]).toEqual([1, 0]);
  });

  test("time in a pause is not owed", async () => {
    const { emitter, run, drawn } = await watching(burstOf(1, { life: 3, velocity: { y: 1 } }));
    run(1, FAR);
    emitter.pause();
    run(5, FAR);
    expect(drawn(NEAR)).toBe(1);
    expect(emitter.read().y[0]).toBeCloseTo(1, 4);
  });
});

test("an orthographic view measures from the middle of the screen, whatever the depth", async () => {
  const world = await createWorld();
  for (const x of [95, 130]) world.play(burstOf(1), { position: { x }, cullDistance: 20 });
  world.update(0.01);
  const view = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -500, 1];
  const projection = [0.01, 0, 0, 0, 0, 0.01, 0, 0, 0, 0, -0.001, 0, -1, 0, 0, 1];
  const [{ count, attributes }] = world.batches({ view, projection });
  expect([count, attributes.x[0]]).toEqual([1, 95]);
});

test("a bad cullDistance is named", async () => {
  const world = await createWorld();
  expect(() => world.play(stream, { cullDistance: -1 })).toThrow("cullDistance: expected");
});

describe("an endless emitter that slept for 8 s is as one that was watched", () => {
  async function wake(effect, secondsNear) {
    const world = await createWorld();
    const emitter = world.play(effect, { cullDistance: 20 });
    for (let frame = 0; frame < 8 * 50; frame++) {
      world.update(1 / 50);
      world.batches(frame < secondsNear * 50 ? NEAR : FAR);
    }
    world.batches(NEAR);
    return emitter;
  }

  test("if its particles live for ever", async () => {
    const emitter = await wake(burstOf(1, { life: "forever", velocity: { y: 1 } }), 0);
    expect(emitter.read().y[0]).toBeCloseTo(8, 3);
  });

  test.each([0, 2])("if it fell asleep %i s into a delay", async (secondsNear) => {
    const emitter = await wake({ ...stream, delay: 4 }, secondsNear);
    expect(Math.abs(emitter.count - 100)).toBeLessThanOrEqual(1);
  });
});
