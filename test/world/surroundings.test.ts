import { createWorld } from "sparkdrift";
import { expect, onTestFinished, test, vi } from "vitest";
import { fingerprint } from "../playing.js";

const rain = { prewarm: 2, emit: { rate: 50 }, life: 3, offset: { y: 5 }, velocity: { y: -10 } };
const floor = { type: "collider", shape: { type: "plane" }, bounce: 0 };
const lowest = (emitter) => Math.min(...emitter.read().y);

async function newWorld() {
  const world = await createWorld({ seed: 1 });
  onTestFinished(() => world.dispose());
  return world;
}

/** Counts the prewarms from now on. */
const spyOnPrewarms = (world) => vi.spyOn(world.runtime, "replay");

test("a prewarm meets the colliders that are added before the first update, and costs one more for all of them", async () => {
  const [world, other] = [await newWorld(), await newWorld()];
  const emitter = world.play(rain);
  const exempt = world.play(rain, { worldBehaviors: false });
  const prewarms = spyOnPrewarms(world);
  for (const each of [world, other]) for (let count = 0; count < 10; count++) each.addBehavior(floor);
  const expected = other.play(rain);
  for (const each of [world, other]) each.update(0.01);
  expect(prewarms).toHaveBeenCalledOnce();
  expect(lowest(emitter)).toBeGreaterThan(-1e-3);
  expect(lowest(exempt)).toBeLessThan(-14.5);
  expect(fingerprint(emitter.read())).toBe(fingerprint(expected.read()));
});

test("it does not meet one that is removed by then", async () => {
  const world = await newWorld();
  const added = world.addBehavior(floor);
  const emitter = world.play(rain);
  added.remove();
  expect(lowest(emitter)).toBeLessThan(-14.5);
});

test("a later collider, or a move of one, leaves it alone", async () => {
  const world = await newWorld();
  const far = world.addBehavior({ ...floor, shape: { type: "plane", position: { y: -99 } } });
  world.play(rain);
  const prewarms = spyOnPrewarms(world);
  far.set({ shape: { position: { y: -98 } } });
  world.update(0.01);
  world.addBehavior(floor);
  world.update(0.01);
  expect(prewarms).not.toHaveBeenCalled();
});

test("it fills a viewport that is set before the first update, if it reads that", async () => {
  const world = await newWorld();
  const emitter = world.play({ ...rain, emit: { rate: "viewWidth / 10" } });
  world.play(rain);
  const prewarms = spyOnPrewarms(world);
  world.viewport = { width: 2000, height: 900 };
  expect(Math.abs(emitter.count - 2 * 200)).toBeLessThan(2);
  expect(prewarms).toHaveBeenCalledOnce();
});
