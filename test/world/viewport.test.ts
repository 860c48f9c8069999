import { createWorld } from "sparkdrift";
import { describe, expect, test, vi } from "vitest";
import { advance, burstOf, expectNear, expectUniform, play, positions, velocities } from "../playing.js";

const RATES = [30, 60, 144];
const flat = (count, keys) => burstOf(count, { dimensions: 2, ...keys });
const at = (x, y) => ({ type: "point", position: { x, y } });

async function playIn(viewport, effect, options = {}, worldOptions = {}) {
  const world = await createWorld({ seed: 1, ...worldOptions });
  world.viewport = viewport;
  const emitter = world.play(effect, options);
  return { world, emitter, run: (seconds, hz = 60) => advance(world, seconds, hz) };
}

describe("world.viewport", () => {
  test("is 800 × 600 with no pointer, copies what it is given, and wakes a loop only when it changes", async () => {
    const world = await createWorld();
    const { viewport } = world;
    expect({ ...viewport }).toEqual({ width: 800, height: 600, pointer: null });
    const wake = (world.onWake = vi.fn());
    world.viewport = { width: 800, pointer: null };
    expect(wake).not.toHaveBeenCalled();
    const pointer = { x: 1, y: 2 };
    world.viewport = { height: 50, pointer };
    pointer.x = 9;
    expect(world.viewport).toBe(viewport);
    expect(viewport).toMatchObject({ width: 800, height: 50, pointer: { x: 1, y: 2 } });
    wake.mockClear();
    viewport.pointer.y = 3;
    expect(wake).toHaveBeenCalled();
  });

  test("refuses what is unsound, and then changes nothing", async () => {
    const world = await createWorld();
    expect(() => (world.viewport.width = 0)).toThrow("viewport.width: expected a number above 0, found 0");
    expect(() => (world.viewport = { widht: 1 })).toThrow('Did you mean "width"?');
    expect(() => (world.viewport = { width: 5, pointer: { x: NaN, y: 0 } })).toThrow("viewport.pointer.x");
    expect({ ...world.viewport }).toEqual({ width: 800, height: 600, pointer: null });
    for (const type of ["edges", "home"])
      expect(() => world.addBehavior({ type })).toThrow("belongs to a layer");
  });

  test("is read by counts, rates and shapes, unless a param has the name", async () => {
    const effect = {
      life: "forever",
      emit: { bursts: [{ count: "viewWidth * viewHeight / 1000" }], rate: "hasPointer * 10" },
      shape: at("pointerX + viewWidth", "pointerY"),
    };
    const { world, emitter, run } = await playIn({ width: 100, height: 50 }, effect);
    run(1);
    world.viewport.pointer = { x: 3, y: 4 };
    run(1);
    expect(positions(emitter.read())).toEqual([
      ...Array(5).fill([100, 0, 0]),
      ...Array(10).fill([103, 4, 0]),
    ]);
    const hidden = world.play({ ...effect, params: { viewWidth: 20 } });
    run(0.01);
    expect(positions(hidden.read())).toEqual([[23, 4, 0]]);
  });
});

describe("the shape view", () => {
  test.each(["world", "local"])(
    "fills the view wherever a %s emitter is, and again after a resize",
    async (space) => {
      const effect = flat(500, { space, shape: { type: "view" } });
      const pose = { position: { x: 70, y: -20 }, scale: 2, rotation: { z: 30 } };
      const { world, emitter, run } = await playIn({ width: 300, height: 100 }, effect, pose);
      run(0.1);
      const before = emitter.read();
      expectUniform(before.x.map((x) => x / 300 + 0.5));
      expectUniform(before.y.map((y) => y / 100 + 0.5));
      const stretched = positions(before).map(([x, y]) => [x * 4, y / 2, 0]);
      world.viewport = { width: 1200, height: 50 };
      run(0.1);
      expectNear(positions(emitter.read()), stretched, 1e-3);
    },
  );
});

describe.each(RATES)("at %i Hz", (hz) => {
  const VIEW = { width: 100, height: 60 };

  test("a wrap has the period of the view and the size", async () => {
    const effect = flat(1, { size: 10, velocity: { x: 90, y: -50 }, behaviors: [{ type: "edges" }] });
    const { emitter, run } = await playIn(VIEW, effect);
    run(0.6, hz);
    expectNear(positions(emitter.read()), [[54, -30, 0]], 1e-3);
    run(2.4, hz);
    expectNear(positions(emitter.read()), [[270 - 2 * 110, -150 + 2 * 70, 0]], 1e-2);
  });

  test("a side kills what has wholly left, and lets in what is born beyond it", async () => {
    const behaviors = [{ type: "edges", response: "kill" }];
    const { emitter, run } = await playIn(
      VIEW,
      flat(1, { size: 10, shape: at(0, 65), velocity: { y: -50 }, behaviors }),
    );
    run(1.99, hz);
    expect(emitter.count).toBe(1);
    run(0.02, hz);
    expect(emitter.count).toBe(0);
  });

  test("a ball that bounces under gravity keeps its period", async () => {
    const behaviors = [
      { type: "edges", response: "bounce", top: "none" },
      { type: "gravity", y: -200 },
    ];
    const { emitter, run } = await playIn(
      VIEW,
      flat(1, { size: 10, shape: at(0, 75), velocity: { x: 50 }, behaviors }),
    );
    // It falls 100 in a second, and crosses the 90 between the sides in 1.8.
    run(4.5, hz);
    expectNear(positions(emitter.read()), [[45, 50, 0]], 0.02);
  });

  test("the pointer repels by strength · (1 - d / radius), and only while it is there", async () => {
    const effect = flat(1, {
      shape: at(30, 10),
      behaviors: [{ type: "pointer", strength: -200, radius: 100 }],
    });
    const { world, emitter, run } = await playIn(VIEW, effect);
    run(0.5, hz);
    expect(positions(emitter.read())).toEqual([[30, 10, 0]]);
    world.viewport.pointer = { x: 10, y: 10 };
    run(1, hz);
    // d'' = 2 · (100 - d)
    expectNear(positions(emitter.read()), [[110 - 80 * Math.cos(Math.SQRT2), 10, 0]], 0.03);
  });

  test("home is a damped spring, and comes to exact rest", async () => {
    const behaviors = [{ type: "home", frequency: 1, damping: 0.3 }];
    const { world, emitter, run } = await playIn(
      VIEW,
      flat(1, { size: 4, shape: at(20, 5), velocity: { x: 300 }, behaviors }),
    );
    const omega = 2 * Math.PI;
    const damped = omega * Math.sqrt(1 - 0.09);
    run(0.7, hz);
    expectNear(
      emitter.read().x,
      [20 + (300 / damped) * Math.exp(-0.3 * omega * 0.7) * Math.sin(damped * 0.7)],
      0.2,
    );
    expect(world.isIdle).toBe(false);
    run(5, hz);
    expect([positions(emitter.read()), velocities(emitter.read())]).toEqual([[[20, 5, 0]], [[0, 0, 0]]]);
    expect(world.isIdle).toBe(true);
  });

  test.each([0.05, 0.7, 5])("a home too stiff for the step is stable at a damping of %f", async (damping) => {
    const behaviors = [{ type: "home", frequency: { pick: [3, 20, 500] }, damping }];
    const { emitter, run } = await playIn(VIEW, flat(30, { speed: 100, behaviors }));
    run(20, hz);
    expectNear(positions(emitter.read()), Array(30).fill([0, 0, 0]), 0.01);
  });
});

test("a wrap leaves no streak in a trail, or between fixed steps", async () => {
  const effect = flat(1, {
    size: 2,
    velocity: { x: 100 },
    trail: { duration: 0.1 },
    behaviors: [{ type: "edges" }],
  });
  const { world } = await playIn({ width: 100, height: 60 }, effect, {}, { fixedStep: 1 / 30 });
  const heads = [];
  for (let frame = 0; frame < 200; frame++) {
    world.update(1 / 144);
    const [trail, dots] = world.batches();
    const xs = Array.from({ length: trail.count }, (_, vertex) => trail.vertices[(vertex + 2) * 10]);
    if (xs.length > 0) expect(Math.max(...xs) - Math.min(...xs)).toBeLessThan(10.01);
    if (dots.count > 0) heads.push(dots.attributes.x[0]);
  }
  const jumps = heads
    .slice(1)
    .flatMap((x, index) => (Math.abs(x - heads[index]) > 1 ? [[heads[index], x]] : []));
  expect(jumps.length).toBe(1);
  expect(jumps[0][0]).toBeGreaterThan(55);
  expect(jumps[0][1]).toBeLessThan(-51);
});

test("homes follow a shape that depends on the view's size, and a shift", async () => {
  const shape = { type: "circle", radius: "viewWidth / 4", surface: true };
  const { world, emitter, run } = await play(flat(20, { shape, behaviors: [{ type: "home" }] }));
  run(0.1);
  const halved = positions(emitter.read()).map(([x, y]) => [x / 2 + 7, y / 2, 0]);
  world.viewport.width = 400;
  world.shift({ x: 7 });
  run(4);
  expectNear(positions(emitter.read()), halved, 1e-3);
});

describe("rest", () => {
  const headline = flat(50, {
    size: 3,
    shape: { type: "circle", radius: 40 },
    behaviors: [{ type: "home" }, { type: "pointer" }],
  });

  test("ends when the pointer comes, and returns where its push and the spring balance", async () => {
    const { world, emitter, run } = await play(headline);
    run(0.1);
    const homes = positions(emitter.read());
    expect(world.isIdle).toBe(true);
    world.viewport.pointer = { x: 0, y: 0 };
    expect(world.isIdle).toBe(false);
    run(4);
    expect(world.isIdle).toBe(true);
    // ω² · (d - d₀) = 2000 · (1 - d / 100)
    const spring = 4 * Math.PI ** 2;
    expectNear(
      positions(emitter.read()).map((p) => Math.hypot(...p)),
      homes.map((p) => (spring * Math.hypot(...p) + 2000) / (spring + 20)),
      0.1,
    );
    world.viewport.pointer = null;
    run(4);
    expect(positions(emitter.read())).toEqual(homes);
    emitter.stop();
    run(0.5);
    expect(world.isIdle).toBe(false);
  });

  test.each([
    { spin: 10 },
    { life: 100 },
    { offset: { x: "sin(time)" } },
    { onUpdate: ["size *= 0.99"] },
    { killWhen: "age > 50" },
    { energy: { decay: 0.01 } },
    { sprite: { columns: 2, fps: 5 } },
    { sprite: { scroll: { x: 1 } } },
    { emit: { bursts: [{ count: 1 }, { time: 50, count: 1 }] } },
    { behaviors: [{ type: "gravity", y: "time > 50" }] },
  ])("never comes with %j", async (keys) => {
    const { world, run } = await play({ ...headline, ...keys });
    run(0.2);
    expect(world.isIdle).toBe(false);
  });

  test("is not the top of a throw", async () => {
    const { world, emitter } = await play(
      flat(1, { velocity: { y: 2 ** -10 }, behaviors: [{ type: "gravity", y: -(2 ** -7) }] }),
    );
    advance(world, 0.125, 32);
    expect(emitter.read().vy[0]).toBe(0);
    expect(world.isIdle).toBe(false);
  });
});
