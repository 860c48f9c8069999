import { createWorld } from "sparkdrift";
import { describe, expect, test } from "vitest";
import { drawn, strips } from "../assembly/draw/seeing.js";
import { advance, burstOf, expectNear, play, playUnderWay, positions, velocities } from "../playing.js";

const OFFSET = { x: 8, y: -4, z: 2 };
const moved = (points, { x, y, z }) => points.map((point) => [point[0] + x, point[1] + y, point[2] + z]);

/** Plays a scene with and without two shifts that add up to the offset, and compares all that it shows. */
async function expectShifted(setUp, offset, worldOptions = {}) {
  const [shifted, still] = await Promise.all(
    [true, false].map(async (isShifted) => {
      const world = await createWorld({ seed: 1, ...worldOptions });
      const emitter = setUp(world);
      const half = { x: offset.x / 2, y: offset.y / 2, z: offset.z / 2 };
      for (let round = 0; round < 2; round++) {
        advance(world, 0.15);
        if (isShifted) world.shift(half);
      }
      const look = () => {
        const batches = world.batches();
        const sprites = batches.at(-1);
        const [x, y, z] = [..."xyz"].map((axis) => drawn(sprites, axis));
        const trails = batches.length > 1 ? strips(batches[0]).flat() : [];
        const { min, max } = emitter.bounds();
        const others = [...trails, min, max].map((point) => [point.x, point.y, point.z]);
        const lights = world.lights.count ? [[...world.lights.places.subarray(0, 3)]] : [];
        return [...positions(emitter.read()), ...positions({ x, y, z }), ...others, ...lights];
      };
      const atOnce = look();
      advance(world, 0.3);
      return { points: [...atOnce, ...look()], velocities: velocities(emitter.read()) };
    }),
  );
  expectNear([shifted.points, shifted.velocities], [moved(still.points, offset), still.velocities], 3e-3);
}

const spray = { emit: { rate: 47 }, life: 9, speed: [1, 2], velocity: { x: 1 } };
const position = { x: 0.9, y: 0.2 };
const BEHAVIORS = [
  { type: "attractor", position, softening: 1, strength: 5 },
  { type: "attractor", position: { x: "1 + time", y: [1, 2] }, softening: 1, strength: 5 },
  { type: "attractor", position: { x: "x + 1", y: "y", z: "z - 1" }, strength: 5 },
  { type: "vortex", position },
  { type: "turbulence", strength: 3 },
  { type: "buoyancy" },
  { type: "vectorField", resolution: { x: 2 }, vectors: [0, 5, 0, 0, -5, 0] },
  { type: "drag", rate: 2, region: { type: "plane" } },
  { type: "flock", radius: 9, separation: 0, region: { type: "sphere", radius: 5 } },
  { type: "collider", shape: { type: "plane", position: { y: -0.2 } } },
  { type: "collider", shape: { type: "box", position } },
  { type: "collider", shape: { type: "box" }, inside: true },
  { type: "collider", shape: { type: "capsule", position: { x: "0.9 + time / 9" } } },
  { type: "collider", shape: { type: "heightfield", heights: [[-0.2, -0.1]] } },
  { type: "collector", shape: { type: "sphere", position, radius: 0.5 } },
];

describe.each([
  ["world", 3, OFFSET],
  ["local", 3, OFFSET],
  ["world", 2, { ...OFFSET, z: 0 }],
])("in %s space and %i dimensions", (space, dimensions, offset) => {
  const pose = { seed: 1, rotation: { z: 20 } };

  test.each([undefined, 0.04])("a shift moves particles, trails and lights (fixedStep %s)", (fixedStep) =>
    expectShifted(
      (world) =>
        world.play(
          { ...spray, space, dimensions, trail: { segments: 4 }, light: { count: 1, intensity: "age" } },
          pose,
        ),
      offset,
      { fixedStep },
    ),
  );

  test.each(BEHAVIORS)("a shift moves the world's %j", (behavior) =>
    expectShifted((world) => {
      world.addBehavior(behavior);
      return world.play({ ...spray, space, dimensions }, pose);
    }, offset),
  );

  test.each(BEHAVIORS)("a shift moves a layer's %j in world space", (behavior) =>
    expectShifted(
      (world) =>
        world.play({ ...spray, space, dimensions, behaviors: [{ ...behavior, space: "world" }] }, pose),
      offset,
    ),
  );
});

test("paused and finished emitters move, and positions given afterwards are taken as they are", async () => {
  const world = await createWorld();
  const effect = { life: 9, attributes: { from: 0 }, onUpdate: ["from = birthX"] };
  const [paused, finished, placed] = [0, 1, 2].map(() => world.play(effect, { position: { x: 1 } }));
  paused.burst(1);
  paused.pause();
  world.update(0.1);
  expect([finished.finished, placed.finished]).toEqual([true, true]);
  world.shift({ x: 10 });
  placed.teleport({ x: 3 });
  const later = world.play(effect, { position: { x: 5 } });
  const emitters = [paused, finished, placed, later];
  for (const emitter of emitters) emitter.burst(1);
  world.shift({ x: 100 });
  paused.resume();
  world.update(0.1);
  for (const name of ["x", "from"])
    expect(emitters.map((emitter) => [...emitter.read()[name]])).toEqual([[111, 111], [111], [103], [105]]);
});

test("a shift is no move: it gives no births by distance and no velocity, and a move under way goes on", async () => {
  const { world, emitter } = await playUnderWay({ emit: { perDistance: 1 }, life: 9, inheritVelocity: 1 });
  emitter.moveTo({ x: 2 });
  world.shift({ y: 50 });
  world.update(0.1);
  world.shift({ y: 50 });
  world.update(0.1);
  const particles = emitter.read();
  expectNear([positions(particles), velocities(particles)], [4, 100, 0, 4, 100, 0, 20, 0, 0, 20, 0, 0], 1e-4);
});

test("a behaviour keeps its shift while other keys change, and takes a new position as it is", async () => {
  const { world, emitter, run } = await play(burstOf(1, { behaviors: [{ type: "gravity" }] }));
  const floor = world.addBehavior({
    type: "collider",
    shape: { type: "plane", position: { y: -1 } },
    bounce: 0,
  });
  const heights = [
    () => world.shift({ y: 10 }),
    () => floor.set({ friction: [0, 1], shape: { normal: { y: 2 } } }),
    () => floor.set({ shape: { position: { y: 8 } } }),
    () => world.shift({ y: -5 }),
    () => floor.set({ shape: { type: "box" } }),
    () => world.addBehavior({ type: "collider", shape: { type: "plane", position: { y: 1 } }, bounce: 0 }),
  ].map((change) => {
    change();
    run(1);
    return emitter.read().y;
  });
  expectNear(heights, [9, 9, 8, 3, 0.5, 1], 1e-4);
});

test("a position in world space that reads a param is in the coordinates of the moment", async () => {
  const floor = { type: "collider", shape: { type: "plane", position: "level" }, space: "world", bounce: 0 };
  const { world, emitter, run } = await play(
    burstOf(1, { params: { level: {} }, behaviors: [{ type: "gravity" }, floor] }),
  );
  world.shift({ y: 10 });
  emitter.setParams({ level: { y: 9 } });
  run(1);
  expectNear(emitter.read().y, 9, 1e-4);
});

test("so is one that reads an attribute that was made from a position, and no other", async () => {
  const pullTo = (x) => [
    { type: "attractor", falloff: "none", strength: 2, position: { x }, space: "world" },
  ];
  const keys = { attributes: { born: "x", home: 0, far: [5, 6] }, onSpawn: ["home = born - 5"] };
  const world = await createWorld();
  world.shift({ x: 100 });
  const layers = ["home", "far"].map((name) => burstOf(1, { ...keys, behaviors: pullTo(name) }));
  const emitter = world.play({ layers }, { position: { x: 100 } });
  advance(world, 1);
  expectNear([emitter.read(0).x, emitter.read(1).x], [99, 101], 1e-3);
});

test("events that wait are shifted, and those that were delivered are not", async () => {
  const { world, emitter } = await play(burstOf(2, { life: 0.01 }), { position: { x: 1 } });
  const heard = [];
  emitter.on("death", (event) => {
    heard.push(event);
    world.shift({ x: 10 });
  });
  world.update(0.1);
  expect(heard.map(({ x }) => x)).toEqual([1, 11]);
  const stillborn = world.play({ life: 0 }, { position: { y: 1 } });
  stillborn.on("death", (event) => heard.push(event));
  stillborn.burst(1);
  world.shift({ y: 5 });
  world.update(0);
  expect(heard[2]).toMatchObject({ x: 0, y: 6 });
});

test("far from the first origin, small movements keep their digits", async () => {
  const world = await createWorld();
  const emitter = world.play(burstOf(1, { velocity: { x: 0.001 } }), { position: { x: 2 ** 30 } });
  world.shift({ x: -(2 ** 30) });
  emitter.teleport({ x: 0.25 });
  advance(world, 1);
  expectNear(emitter.read().x, 0.251, 1e-5);
});

test.each([
  [{ x: 1, y: NaN }, "offset.y: expected a number"],
  [{ x: 1, Y: 1 }, 'offset: unknown key "Y"'],
  [5, "offset: expected { x, y, z }"],
])("an offset of %j is refused, and moves nothing", async (offset, message) => {
  const { world, emitter } = await play({});
  emitter.burst(1);
  expect(() => world.shift(offset)).toThrow(message);
  expect(positions(emitter.read())).toEqual([[0, 0, 0]]);
});
