import threads from "node:worker_threads";
import { createWorld } from "sparkdrift";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { fingerprint, play } from "../../playing.js";
import { scenes } from "../../sampler.js";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

async function playOn(count, effect) {
  const playing = await play(effect, { seed: 3 }, { threads: count });
  onTestFinished(() => playing.world.dispose());
  return playing;
}

/** The workers that are started from now on, perhaps with a change to their script. */
function watchWorkers(change = (script) => script) {
  const { Worker } = threads;
  const started = [];
  vi.spyOn(threads, "Worker").mockImplementation(function (script, options) {
    started.push(new Worker(change(script), options));
    return started.at(-1);
  });
  return started;
}

const trailing = {
  ...scenes.fields,
  trail: { segments: 3 },
  onUpdate: ["size = size * 0.99"],
  render: { blend: "alpha" },
};

test.each([
  ["fields", scenes.fields],
  ["trails in order", trailing],
])("three threads give the bytes that one does: %s", async (_, effect) => {
  const results = [];
  for (const count of [1, 3]) {
    const { world, emitter, run } = await playOn(count, effect);
    run(1.2, 30);
    const second = world.play(effect, { position: { x: 1 }, scale: 2, seed: 4 });
    second.seek(0.9);
    run(0.5, 30);
    const { threads, memoryBytes: _, ...stats } = world.stats;
    expect(threads).toBe(count);
    expect(emitter.collected).toBeGreaterThan(10);
    const [{ vertices, count: drawn }] = world.batches();
    const trails = fingerprint({
      trails: vertices?.slice(0, Math.min(drawn, 1e5) * 10) ?? new Float32Array(),
    });
    results.push([stats, emitter.collected, fingerprint(emitter.read()), fingerprint(second.read()), trails]);
  }
  expect(results[1]).toEqual(results[0]);
});

test("listeners hear the same events in the same order", async () => {
  const heard = [[], []];
  for (const count of [1, 2]) {
    const { emitter, run } = await playOn(count, scenes.fields);
    run(1, 30);
    emitter.on("collision", ({ x }) => heard[count - 1].push(x));
    run(0.2, 30);
  }
  expect(heard[0].length).toBeGreaterThan(1000);
  expect(heard[1]).toEqual(heard[0]);
});

test("without isolation a world runs on one thread, and says so", async () => {
  vi.stubGlobal("crossOriginIsolated", false);
  const started = watchWorkers();
  const { world, run } = await playOn(4, scenes.fountain);
  run(0.1);
  expect([world.stats.threads, world.count, started.length]).toEqual([1, 5000, 0]);
});

test("a worker that dies between updates gives one error, and the world carries on", async () => {
  const started = watchWorkers();
  const { world, run } = await playOn(2, scenes.fountain);
  run(0.8);
  await started[0].terminate();
  expect(() => run(0.1, 10)).toThrow(/worker thread of Sparkdrift died: it exited/);
  run(0.1);
  expect([world.stats.threads, world.count]).toEqual([1, 50000]);
});

test("a worker that takes a block and never finishes gives an error, not a hang", async () => {
  // It takes blocks as the kernel would, and drops them.
  const idler = `const words = new Int32Array(memory.buffer, instance.workersAddress(), 2);
    for (;;) { const signal = words[0]; Atomics.sub(words, 1, 1); Atomics.wait(words, 0, signal); }`;
  watchWorkers((script) => script.replace("{ serve }", "instance").replace("serve(thread);", idler));
  const { world, run } = await playOn(2, scenes.fields);
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 1000));
  expect(() => run(30)).toThrow(/died: it gave no answer for 5 s/);
  run(0.1);
  expect([world.stats.threads, world.stats.born - world.stats.died]).toEqual([1, world.count]);
});

test("a worker that cannot start is named, dispose ends the workers, and a bad count is refused", async () => {
  const started = watchWorkers((script) => (started.length === 1 ? "throw new Error('no room')" : script));
  await expect(createWorld({ threads: 3 })).rejects.toThrow(
    /could not start a worker thread: Error: no room/,
  );
  const world = await createWorld({ threads: 2 });
  const ended = new Promise((resolve) => started[2].on("exit", resolve));
  world.dispose();
  await ended;
  await expect(createWorld({ threads: 0 })).rejects.toThrow("threads: expected a whole number from 1");
});
