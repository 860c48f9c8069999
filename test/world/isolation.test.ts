import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { from } from "../assembly/draw/seeing.js";
import { loadMended, randomBehaviors, randomEffects } from "../format/random-effects.js";
import { burstOf, fingerprint, play } from "../playing.js";
import { sampler, scenes } from "../sampler.js";

const effects = {
  sampler,
  fountain: { ...scenes.fountain, emit: { rate: 2000 } },
  fields: { ...scenes.fields, emit: { rate: 2000 } },
};

async function fingerprints(effect, disturb) {
  const { world, emitter, run } = await play(effect, { seed: 5, position: { x: 0.25 } });
  run(0.5);
  disturb(world, effect);
  run(2);
  return (effect.layers ?? [0]).map((_, layer) => fingerprint(emitter.read(layer)));
}

const DISTURBANCES = {
  "another effect": (world) => world.play(scenes.fountain),
  "a second emitter": (world, effect) => world.play(effect, { position: { x: 9 } }),
  "a turned and scaled emitter": (world, effect) => world.play(effect, { rotation: { x: 30 }, scale: 2 }),
  "a moving emitter": (world, effect) => world.play(effect).moveTo({ x: 3 }),
  "a paused emitter": (world, effect) => world.play(effect).pause(),
  "another's death listener": (world, effect) => world.play(effect).on("death", () => {}),
  "another's seek and kill": (world, effect) =>
    [world.play(effect)].map((other) => (other.seek(1), other.kill())),
};

describe.each(Object.entries(effects))("an emitter of %s", (_, effect) => {
  let alone;
  beforeAll(async () => {
    alone = await fingerprints(effect, () => {});
    expect(alone.every((print) => !print.startsWith("0:"))).toBe(true);
  });

  test.each(Object.entries(DISTURBANCES))("gives the same bytes beside %s", async (_name, disturb) => {
    expect(await fingerprints(effect, disturb)).toEqual(alone);
  });
});

test("a seeded emitter gives the same bytes whenever, and in whichever world, it starts", async () => {
  const early = await play(sampler, { seed: 5 });
  const late = await play({}, {}, { seed: 99 });
  late.run(1.2345, 47);
  const emitter = late.world.play(sampler, { seed: 5 });
  for (const { run } of [early, late]) run(2);
  expect(fingerprint(emitter.read())).toBe(fingerprint(early.emitter.read()));
});

test("emitters differ from each other, and worlds with other seeds or none differ too", async () => {
  const prints = [];
  for (const seed of [1, 2, 1.5, undefined, undefined]) {
    const { world, emitter, run } = await play(sampler, {}, { seed });
    const second = world.play(sampler);
    run(0.2);
    prints.push(fingerprint(emitter.read()), fingerprint(second.read()));
  }
  expect(new Set(prints).size).toBe(10);
});

test("the children of an additive layer are numbered alike beside another emitter", async () => {
  const parent = {
    emit: { bursts: [{ count: 3000 }] },
    life: [0.1, 1],
    speed: 1,
    render: { blend: "additive" },
  };
  const effect = { layers: [{ ...parent, subEmitters: [{ on: "death", layer: 1 }] }, { life: 9 }] };
  const prints = [];
  for (const seeds of [[7], [8, 7]]) {
    const { world, run } = await play({});
    const emitter = seeds.map((seed) => world.play(effect, { seed })).at(-1);
    run(1.1);
    prints.push(fingerprint(emitter.read(1)));
  }
  expect(prints[0]).toMatch(/^3000:/);
  expect(prints[1]).toBe(prints[0]);
});

test("two emitters' children of collisions are the same with a death listener on the second", async () => {
  const floor = { type: "collider", shape: { type: "plane", position: { y: -1 } } };
  const drops = { emit: { rate: 900 }, life: [0.5, 1.5], speed: 2, behaviors: [{ type: "gravity" }, floor] };
  const effect = {
    layers: [
      { ...drops, subEmitters: [{ on: "collision", layer: 1 }] },
      { life: 9, speed: 1 },
    ],
  };
  const prints = [];
  for (const isHeard of [false, true]) {
    const { world, emitter, run } = await play(effect, { seed: 1 });
    const second = world.play(effect, { seed: 2 });
    if (isHeard) second.on("death", () => {});
    run(2);
    expect(emitter.read(1).count).toBeGreaterThan(1000);
    prints.push([emitter, second].flatMap((each) => [0, 1].map((layer) => fingerprint(each.read(layer)))));
  }
  expect(prints[1]).toEqual(prints[0]);
});

test("particles come unstuck when the world's sticky collider goes, whether or not anyone looks", async () => {
  const glue = { type: "collider", shape: { type: "plane" }, response: "stick" };
  const falling = burstOf(1, { behaviors: [{ type: "gravity", y: -2 }] });
  for (const look of [() => {}, (world) => world.batches(), (world) => world.play(falling)]) {
    const { world, emitter, run } = await play(falling, { position: { y: 0.1 } });
    const first = world.addBehavior(glue);
    run(1);
    first.remove();
    look(world);
    world.addBehavior({ ...glue, shape: { type: "plane", position: { y: -9 } } });
    run(1);
    expect(emitter.read().y[0]).toBeCloseTo(-1, 3);
  }
});

const EVENTS = ["death", "collision", "collect"];

/** What the emitter under test goes through, in every run. */
const OWN_CALLS = [
  ...Array(4).fill(() => {}),
  (emitter, n) => emitter.burst(n),
  (emitter, n) => emitter.moveTo({ x: n / 10, y: 0.3 }),
  (emitter, n) => emitter.setRotation({ x: n * 9, z: 30 }),
  (emitter, n) => emitter.setScale({ x: n / 5 - 2 }),
  (emitter, n) => (emitter.timeScale = n / 7),
  (emitter, n) => (emitter.worldBehaviors = n % 2 === 0),
  (emitter, n) => emitter.seek(n / 200),
];

/** What else happens in a disturbed run. `other` plays the same effect. */
const DISTURBING_CALLS = [
  ({ emitter }, n) => emitter.on(EVENTS[n % 3], () => {}),
  ({ emitter }, n) => emitter.on(EVENTS[n % 3], () => {})(),
  ({ emitter }, n) => (emitter.visible = n % 2 === 0),
  ({ emitter }) => [emitter.read(), emitter.bounds()],
  ({ world }, n) => world.batches(n % 2 ? from(10) : undefined),
  ({ world, loaded }, n) => world.play(loaded, { position: { x: n } }),
  ({ other }, n) => other.on(EVENTS[n % 3], () => {}),
  ({ other }, n) => other.moveTo({ x: n, y: -1 }),
  ({ other }, n) => other.setRotation({ y: n * 9 + 1, z: 30 }),
  ({ other }, n) => other.setScale(n / 4),
  ({ other }, n) => other.setScale({ x: -1, y: n % 3 }),
  ({ other }, n) => other.setParams({ power: n, tint: "red", wind: { z: n } }),
  ({ other }, n) => Object.assign(other, { alpha: 0.5, tint: "teal", rateScale: n / 5 }),
  ({ other }, n) => (other.timeScale = n / 5),
  ({ other }) => (other.worldBehaviors = !other.worldBehaviors),
  ({ other }, n) => other[n % 2 ? "pause" : "resume"](),
  ({ other }, n) => other[["stop", "kill", "start"][n % 3]](),
  ({ other }, n) => other.seek(n / 200),
  ({ other }, n) => other.burst(n * 3),
];

const callsFrom = (calls) => fc.tuple(fc.nat(calls.length - 1), fc.nat(20));
const randomFrames = fc.array(
  fc.record({
    own: callsFrom(OWN_CALLS),
    disturbances: fc.array(callsFrom(DISTURBING_CALLS), { minLength: 1, maxLength: 4 }),
    dt: fc.constantFrom(0.004, 1 / 60, 0.05),
  }),
  { minLength: 8, maxLength: 12 },
);

function addAllowed(world, behaviors) {
  return behaviors.flatMap((text) => {
    try {
      return world.addBehavior(JSON.parse(text));
    } catch (error) {
      if (error.name === "EffectError") return [];
      throw error;
    }
  });
}

/** A random effect that loads. Each emitter has a capacity, so that none uses up the world's budget. */
function mended(world, text, capacity) {
  const effect = JSON.parse(text);
  for (const layer of effect.layers) layer.capacity = Math.min(layer.capacity ?? capacity, capacity);
  // Without births there is nothing to compare.
  effect.layers[0].emit = { rate: 90, ...effect.layers[0].emit };
  try {
    world.unload(loadMended(world, effect));
    return effect;
  } catch (error) {
    if (error.name === "EffectError") return undefined;
    throw error;
  }
}

/** The bytes of one emitter's particles at the end, and its counts on the way. */
async function history({ effect, behaviors, frames, fixedStep }, isDisturbed) {
  const world = await createWorld({ seed: 1, fixedStep });
  addAllowed(world, behaviors);
  const loaded = world.load(effect);
  const other = isDisturbed && world.play(loaded);
  const emitter = world.play(loaded, { seed: 5 });
  const counts = frames.map(({ own, disturbances, dt }) => {
    OWN_CALLS[own[0]](emitter, own[1]);
    for (const [call, n] of isDisturbed ? disturbances : [])
      DISTURBING_CALLS[call]({ world, loaded, emitter, other }, n);
    world.update(dt);
    return [emitter.count, emitter.collected];
  });
  const layers = effect.layers.map((_, layer) => emitter.read(layer));
  world.dispose();
  return { counts, layers };
}

const FUZZING = { seed: Number(process.env.FUZZ_SEED ?? 1), endOnFailure: true };
const RUNS = Number(process.env.FUZZ_RUNS ?? 100);

test.each([
  ["without", fc.constant([])],
  ["with", fc.array(randomBehaviors, { minLength: 1, maxLength: 5 })],
])(
  "no listener, look or other emitter changes a random effect's particles, %s world behaviours",
  async (_, someBehaviors) => {
    const checker = await createWorld();
    let compared = 0;
    const property = fc.asyncProperty(
      randomEffects,
      someBehaviors,
      randomFrames,
      fc.constantFrom(undefined, 0.02),
      async (text, behaviors, frames, fixedStep) => {
        const scene = { effect: mended(checker, text, 70), behaviors, frames, fixedStep };
        if (!scene.effect) return;
        const [alone, disturbed] = [await history(scene, false), await history(scene, true)];
        expect(disturbed.counts).toEqual(alone.counts);
        expect(disturbed.layers.map(fingerprint)).toEqual(alone.layers.map(fingerprint));
        if (alone.layers.some(({ count }) => count > 0)) compared++;
      },
    );
    await fc.assert(property, { ...FUZZING, numRuns: RUNS });
    expect(compared).toBeGreaterThan(RUNS / 3);
  },
  600_000,
);

test("the number of threads changes neither a random effect's particles nor its events", async () => {
  const worlds = await Promise.all([1, 2].map((threads) => createWorld({ seed: 1, threads })));
  onTestFinished(() => worlds.forEach((world) => world.dispose()));
  expect(worlds.map(({ stats }) => stats.threads)).toEqual([1, 2]);
  // Threads share a pool from 32,768 particles on.
  const [capacity, runs] = [17_000, Math.ceil(RUNS / 8)];
  let shared = 0;
  const property = fc.property(
    randomEffects,
    fc.array(randomBehaviors, { maxLength: 2 }),
    (text, behaviors) => {
      // Neighbours are found on one thread, and take long to find among so many.
      const effect = mended(worlds[0], text.replace(/"(flock|fluid)"/g, '"drag"'), capacity);
      if (!effect) return;
      Object.assign(effect.layers[0], { capacity, life: [0.01, 0.5] });
      const [one, two] = worlds.map((world) => {
        const added = addAllowed(
          world,
          behaviors.filter((each) => !/"(flock|fluid)"/.test(each)),
        );
        const emitters = [{ seed: 1 }, { seed: 2, scale: { x: -2 }, rotation: { z: 20 } }].map((options) =>
          world.play(effect, options),
        );
        const heard = [];
        for (const name of EVENTS) emitters[1].on(name, ({ x, vy }) => heard.push(x, vy));
        for (const emitter of emitters) emitter.burst(capacity);
        if (world.stats.threads === 2 && emitters.every((emitter) => emitter.read().count > 2 ** 14))
          shared++;
        for (let frame = 0; frame < 3; frame++) world.update(1 / 60);
        const prints = emitters.flatMap((emitter) => [
          emitter.collected,
          ...effect.layers.map((_, layer) => fingerprint(emitter.read(layer))),
        ]);
        world.unload(effect);
        for (const behavior of added) behavior.remove();
        return [prints, fingerprint({ heard: Float32Array.from(heard) })];
      });
      expect(two).toEqual(one);
    },
  );
  fc.assert(property, { ...FUZZING, numRuns: runs });
  expect(shared).toBeGreaterThan(runs / 3);
}, 600_000);
