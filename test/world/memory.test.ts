import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createWorld } from "sparkdrift";
import { afterEach, expect, test, vi } from "vitest";
import { burstOf } from "../playing.js";

afterEach(() => vi.unstubAllGlobals());

/**
 * Memory grows 64 KiB and a 32nd at a time, and a block takes at least 64 bytes, so after the first 500 rounds a leak
 * of one block in each shows in the 2,500 that follow.
 */
async function expectFlat(round, prepare = () => {}) {
  const world = await createWorld({ seed: 1 });
  const prepared = prepare(world);
  const sizes = Array.from({ length: 3000 }, (_, index) => {
    round(world, index, prepared);
    return world.stats.memoryBytes;
  });
  expect(sizes.at(-1)).toBe(sizes[500]);
  return world;
}

const flash = (count) => ({
  params: { power: 1 },
  layers: [
    burstOf(count, {
      life: 0.05,
      speed: 1,
      trail: { segments: 2, duration: 0.06 },
      light: {},
      render: { sort: true },
      behaviors: [{ type: "flock", radius: "power" }],
      subEmitters: [{ on: "death", layer: 1, count: "power" }],
    }),
    { life: 0.01, render: { mode: "ribbon" } },
  ],
});

test("playing and finishing, with every property in turn, leaves memory flat", async () => {
  const options = [
    {},
    { scale: { x: -2 } },
    { rotation: { z: 9 }, tint: "red" },
    { timeScale: 2, alpha: 0.5 },
    { worldBehaviors: false, rateScale: 2 },
  ];
  const world = await expectFlat(
    (world, index, effect) => {
      const emitter = world.play(effect, options[index % options.length]);
      if (index % 3 === 0) emitter.on("death", () => {});
      world.update(0.02);
      world.batches();
      emitter.bounds();
      world.update(0.1);
      expect(emitter.finished).toBe(true);
    },
    (world) => world.load(flash(5)),
  );
  expect(world.stats.born).toBe(3000 * 12);
});

test("loading and unloading effects that all differ leaves memory flat", async () => {
  await expectFlat((world, index) => {
    const effect = burstOf(`${2 + (index % 3)}`, {
      life: 1,
      size: { start: index + 2, overLife: [1, 0] },
      trail: { segments: 1 },
      behaviors: [{ type: "flock" }],
    });
    world.play(world.load(effect));
    world.update(0.01);
    world.batches();
    world.unload(effect);
    expect(world.count).toBe(0);
  });
});

test("effects that all differ, and that nobody unloads, leave memory flat", async () => {
  await expectFlat((world, index) => {
    world.play(burstOf(1, { life: 0.001, size: index + 2 }));
    world.update(0.01);
    world.batches();
    expect(world.count).toBe(0);
  });
});

test("adding, changing and removing behaviours leaves memory flat", async () => {
  const kinds = [
    (n) => ({ type: "gravity", x: `${n} * 1e-6` }),
    (n) => ({ type: "collider", shape: { type: "box", position: { x: n } }, response: "stick" }),
    (n) => ({ type: "collider", shape: { type: "heightfield", heights: [[-n, -9]] }, bounce: [0, 1] }),
    (n) => ({ type: "vectorField", vectors: [0, 1 / n, 0] }),
    (n) => ({ type: "flock", radius: `1 + 1 / ${n}` }),
  ];
  await expectFlat(
    (world, index) => {
      const added = kinds.map((kind) => world.addBehavior(kind(index + 9)));
      added[index % kinds.length].set(kinds[(index + 1) % kinds.length](index + 9));
      world.update(0.001);
      for (const behavior of added) behavior.remove();
    },
    (world) => [2, 3].map((dimensions) => world.play(burstOf(4, { dimensions }))),
  );
});

test("a disposed world lets its memory go, even while it and all that it gave out are kept", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  let memory;
  class Memory extends WebAssembly.Memory {
    constructor(descriptor) {
      super(descriptor);
      memory = new WeakRef(this);
    }
  }
  vi.stubGlobal("WebAssembly", Object.create(WebAssembly, { Memory: { value: Memory } }));
  const world = await createWorld();
  const loaded = world.load(flash(5));
  const emitters = [world.play(loaded), world.play(burstOf(1))];
  const unsubscribe = emitters[0].on("death", () => {});
  const gravity = world.addBehavior({ type: "gravity" });
  world.update(0.01);
  emitters[1].kill();
  world.dispose();
  // A WeakRef holds its target until the task ends.
  await expect
    .poll(() => (collect(), memory.deref() === undefined), { interval: 1, timeout: 20_000 })
    .toBe(true);
  unsubscribe();
  gravity.remove();
  world.unload(loaded);
  expect(emitters.map(({ finished }) => finished)).toEqual([true, true]);
});
