import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { burstOf, expectNear, highest, lowest, play, positions, RATES, velocities } from "../playing.js";

const gravity = { type: "gravity", y: -10 };
const floor = (keys = {}) => ({ type: "collider", shape: { type: "plane" }, ...keys });
const dropped = (collider, keys = {}) =>
  burstOf(1, { shape: { position: { y: 1 } }, behaviors: [gravity, collider], ...keys });
const FALL = Math.sqrt(0.2);

/** Each has its top at y = 0 over the origin. */
const GROUNDS = {
  plane: { shape: { type: "plane" } },
  box: { shape: { type: "box", position: { y: -0.5 } } },
  sphere: { shape: { type: "sphere", position: { y: -2 }, radius: 2 } },
  capsule: { shape: { type: "capsule", from: { x: -1, y: -0.5 }, to: { x: 1, y: -0.5 } } },
  heightfield: { shape: { type: "heightfield", heights: [[1, 0, 0, 1]] } },
  room: { shape: { type: "box", position: { y: 2 }, size: { x: 4, y: 4, z: 4 } }, inside: true },
  bowl: { shape: { type: "sphere", position: { y: 2 }, radius: 2 }, inside: true },
  tube: { shape: { type: "capsule", from: { y: 0.5 }, to: { y: 3 } }, inside: true },
};

describe.each(Object.keys(GROUNDS))("a drop from 1 onto a %s", (ground) => {
  test.each([10, 60, 240])("rebounds to 0.25, then rests, with three events, at %i Hz", async (hz) => {
    const { world, emitter, run } = await play(dropped(floor({ ...GROUNDS[ground], minImpact: 1 })));
    const hits = [];
    emitter.on("collision", (event) => hits.push(event));
    run(1.5 * FALL, hz);
    expectNear([emitter.read().y, emitter.read().vy], [0.25, 0], 1e-3);
    run(2 - 1.5 * FALL, hz);
    for (let frame = 0; frame < hz; frame++) {
      world.update(1 / hz);
      expectNear([positions(emitter.read()), velocities(emitter.read())], Array(6).fill(0), 1e-4);
    }
    expectNear(
      hits.map(({ y, vy }) => [y, vy]),
      [1, 0.5, 0.25].map((part) => [0, -10 * FALL * part]),
      2e-3,
    );
  });

  test("fires nothing once it rests, even with no minImpact", async () => {
    const { emitter, run } = await play(dropped(floor(GROUNDS[ground])));
    let hits = 0;
    emitter.on("collision", () => hits++);
    run(2);
    const whileBouncing = hits;
    run(3);
    expect(whileBouncing).toBeGreaterThan(3);
    expect(hits).toBe(whileBouncing);
  });
});

test.each(RATES)("an elastic ball has gained no energy after 30 s at %i Hz", async (hz) => {
  const { emitter, run } = await play(dropped(floor({ bounce: 1 })));
  run(30, hz);
  const { y, vy } = emitter.read();
  expectNear(10 * y[0] + vy[0] ** 2 / 2, 10, 0.01);
});

describe.each([
  [100, 30],
  [1000, 10],
])("at %i units a second and %i Hz", (speed, hz) => {
  const volley = (behavior) => ({
    emit: { rate: 1000 },
    duration: 1,
    life: 9,
    shape: { type: "box", size: { y: 0.01, z: 0.01 } },
    velocity: { x: speed },
    behaviors: [behavior],
  });

  test.each([0.05, 0])("nothing passes a slab %f thick, or is seen in it", async (x) => {
    const slab = { type: "box", position: { x: 20 + x / 2 }, size: { x, y: 9, z: 9 } };
    const { world, emitter } = await play(volley({ type: "collider", shape: slab }));
    for (let frame = 0; frame < 2 * hz; frame++) {
      world.update(1 / hz);
      expect(highest(emitter.read().x)).toBeLessThanOrEqual(20);
    }
    expectNear(emitter.read().vx, Array(1000).fill(-speed / 2), 1e-3);
  });

  test.each([
    { type: "sphere", radius: 0.01 },
    { type: "box", size: { x: 0.01, y: 0.02, z: 0.02 } },
    { type: "capsule", radius: 0.01 },
    { type: "plane", normal: { x: -1 } },
  ])("nothing passes the small collector %j", async (shape) => {
    const { world, emitter, run } = await play(
      volley({ type: "collector", shape: { ...shape, position: { x: 20 } } }),
    );
    const places = [];
    emitter.on("collect", ({ x }) => places.push(x));
    emitter.on("death", () => expect.fail("a collected particle has no death"));
    run(2, hz);
    expect([emitter.collected, world.count, world.stats.died]).toEqual([1000, 0, 1000]);
    expectNear(places, Array(1000).fill(19.995), 0.006);
  });

  test("nothing passes a narrow ridge of a heightfield", async () => {
    const heights = [Array.from({ length: 101 }, (_, index) => (index === 70 ? 5 : -1))];
    const shape = { type: "heightfield", heights, size: { x: 100, z: 1 } };
    const { world, run } = await play(volley({ type: "collider", shape, response: "kill" }));
    run(2, hz);
    expect(world.stats).toMatchObject({ born: 1000, died: 1000 });
  });
});

test("a hit is found on the arc, even when both ends of the step are clear", async () => {
  const ceiling = {
    type: "collider",
    shape: { type: "plane", position: { y: 0.1 }, normal: { y: -1 } },
    response: "kill",
  };
  const { world } = await play(
    burstOf(1, { velocity: { y: 15 }, behaviors: [{ type: "gravity", y: -900 }, ceiling] }),
  );
  world.update(1 / 30);
  expect(world.stats.died).toBe(1);
});

test("a sphere reflects about its normal at the point of contact", async () => {
  const ball = {
    type: "collider",
    shape: { type: "sphere", position: { x: 5, y: -Math.SQRT1_2 } },
    bounce: 1,
  };
  const { emitter, run } = await play(burstOf(1, { velocity: { x: 10 }, behaviors: [ball] }));
  run(1, 10);
  const hit = 5 - Math.SQRT1_2;
  expectNear([positions(emitter.read()), velocities(emitter.read())], [hit, 10 - hit, 0, 0, 10, 0], 1e-3);
});

test("friction takes its share of the normal impulse from the speed along the surface", async () => {
  const { emitter, run } = await play(
    burstOf(1, {
      shape: { position: { y: 1 } },
      velocity: { x: 5, y: -4 },
      behaviors: [floor({ friction: 0.25 })],
    }),
  );
  run(1);
  expectNear(velocities(emitter.read()), [5 - 0.25 * 1.5 * 4, 2, 0], 1e-5);
});

describe.each([{ type: "plane" }, { type: "box", size: { x: 99, z: 99 } }])("sliding on %j", (shape) => {
  test.each([10, 60, 240])("stops after v² / 2μg at %i Hz", async (hz) => {
    const { emitter, run } = await play(
      burstOf(1, { velocity: { x: 4 }, behaviors: [gravity, floor({ shape, friction: 0.4 })] }),
    );
    run(2, hz);
    expectNear([positions(emitter.read()), velocities(emitter.read())], [2, 0, 0, 0, 0, 0], 2e-3);
  });

  test.each([0, 0.3, 0.7])(
    "down a 30° slope with friction %f accelerates by g(sin - μ cos), or holds",
    async (friction) => {
      const slope = floor({ shape: { ...shape, rotation: { z: -30 } }, friction });
      const { emitter, run } = await play(burstOf(1, { behaviors: [gravity, slope] }));
      run(2);
      const way = 2 * Math.max(10 * (0.5 - friction * Math.cos(Math.PI / 6)), 0);
      expectNear(positions(emitter.read()), [way * Math.cos(Math.PI / 6), -way / 2, 0], 5e-3);
    },
  );
});

test("a bead leaves the top of a sphere at two thirds of its radius", async () => {
  const keys = {
    shape: { position: { y: 2 } },
    velocity: { x: 0.05 },
    behaviors: [gravity, floor({ shape: { type: "sphere", radius: 2 }, bounce: 0 })],
  };
  const { emitter, run } = await play(burstOf(1, keys));
  run(4, 240);
  expectNear(emitter.read().vx, (2 / 3) * Math.sqrt((2 / 3) * 10 * 2), 0.03);
});

test("a bead in a smooth bowl keeps its energy", async () => {
  const keys = { velocity: { x: 3 }, behaviors: [gravity, floor({ ...GROUNDS.bowl, bounce: 0 })] };
  const { emitter, run } = await play(burstOf(1, keys));
  run(10);
  const { y, vx, vy } = emitter.read();
  expectNear(10 * y[0] + (vx[0] ** 2 + vy[0] ** 2) / 2, 4.5, 0.2);
});

test("particles come to rest in the crease between two planes", async () => {
  const sides = [1, -1].map((x) =>
    floor({ shape: { type: "plane", normal: { x, y: 0.6 } }, bounce: 0.2, friction: 0.1 }),
  );
  const { emitter, run } = await play(
    burstOf(100, { dimensions: 2, shape: { position: { y: 2 } }, speed: 2, behaviors: [gravity, ...sides] }),
  );
  run(5, 30);
  expectNear([positions(emitter.read()), velocities(emitter.read())], Array(600).fill(0), 1e-4);
});

const turnedBack = ([x, y, z], degrees) => {
  const [c, s] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [c * x + s * y, c * y - s * x, z];
};
const SOLIDS = [
  [{ type: "sphere", radius: 1.5 }, (p) => Math.hypot(...p) - 1.5],
  [
    { type: "box", size: { x: 3, y: 2, z: 2.5 } },
    ([x, y, z]) => Math.max(Math.abs(x) - 1.5, Math.abs(y) - 1, Math.abs(z) - 1.25),
  ],
  [{ type: "capsule", radius: 1 }, ([x, y, z]) => Math.hypot(x, Math.max(Math.abs(y) - 0.5, 0), z) - 1],
  [
    { type: "heightfield", heights: [[1, 0, 1]], size: { x: 4, z: 4 } },
    ([x, y]) => y - Math.min(Math.abs(x) / 2, 1),
  ],
  [{ type: "plane" }, ([, y]) => y],
];

test("whatever the shape, material, speed and frame rate, nothing is behind a collider, lost or too fast", async () => {
  const input = fc.record({
    solid: fc.constantFrom(...SOLIDS),
    inside: fc.boolean(),
    turn: fc.integer({ min: -60, max: 60 }),
    bounce: fc.constantFrom(0, 0.3, 1),
    friction: fc.constantFrom(0, 0.5),
    speed: fc.constantFrom(1, 20, 300),
    drag: fc.constantFrom(0, 3, 100),
    hz: fc.constantFrom(10, 60, 144),
  });
  const property = fc.asyncProperty(
    input,
    async ({ solid: [shape, distance], inside, turn, bounce, friction, speed, drag, hz }) => {
      const collider = floor({ shape: { ...shape, rotation: { z: turn } }, inside, bounce, friction });
      const keys = {
        shape: { type: "sphere", radius: 3 },
        spread: 180,
        speed,
        behaviors: [gravity, { type: "drag", rate: drag }, collider],
      };
      const { world, emitter } = await play(burstOf(101, keys));
      for (let frame = 0; frame < hz * 1.5; frame++) {
        world.update(1 / hz);
        const gaps = positions(emitter.read()).map((p) => (inside ? -1 : 1) * distance(turnedBack(p, turn)));
        expect(lowest(gaps)).toBeGreaterThan(-1e-5 * Math.max(speed, 10));
      }
      expect(emitter.count).toBe(101);
      expect(highest(velocities(emitter.read()).map((v) => Math.hypot(...v)))).toBeLessThan(speed + 15.01);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 120 });
});

test("a stuck particle stays at its point of contact, and ages", async () => {
  const { emitter, run } = await play(
    dropped(floor({ response: "stick" }), { velocity: { x: 1 }, acceleration: { x: 2 } }),
  );
  run(2, 10);
  const p = emitter.read();
  expectNear([positions(p), velocities(p), p.age], [FALL + FALL ** 2, 0, 0, 0, 0, 0, 2], 1e-5);
});

test("a killing collider reports the hit and the death at the point of contact", async () => {
  const { emitter, run } = await play(dropped(floor({ response: "kill" }), { velocity: { x: 1 } }));
  const events = [];
  for (const name of ["collision", "death"]) emitter.on(name, ({ x, y }) => events.push([x, y]));
  run(1, 10);
  expectNear(events, [FALL, 0, FALL, 0], 1e-5);
  expect(emitter.finished).toBe(true);
});

test("a particle that is born on a killing floor, moving up, lives", async () => {
  const { emitter, run } = await play(
    burstOf(1, { velocity: { y: 5 }, behaviors: [gravity, floor({ response: "kill" })] }),
  );
  run(0.9);
  expect(emitter.count).toBe(1);
});

test("what would happen after a particle's death does not", async () => {
  const collector = { type: "collector", shape: { type: "plane", position: { x: 1.01 }, normal: { x: -1 } } };
  const { emitter, run } = await play(
    burstOf(1, { life: 0.01, velocity: { x: 100 }, behaviors: [collector] }),
  );
  run(0.1, 10);
  expect(emitter.collected).toBe(0);
});

test("energy decays, drops at each hit, and kills at the hit that takes it below its minimum", async () => {
  const keys = { velocity: { x: 1 }, energy: { start: 10, decay: 1, min: 2 } };
  const { emitter, run } = await play(dropped(floor({ energyLoss: 3 }), keys));
  const deaths = [];
  emitter.on("death", ({ x }) => deaths.push(x));
  run(0.6);
  expectNear(emitter.read().energy, 10 - 0.6 - 3, 1e-5);
  run(1);
  expectNear(deaths, [2.5 * FALL], 1e-4);
});

test("a hit takes from the energy that onUpdate has set", async () => {
  const keys = { energy: {}, onUpdate: ["energy = 1"] };
  const counts = [];
  for (const energyLoss of [0.9, 1.1]) {
    const { world, run } = await play(dropped(floor({ response: "stick", energyLoss }), keys));
    run(1);
    counts.push(world.count);
  }
  expect(counts).toEqual([1, 0]);
});

test.each(RATES)("decay alone kills when the energy reaches its minimum, at %i Hz", async (hz) => {
  const { emitter, run } = await play(
    burstOf(1, { velocity: { x: 1 }, energy: { start: 3, decay: 2, min: 0.53 } }),
  );
  const deaths = [];
  emitter.on("death", ({ x }) => deaths.push(x));
  run(2, hz);
  expectNear(deaths, [1.235], 1e-4);
});

test.each(["world", "local"])("a collider follows the emitter's pose in %s space", async (space) => {
  const wall = floor({ shape: { type: "plane", position: { x: 1 }, normal: { x: -1 } }, response: "stick" });
  const { emitter, run } = await play(burstOf(1, { space, velocity: { x: 1 }, behaviors: [wall] }), {
    position: { x: 5 },
    rotation: { z: 90 },
    scale: 3,
  });
  const hits = [];
  emitter.on("collision", ({ x, y, vy }) => hits.push(x, y, vy));
  run(2);
  expectNear([positions(emitter.read()), hits], [5, 3, 0, 5, 3, 3], 1e-4);
});

test("in a 2D effect a box needs no depth", async () => {
  const room = floor({ shape: { type: "box", size: { x: 2, y: 2 } }, inside: true, bounce: 1 });
  const { emitter, run } = await play(burstOf(1, { dimensions: 2, velocity: { x: 2.5 }, behaviors: [room] }));
  run(1);
  expectNear(positions(emitter.read()), [-0.5, 0, 0], 1e-4);
});
