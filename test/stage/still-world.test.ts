import { createWorld, type Effect } from "sparkdrift";
import { expect, onTestFinished, test, vi } from "vitest";
import { StillWorld } from "../../src/stage/still-world.js";

async function open() {
  const world = await createWorld({ seed: 1 });
  onTestFinished(() => world.dispose());
  const still = new StillWorld(world);
  world.onWake = () => (still.isStale = true);
  return { world, still, drawn: () => still.batches().map(({ count }) => count) };
}

const spray: Effect = { params: { pace: 1 }, emit: { rate: 10 }, life: 2, speed: "pace" };

test("a still has a layer that begins late, and one that only flashes", async () => {
  const { world, drawn } = await open();
  const flash = { emit: { bursts: [{ time: 0, count: 3, interval: 4, cycles: "forever" }] }, life: 0.25 };
  world.play({ layers: [{ emit: { rate: 10 }, life: 1, delay: 5 }, flash] } as Effect);
  expect(drawn()).toEqual([expect.closeTo(10, -0.5), 3]);
  expect(world.isIdle).toBe(true);
});

test("a changed still has the same particles, as the new settings would have made them", async () => {
  const { world, drawn } = await open();
  const emitter = world.play(spray);
  drawn();
  const before = Array.from(emitter.read().x);
  expect(Math.max(...before)).toBeGreaterThan(0.5);
  emitter.setParams({ pace: 3 });
  emitter.moveTo({ x: 5 });
  drawn();
  expect(Array.from(emitter.read().x)).toEqual(before.map((x) => expect.closeTo(5 + 3 * x, 3)));
});

test("a still follows the world's behaviours, and leaves other stills alone", async () => {
  const { world, drawn } = await open();
  const emitter = world.play({ emit: { rate: 10 }, life: 2 });
  drawn();
  const gravity = world.addBehavior({ type: "gravity", y: -2 });
  for (const y of [-2, -6]) {
    gravity.set({ y });
    drawn();
    const { age, y: heights } = emitter.read();
    expect(Array.from(heights)).toEqual(Array.from(age, (t) => expect.closeTo((y * t * t) / 2, 3)));
  }
  const before = emitter.read();
  world.play(spray);
  world.update(0.1);
  drawn();
  expect(emitter.read()).toEqual(before);
});

test("a still that is sought back to its start settles again", async () => {
  const { world, drawn } = await open();
  const emitter = world.play({ emit: { rate: 10 }, life: 3, prewarm: 0.5 });
  drawn();
  emitter.seek(0);
  expect(drawn()).toEqual([30]);
});

test("a burst shows only if its particles live for ever", async () => {
  const { world, drawn } = await open();
  const emitters = [
    world.play({ emit: { bursts: [{ count: 5 }] }, life: "forever" }),
    world.play({ emit: { perDistance: 1 }, life: 1 }),
  ];
  expect(drawn()).toEqual([5, 0]);
  for (const emitter of emitters) emitter.burst(7);
  expect(drawn()).toEqual([12, 0]);
  emitters[0].moveTo({ x: 1 });
  expect(drawn()).toEqual([12, 0]);
});

test("particles that live until they are killed are a one-shot, with their events", async () => {
  const { world, drawn } = await open();
  const [death, complete] = [vi.fn(), vi.fn()];
  const coins: Effect = {
    emit: { bursts: [{ count: 4 }] },
    life: "forever",
    velocity: { x: 1 },
    killWhen: "x > 0.95",
  };
  const emitter = world.play(coins);
  emitter.on("death", death);
  emitter.on("complete", complete);
  for (let frame = 0; frame < 9; frame++) {
    expect(drawn()).toEqual([0]);
    world.update(0.1);
  }
  expect(complete).not.toHaveBeenCalled();
  world.update(0.1);
  expect([death.mock.calls.length, complete.mock.calls.length]).toEqual([4, 1]);
});

test("a paused one-shot is drawn, and one that has finished is seen again after the release", async () => {
  const { world, still, drawn } = await open();
  const emitter = world.play({ emit: { bursts: [{ count: 4 }] }, life: 0.15 });
  world.update(0.1);
  expect(drawn()).toEqual([0]);
  emitter.pause();
  expect(drawn()).toEqual([4]);
  emitter.resume();
  expect(drawn()).toEqual([0]);
  world.update(0.1);
  expect(emitter.finished).toBe(true);
  still.release();
  emitter.burst(2);
  expect(world.batches()[0].count).toBe(2);
});
