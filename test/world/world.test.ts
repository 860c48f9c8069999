import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { expect, test } from "vitest";
import { advance, burstOf, expectNear, fingerprint, play } from "../playing.js";
import { sampler, scenes } from "../sampler.js";

test.each(Object.keys(scenes))("%s keeps about 100,000 particles in under 64 bytes each", async (name) => {
  const { world, run } = await play(scenes[name]);
  run(5);
  expectNear(world.count, 100_000, 2000);
  expect(world.stats.memoryBytes / world.count).toBeLessThan(64);
});

test("emitters of one effect share one batch for each drawn layer, whose views follow the memory", async () => {
  const effect = {
    layers: [
      burstOf(2),
      burstOf(1, { render: { mode: "none" } }),
      burstOf(3, { render: { mode: "point", blend: "screen" } }),
    ],
  };
  const { world, emitter } = await play(effect, { position: { x: 1 } });
  world.play(effect, { position: { x: 2 } });
  world.update(0.01);
  const [first, second] = world.batches();
  expect(world.batches().map(({ count, style }) => [count, style.mode, style.blend])).toEqual([
    [4, "billboard", "alpha"],
    [6, "point", "screen"],
  ]);
  emitter.burst(50_000, 2);
  expect(world.batches()[0]).toBe(first);
  expect([...first.attributes.x.subarray(0, 4), second.count]).toEqual([1, 1, 2, 2, 50_006]);
});

test("an update of 0 changes nothing, and a bad one throws and changes nothing", async () => {
  const { world, emitter, run } = await play(sampler);
  world.update(0);
  expect(world.stats.born).toBe(0);
  run(0.5);
  const before = fingerprint(emitter.read());
  world.update(0);
  for (const dt of [-1, NaN, Infinity, "1", undefined])
    expect(() => world.update(dt)).toThrow(/update: expected/);
  expect(fingerprint(emitter.read())).toBe(before);
});

test("timeScale multiplies the time after maxDelta has capped it", async () => {
  const { world, emitter } = await play(burstOf(1));
  for (const timeScale of [0.5, 0, 4]) {
    world.timeScale = timeScale;
    world.update(1);
  }
  expectNear(emitter.read().age, 0.45, 1e-6);
  expect(() => (world.timeScale = -1)).toThrow(/timeScale/);
});

test("fixedStep gives the same bytes at any frame rate", async () => {
  const prints = [];
  for (const hz of [10, 30, 47, 60, 144, 240]) {
    const { emitter, run } = await play(sampler, {}, { fixedStep: 1 / 60 });
    run(2, hz);
    prints.push(sampler.layers.map((_, layer) => fingerprint(emitter.read(layer))).join());
  }
  expect(new Set(prints).size).toBe(1);
});

test("with fixedStep, drawing moves evenly between steps, one step behind", async () => {
  const { world, emitter } = await play(burstOf(1, { velocity: { x: 1 }, spin: 1 }), {}, { fixedStep: 0.1 });
  advance(world, 0.1, 100);
  for (let frame = 1; frame <= 30; frame++) {
    world.update(0.01);
    const { x, rotation } = world.batches()[0].attributes;
    expectNear(
      [x[0], rotation[0], emitter.read().x],
      [frame / 100, frame / 100, 0.1 + Math.floor(frame / 10) / 10],
      1e-5,
    );
  }
});

test.each([100, 1])("playing and finishing one-shots, %i in a frame, leaves memory flat", async (atOnce) => {
  const world = await createWorld({ seed: 1 });
  const effect = world.load({
    layers: [burstOf(8, { life: [0.01, 0.05], subEmitters: [{ on: "death", layer: 1 }] }), { life: 0.02 }],
  });
  const sizes = Array.from({ length: 1000 }, () => {
    for (let index = 0; index < atOnce; index++) world.play(effect);
    world.update(atOnce > 1 ? 0.02 : 0.1);
    return world.stats.memoryBytes;
  });
  advance(world, 0.1);
  expect(sizes.at(-1)).toBe(sizes[100]);
  expect([world.count, world.stats.born, world.batches().length]).toEqual([0, 16_000 * atOnce, 0]);
});

test("loading, playing and unloading leaves memory flat", async () => {
  const world = await createWorld({ seed: 1 });
  const sizes = Array.from({ length: 150 }, () => {
    const effect = world.load(sampler);
    const emitter = world.play(effect, { seed: 1 });
    world.update(0.1);
    emitter.read();
    world.batches();
    world.unload(effect);
    expect(emitter.finished).toBe(true);
    return world.stats.memoryBytes;
  });
  expect(sizes.at(-1)).toBe(sizes[2]);
});

test("an unloaded effect, or another world's, cannot play", async () => {
  const [world, other] = [await createWorld(), await createWorld()];
  const effect = world.load({});
  const emitter = world.play(effect);
  expect(() => other.play(effect)).toThrow(/another world/);
  world.unload(effect);
  for (const use of [() => world.play(effect), () => emitter.start()]) expect(use).toThrow(/unloaded/);
});

test("after dispose, a call that ends something does nothing, and any other throws a clear error", async () => {
  const { world, emitter } = await play(sampler);
  const unsubscribe = emitter.on("death", () => {});
  const gravity = world.addBehavior({ type: "gravity" });
  world.dispose();
  world.dispose();
  unsubscribe();
  emitter.stop();
  emitter.pause();
  emitter.kill();
  gravity.remove();
  world.unload(sampler);
  expect(emitter.finished).toBe(true);
  const uses = [
    () => world.update(0),
    () => world.play({}),
    () => world.count,
    () => world.stats,
    () => emitter.read(),
    () => emitter.start(),
    () => gravity.set({ y: 1 }),
  ];
  for (const use of uses) expect(use).toThrow(/disposed/);
});

test.each([
  [{ sed: 1 }, /Did you mean "seed"/],
  [{ seed: "x" }, /seed: expected a number/],
  [{ maxDelta: 0 }, /maxDelta/],
  [{ fixedStep: -1 }, /fixedStep/],
  [{ maxParticles: 1.5 }, /maxParticles/],
  [null, /createWorld options/],
])("createWorld(%j) is refused", (options, message) => expect(createWorld(options)).rejects.toThrow(message));

test("after any calls in any order, the counts add up and everything is finite", async () => {
  const CALLS = [
    (world, emitters, n) =>
      emitters.push(world.play(n % 2 ? sampler : emitters.small, { position: { x: n }, scale: 1 + (n % 3) })),
    (world, _, n) => world.update(n / 200),
    (world, _, n) => world.update(n / 200),
    (world) => world.batches(),
    (world, emitters, n) =>
      n % 2
        ? emitters.behaviors.pop()?.remove()
        : emitters.behaviors.push(
            world.addBehavior({
              type: "collider",
              shape: { type: "plane" },
              response: n % 4 ? "stick" : "bounce",
            }),
          ),
    ...["stop", "start", "kill", "pause", "resume"].map(
      (name) => (_, emitters, n) => emitters[n % emitters.length][name](),
    ),
    ...[
      (emitter, n) => emitter.burst(n * 20),
      (emitter, n) => emitter.seek(n / 20),
      (emitter, n) => emitter.moveTo({ y: n }),
      (emitter, n) => emitter.setRotation({ x: n * 20 }),
      (emitter) => emitter.on("death", () => emitter.burst(0)),
    ].map((call) => (_, emitters, n) => call(emitters[n % emitters.length], n)),
  ];
  const calls = fc.array(fc.tuple(fc.nat(CALLS.length - 1), fc.nat(20)), { minLength: 20, maxLength: 60 });
  const property = fc.asyncProperty(calls, fc.constantFrom(undefined, 0.02), async (list, fixedStep) => {
    const { world, emitter } = await play(sampler, {}, { fixedStep, maxParticles: 1500 });
    const small = { layers: [burstOf(9, { life: [0, 0.2] }), {}, {}, {}] };
    const emitters = Object.assign([emitter], { small, behaviors: [] });
    for (const [call, n] of list) CALLS[call](world, emitters, n);
    const layers = emitters.flatMap((each) => [0, 1, 2, 3].map((layer) => each.read(layer)));
    const total = (items) => items.reduce((sum, { count }) => sum + count, 0);
    expect([
      world.stats.born - world.stats.died,
      total(emitters),
      total(layers),
      total(world.batches()),
    ]).toEqual(Array(4).fill(world.count));
    expect(world.count).toBeLessThanOrEqual(1500);
    expect(
      layers.every(
        ({ x, vy, size, id }) =>
          [x, vy, size].every((column) => column.every(Number.isFinite)) && new Set(id).size === id.length,
      ),
    ).toBe(true);
  });
  await fc.assert(property, { seed: 8, numRuns: 60 });
});
