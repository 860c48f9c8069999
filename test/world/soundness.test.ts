import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { afterEach, expect, test, vi } from "vitest";
import { drawn, from } from "../assembly/draw/seeing.js";
import { loadMended, randomEffects } from "../format/random-effects.js";
import { burstOf, expectNear, fingerprint, highest, play } from "../playing.js";
import { sampler } from "../sampler.js";

afterEach(() => vi.restoreAllMocks());

const CALLS = [
  ...Array(8).fill((world, _, n) => world.update(n / 200)),
  (world, emitter, n) => emitter.burst(n * 3),
  (world, emitter, n) => emitter.seek(n / 100),
  (world, emitter, n) => emitter.moveTo({ x: n, y: -n }),
  (world, emitter, n) => emitter.teleport({ z: n }),
  (world, emitter, n) => emitter.setScale(n / 10),
  (world, emitter, n) => emitter.setRotation({ x: n * 20, z: 30 }),
  (world, emitter, n) => emitter.setScale({ x: n / 10 - 1, z: n % 3 }),
  (world, emitter, n) => Object.assign(emitter, { timeScale: n / 5, rateScale: n % 4, visible: n !== 7 }),
  (world, emitter, n) => world.shift({ x: n, y: -3 }),
  (world, emitter, n) =>
    (world.viewport = { width: n + 0.5, height: 21 - n, pointer: n % 3 ? { x: n / 9, y: 0 } : null }),
  (world, emitter, n) => emitter.setParams({ power: n - 5 }),
  (world, emitter, n) => emitter.on(["death", "collision", "collect"][n % 3], () => {}),
  (world, emitter, n) => emitter[["stop", "start", "kill", "pause", "resume"][n % 5]](),
];

function notFinite(columns) {
  return Object.keys(columns).filter(
    (name) => !columns[name].every((n) => Number.isFinite(n) || (name === "life" && n > 0)),
  );
}

test("random effects under random calls never trap, stay finite, and keep born − died = live", async () => {
  let played = 0;
  const calls = fc.array(fc.tuple(fc.nat(CALLS.length - 1), fc.nat(1), fc.nat(20)), {
    minLength: 8,
    maxLength: 16,
  });
  const property = fc.asyncProperty(
    randomEffects,
    calls,
    fc.constantFrom(undefined, 0.02),
    async (text, list, fixedStep) => {
      const world = await createWorld({ seed: 1, fixedStep, maxParticles: 300 });
      const effect = JSON.parse(text);
      let loaded;
      try {
        loaded = loadMended(world, effect);
      } catch (error) {
        if (error.name === "EffectError") return;
        throw error;
      }
      const emitters = [world.play(loaded)];
      for (const [call, which, n] of list) {
        CALLS[call](world, (emitters[which] ??= world.play(loaded)), n);
        for (const batch of world.batches(n % 2 ? from(10) : undefined)) {
          if (!batch.visible) continue;
          const columns = Object.fromEntries(
            Object.keys(batch.attributes).map((name) => [name, drawn(batch, name)]),
          );
          expect(
            notFinite({ ...columns, vertices: batch.vertices?.subarray(0, batch.count * 10) ?? [] }),
          ).toEqual([]);
        }
        expect(notFinite({ places: world.lights.places, colors: world.lights.colors })).toEqual([]);
      }
      const layers = emitters.flatMap((emitter) => effect.layers.map((_, layer) => emitter.read(layer)));
      for (const { count: _, ...columns } of layers) expect(notFinite(columns)).toEqual([]);
      const live = layers.reduce((sum, { count }) => sum + count, 0);
      expect([world.count, world.stats.born - world.stats.died]).toEqual([live, live]);
      if (world.stats.born > 0) played++;
    },
  );
  const numRuns = Number(process.env.FUZZ_RUNS ?? 60);
  await fc.assert(property, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns, endOnFailure: true });
  expect(played).toBeGreaterThan(numRuns / 2);
}, 600_000);

test.each([
  ["emit.rate", { emit: { rate: 2e9 } }],
  ["emit.bursts[0].count", burstOf(2e9)],
  ["emit.bursts", { emit: { bursts: Array(257).fill({ count: 1 }) } }],
  ["capacity", { capacity: 2e9 }],
  ["layers", { layers: Array(257).fill({}) }],
  ["prewarm", { prewarm: 3601 }],
  ["layers[1].prewarm", { layers: [{}, { emit: { rate: 1e6 }, prewarm: 600 }] }],
  ["", " ".repeat(2 ** 26) + "{}"],
])("an effect beyond a limit is refused at %j", async (path, effect) => {
  const world = await createWorld();
  expect(() => world.load(effect)).toThrow(expect.objectContaining({ name: "EffectError", path }));
});

test("a prewarm is refused only if its particle steps are beyond the limit", async () => {
  const world = await createWorld({ fixedStep: 0.1 });
  // The count climbs for 50 s and holds for 50: rate · (50² / 2 + 50²) / 0.1 steps, which is 2·10⁹ at a rate of 53,333.
  const load = (rate) => world.load({ emit: { rate }, life: 50, prewarm: 100 });
  expect(() => load(52_000)).not.toThrow();
  expect(() => load(54_000)).toThrow("particle steps");
});

test("a seek, a burst or an update beyond a limit is refused, and changes nothing", async () => {
  const { world, emitter, run } = await play({ emit: { rate: 1e5 } }, {}, { maxDelta: Infinity });
  run(0.1);
  const before = fingerprint(emitter.read());
  expect(() => emitter.seek(3600)).toThrow("seek: this would take more than 2e+9 particle steps");
  expect(() => emitter.seek(86401)).toThrow("from 0 to 86400");
  expect(() => emitter.burst(2e9)).toThrow("from 0 to 1073741824");
  expect(() => world.update(1e9)).toThrow("update: expected at most 86400 seconds");
  expect(fingerprint(emitter.read())).toBe(before);
});

function refuseMemory() {
  return vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(() => {
    throw new RangeError("no more");
  });
}

test("running out of memory is one error, after which the world drops what does not fit", async () => {
  const { world, emitter, run } = await play({ emit: { rate: 1e5 }, life: 10, trail: {} });
  run(0.1);
  const refusing = refuseMemory();
  expect(() => run(1)).toThrow(/out of memory.*Lower maxParticles/);
  run(0.2);
  expect(world.batches().map(({ count }) => count)).toEqual([0, world.count]);
  const { born, died, dropped } = world.stats;
  expect([born - died, dropped > 0]).toEqual([world.count, true]);
  refusing.mockRestore();
  run(0.1);
  expect(emitter.read().count).toBe(born - died + 1e4);
});

test("playing until memory runs out leaves the world as sound as before", async () => {
  const { world, emitter, run } = await play(sampler, { seed: 1 });
  const alone = await play(sampler, { seed: 1 });
  for (const playing of [run, alone.run]) playing(0.5);
  const refusing = refuseMemory();
  const others = [];
  for (let failures = 0; failures < 20;) {
    try {
      others.push(world.play(failures % 2 ? sampler : { ...sampler }, { scale: 1 + (failures % 3) }));
    } catch (error) {
      expect(error.message).toContain("out of memory");
      failures++;
    }
  }
  refusing.mockRestore();
  for (const other of others) other.kill();
  for (const playing of [run, alone.run]) playing(0.5);
  expect(fingerprint(emitter.read())).toBe(fingerprint(alone.emitter.read()));
  expect(world.count).toBe(emitter.count);
});

test("after a day of play, memory is flat, births are exact, and frames and turbulence are smooth", async () => {
  // Drag of 1,000 makes the velocity a reading of the force, and the probe is put back after each step.
  const probe = burstOf(1, {
    sprite: { columns: 5, fps: 4 },
    behaviors: [
      { type: "turbulence", strength: 1000 },
      { type: "drag", rate: 1000 },
    ],
    onUpdate: ["x = 0", "y = 0", "z = 0"],
  });
  const { world, emitter } = await play(
    { layers: [probe, { emit: { rate: 0.731 }, life: 3 }] },
    {},
    { maxDelta: Infinity },
  );
  const watch = () =>
    Array.from({ length: 240 }, () => {
      world.update(1 / 60);
      const { vx, frame } = emitter.read();
      return { push: vx[0], frame: frame[0] };
    });
  const roughness = (seen) =>
    highest(seen.slice(7).map(({ push }, at) => Math.abs(push - 2 * seen[at + 6].push + seen[at + 5].push)));
  const early = watch();
  world.update(252);
  const { memoryBytes } = world.stats;
  // Turbulence repeats every 256 s, and this comes to 338 times that.
  for (let round = 1; round < 338; round++) world.update(256);
  const late = watch();
  expect(world.stats).toMatchObject({ memoryBytes, born: 1 + Math.round(0.731 * (338 * 256 + 4)) });
  // The early probe started from rest.
  expectNear(
    late.slice(5).map(({ push }) => push),
    early.slice(5).map(({ push }) => push),
    0.002,
  );
  expect(roughness(late)).toBeLessThan(2 * roughness(early));
  const changes = late.flatMap(({ frame }, at) =>
    at > 0 && frame !== late[at - 1].frame ? [[at, frame]] : [],
  );
  expect(changes.length).toBeGreaterThanOrEqual(15);
  changes.slice(1).forEach(([at, frame], before) => {
    expect(frame).toBe((changes[before][1] + 1) % 5);
    expectNear(at - changes[before][0], 15, 1);
  });
}, 120_000);

test("a blade too wide for its length to be worked out has finite vertices", async () => {
  const { world, run } = await play({
    emit: { rate: 60 },
    speed: 1,
    size: { start: 1e12, overLife: [1, 1e12] },
    render: { mode: "ribbon", axis: { x: 1 }, smooth: true },
  });
  run(0.5);
  const [{ vertices, count }] = world.batches();
  expect(notFinite({ vertices: vertices.subarray(0, count * 10) })).toEqual([]);
});
