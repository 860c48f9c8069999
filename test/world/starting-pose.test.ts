import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { describe, expect, test } from "vitest";
import { strips } from "../assembly/draw/seeing.js";
import { advance, fingerprint, play } from "../playing.js";
import { sampler } from "../sampler.js";

const trail = { emit: { rate: 600, perDistance: 2 }, life: 9, inheritVelocity: 1 };
const ribbon = { ...trail, velocity: { y: 1 }, render: { mode: "ribbon" } };

/** Each position on x that some particle has, and each vx. */
function places(emitter) {
  const { x, vx } = emitter.read();
  return { x: [...new Set(x)], vx: [...new Set(vx)] };
}

/** The furthest that one strip of a ribbon reaches along x. */
function longestJoint(world) {
  return Math.max(...strips(world.batches()[0]).map((points) => Math.abs(points[0].x - points.at(-1).x)));
}

const STILL_MOVES = {
  paused: (_, emitter, move) => (emitter.pause(), move(), emitter.resume()),
  "at timeScale 0": (_, emitter, move) => ((emitter.timeScale = 0), move(), (emitter.timeScale = 1)),
  "in a world at timeScale 0": (world, _, move) => ((world.timeScale = 0), move(), (world.timeScale = 1)),
  "before an update at timeScale 0": (world, _, move) => {
    move();
    world.timeScale = 0;
    world.update(0.1);
    world.timeScale = 1;
  },
  "before update(0)": (world, _, move) => (move(), world.update(0)),
  stopped: (_, emitter, move) => (emitter.stop(), move(), emitter.start()),
  "stopped for a frame": (world, emitter, move) => (
    emitter.stop(),
    move(),
    world.update(0.01),
    emitter.start()
  ),
  "just started again": (_, emitter, move) => (emitter.stop(), emitter.start(), move()),
};

describe.each([30, 60, 144].flatMap((hz) => [undefined, 0.02].map((step) => [hz, step])))(
  "at %i Hz with fixedStep %s",
  (hz, fixedStep) => {
    test.each([0, 0.1])("a move before the first update is its start (prewarm %d)", async (prewarm) => {
      const { emitter, run } = await play({ ...trail, prewarm }, {}, { fixedStep });
      emitter.moveTo({ x: 100 });
      run(0.2, hz);
      expect(places(emitter)).toEqual({ x: [100], vx: [0] });
    });

    test.each(Object.keys(STILL_MOVES))("a move while %s leaves no strays, speed or ribbon", async (name) => {
      const { world, emitter, run } = await play(ribbon, {}, { fixedStep });
      run(0.2, hz);
      STILL_MOVES[name](world, emitter, () => emitter.moveTo({ x: 100 }));
      run(0.2, hz);
      expect(places(emitter)).toEqual({ x: [0, 100], vx: [0] });
      expect(longestJoint(world)).toBe(0);
    });
  },
);

test("an update that takes no time leaves a ribbon whole if nothing has moved", async () => {
  const { world, emitter, run } = await play(ribbon);
  run(0.1);
  emitter.moveTo({});
  world.update(0);
  run(0.1);
  expect(strips(world.batches()[0]).length).toBe(1);
});

test("an emitter that waits out a delay has run, so its moves travel", async () => {
  const { world, emitter } = await play({ emit: { perDistance: 1 }, delay: 0.1 });
  world.update(0.1);
  emitter.moveTo({ x: 3 });
  world.update(0.1);
  expect(emitter.count).toBe(3);
});

const warm = { ...sampler, layers: sampler.layers.map((layer) => ({ ...layer, prewarm: 0.3 })) };
const prints = (emitter) => [emitter.collected, ...warm.layers.map((_, at) => fingerprint(emitter.read(at)))];

async function withFloor() {
  const world = await createWorld({ seed: 1 });
  world.addBehavior({ type: "collider", shape: { type: "plane", position: { y: -0.2 } } });
  return world;
}

test("whatever is set between a prewarm and the first update gives the bytes of playing with it", async () => {
  const CALLS = [
    (emitter, given, n) => emitter.teleport((given.position = { x: n, y: n / 9 })),
    (emitter, given, n) => emitter.moveTo((given.position = { z: n })),
    (emitter, given, n) => emitter.setRotation((given.rotation = { z: 20 * n })),
    (emitter, given, n) => emitter.setScale((given.scale = { x: n / 3 - 1 })),
    (emitter, given, n) => (emitter.rateScale = given.rateScale = (n + 1) / 4),
    (emitter, given, n) => (emitter.worldBehaviors = given.worldBehaviors = n > 4),
    (emitter) => emitter.bounds(),
    (emitter, _, __, world) => world.batches(),
    (emitter, _, __, world) => world.update(0),
    (emitter, _, __, world) => (emitter.pause(), world.update(0.1), emitter.resume()),
  ];
  const world = await withFloor();
  const loaded = world.load(warm);
  const calls = fc.array(fc.tuple(fc.nat(CALLS.length - 1), fc.nat(9)), { maxLength: 14, size: "max" });
  const property = fc.property(calls, fc.constantFrom(30, 60, 144), (list, hz) => {
    const given = { seed: 5 };
    const late = world.play(loaded, given);
    for (const [call, n] of list) CALLS[call](late, given, n, world);
    const early = world.play(loaded, given);
    advance(world, 0.1, hz);
    expect(prints(late)).toEqual(prints(early));
    expect(world.stats.born - world.stats.died).toBe(world.count);
    for (const emitter of [late, early]) emitter.kill();
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

const glow = {
  params: { lift: 0 },
  emit: { rate: 10 },
  life: 9,
  prewarm: 1,
  shape: { position: { y: "lift" } },
};

test("any number of calls cost one more prewarm, when it is needed, and calls that change nothing cost none", async () => {
  const { world, emitter } = await play(glow, { position: { x: 1 } });
  emitter.teleport({ x: 1 });
  emitter.setRotation({ w: 1 });
  expect(world.stats.born).toBe(10);
  for (const x of [2, 3, 4]) emitter.teleport({ x });
  emitter.setParams({ lift: 5 });
  expect([world.stats.born, emitter.bounds().min.x > 3, ...new Set(emitter.read().y)]).toEqual([20, true, 5]);
});

describe("a frame's motion before the first update", () => {
  const bar = {
    emit: { rate: 100 },
    life: 9,
    prewarm: 1,
    shape: { type: "box", size: { x: 4, y: 0, z: 0 } },
  };
  const nudge = (emitter) => (emitter.moveTo({ y: 0.0625 }), emitter.setRotation({ x: 1 }));

  test("costs no second prewarm, and the births go on from the new place", async () => {
    const { world, emitter } = await play({ ...bar, inheritVelocity: 1 });
    nudge(emitter);
    world.update(0.1);
    const { y, vy } = emitter.read();
    expect([world.stats.born, [...new Set(y)], [...new Set(vy)]]).toEqual([110, [0, 0.0625], [0]]);
  });

  test.each([
    ["a teleport", bar, (emitter) => emitter.teleport({ y: 0.0625 }), 0.0625],
    ["particles that live for ever", { ...bar, life: "forever" }, nudge, 0.0625],
    [
      "many such moves",
      bar,
      (emitter) => [1, 2, 3, 4].map((n) => (emitter.moveTo({ y: n / 8 }), emitter.count)),
      0.5,
    ],
  ])("leaves nothing behind with %s", async (_, effect, move, height) => {
    const { emitter } = await play({ ...effect, size: 0.01 });
    move(emitter);
    expect([...new Set(emitter.read().y)]).toEqual([height]);
  });
});

test("an emitter that is moved through a long pause is not prewarmed in each frame", async () => {
  const { world, emitter } = await play(glow, { timeScale: 0 });
  for (let x = 1; x <= 100; x++) {
    emitter.moveTo({ x });
    world.update(0.01);
    world.batches();
  }
  emitter.timeScale = 1;
  world.update(0.01);
  expect(places(emitter).x).toEqual([100]);
  expect(world.stats.born).toBeLessThan(100);
});

test("a stop, a burst and a seek before the first update are kept", async () => {
  const world = await createWorld();
  const [stopped, burst, sought] = [0, 1, 2].map(() => world.play(glow));
  stopped.stop();
  sought.seek(1);
  for (const emitter of [stopped, burst, sought]) emitter.teleport({ x: 7 });
  burst.burst(3);
  advance(world, 1);
  expect([stopped, burst, sought].map((emitter) => [emitter.count, ...places(emitter).x])).toEqual([
    [10, 7],
    [23, 7],
    [30, 7],
  ]);
});

test("a revived emitter's prewarm moves too, and one that has run stays", async () => {
  const { world, emitter } = await play(glow);
  world.update(0.01);
  emitter.teleport({ x: 5 });
  expect(places(emitter).x).toEqual([0]);
  emitter.kill();
  emitter.start();
  emitter.teleport({ x: 9 });
  expect([places(emitter).x, emitter.read().id[0]]).toEqual([[9], 10]);
});
