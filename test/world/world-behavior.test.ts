import { getHeapSpaceStatistics } from "node:v8";
import fc from "fast-check";
import { expect, test } from "vitest";
import { burstOf, expectNear, play, positions, velocities } from "../playing.js";

test.each(["world", "local"])(
  "a world's force acts in world coordinates on a turned, scaled layer in %s space",
  async (space) => {
    const { world, emitter, run } = await play(burstOf(1, { space }), {
      position: { x: 5 },
      rotation: { x: 30, z: 70 },
      scale: 3,
    });
    const gravity = world.addBehavior({ type: "gravity", y: -2 });
    const later = world.play(burstOf(1));
    run(1);
    gravity.set({ x: 4 });
    run(1);
    gravity.remove();
    gravity.remove();
    run(1);
    expectNear([positions(emitter.read()), velocities(emitter.read())], [11, -8, 0, 4, -4, 0], 1e-3);
    expectNear(positions(later.read()), [6, -8, 0], 1e-3);
    expect(() => gravity.set({ y: 1 })).toThrow(/was removed/);
  },
);

test("a collector can be dragged, keeps its other keys, and takes no memory for it", async () => {
  const { world, emitter } = await play(burstOf(1000, { shape: { type: "line", from: {}, to: { x: 10 } } }));
  const collector = world.addBehavior({
    type: "collector",
    shape: { type: "sphere", radius: 0.25, position: { y: 9 } },
  });
  world.update(0.01);
  const [before, { memoryBytes }] = [emitter.read().x, world.stats];
  for (let step = 0; step <= 2000; step++) {
    collector.set({ shape: { position: { x: step / 400 } } });
    world.update(0.01);
  }
  expect(emitter.read().x).toEqual(before.filter((x) => x > 5.25));
  expect([emitter.collected + emitter.count, world.stats.memoryBytes]).toEqual([1000, memoryBytes]);
});

test("a collider can be raised, turned into another kind, and removed", async () => {
  const { world, emitter, run } = await play(
    burstOf(1, { shape: { position: { y: 1 } }, behaviors: [{ type: "gravity", y: -10 }] }),
  );
  const floor = world.addBehavior({ type: "collider", shape: { type: "plane" }, bounce: 0 });
  run(1);
  floor.set({ shape: { position: { y: 2 } } }, { teleport: true });
  run(1);
  expectNear(emitter.read().y, 2, 1e-5);
  floor.set({ shape: { type: "sphere" }, response: "stick" });
  run(1);
  expectNear(emitter.read().y, 1, 1e-5);
  floor.remove();
  run(1);
  expectNear(emitter.read().y, -4, 1e-4);
});

test("a bad behaviour or change is refused with its path, and the old one stays", async () => {
  const { world, emitter, run } = await play(burstOf(1));
  expect(() => world.addBehavior({ type: "gravitee" })).toThrow(/behavior\.type.*Did you mean "gravity"/);
  const gravity = world.addBehavior({ type: "gravity", y: 2 });
  expect(() => gravity.set({ y: NaN })).toThrow(/behavior\.y/);
  run(1);
  expectNear(emitter.read().vy, 2, 1e-5);
});

test("all emitters share a world's turbulence", async () => {
  const effect = burstOf(1);
  const { world, emitter, run } = await play(effect);
  const other = world.play(effect);
  world.addBehavior({ type: "turbulence" });
  run(1);
  expect(Math.hypot(...positions(emitter.read())[0])).toBeGreaterThan(0.01);
  expect(positions(other.read())).toEqual(positions(emitter.read()));
});

test("a world's speed limit holds a local particle's own speed, however fast its emitter moves", async () => {
  const { world, emitter } = await play(burstOf(1, { space: "local", velocity: { y: 5 } }), { scale: 2 });
  world.addBehavior({ type: "speedLimit", max: 3 });
  for (let frame = 1; frame <= 60; frame++) {
    emitter.moveTo({ x: frame });
    world.update(1 / 60);
  }
  expectNear([positions(emitter.read()), velocities(emitter.read())], [60, 3, 0, 0, 3, 0], 1e-3);
});

const BOX = { type: "collider", shape: { type: "box", size: { x: 3, y: 1, z: 3 } }, bounce: 0.5 };

test("a change of pose alone does what it does beside another key, through shifts of the origin", async () => {
  const component = fc.integer({ min: -20, max: 20 }).map((tenths) => tenths / 10);
  const vector = fc.record({ x: component, y: component, z: component }, { requiredKeys: [] });
  const pose = fc.record({ position: vector, rotation: vector }, { requiredKeys: [] });
  const calls = fc.array(fc.tuple(pose, vector, vector), { minLength: 2, maxLength: 6 });
  const rain = burstOf(40, { shape: { type: "sphere", radius: 2 }, behaviors: [{ type: "gravity" }] });
  async function particlesAfter(list, withOthers) {
    const { world, emitter, run } = await play(rain);
    const [box, pull] = [BOX, { type: "attractor", strength: 3 }].map((each) => world.addBehavior(each));
    for (const [shape, position, offset] of list) {
      box.set(withOthers ? { shape, bounce: 0.5 } : { shape });
      pull.set(withOthers ? { position, strength: 3 } : { position });
      run(0.1);
      world.shift(offset);
    }
    return positions(emitter.read());
  }
  const property = fc.asyncProperty(calls, async (list) => {
    expect(await particlesAfter(list, false)).toEqual(await particlesAfter(list, true));
  });
  await fc.assert(property, { seed: 5, numRuns: 20 });
});

test("a bad pose is refused by its path, and a good one allocates nothing once it is optimised", async () => {
  const box = (await play(burstOf(1))).world.addBehavior(BOX);
  expect(() => box.set({ shape: { position: { x: NaN } } })).toThrow(/shape\.position\.x/);
  expect(() => box.set({ shape: { position: { w: 1 } } })).toThrow(/shape\.position\.w: unknown key/);
  const changes = { shape: { position: { x: 1, y: 2 }, rotation: { z: 30 } } };
  const used = () =>
    getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;
  function bytesForEachCall() {
    const before = used();
    for (let call = 0; call < 2000; call++) box.set(changes);
    return Math.abs(used() - before) / 2000;
  }
  await expect.poll(bytesForEachCall, { interval: 1, timeout: 20_000 }).toBeLessThan(4);
});
