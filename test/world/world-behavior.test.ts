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
