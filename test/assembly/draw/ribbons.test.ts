import { expect, test } from "vitest";
import { advance, burstOf, expectNear, play, RATES } from "../../playing.js";
import { from, strips } from "./seeing.js";

const thrown = (trail, keys = {}) =>
  burstOf(1, { velocity: { x: 3, y: 10 }, acceleration: { y: -10 }, size: 2, trail, ...keys });

test.each(RATES)("a trail lies on the last second of its particle's parabola at %i Hz", async (hz) => {
  const { world, run } = await play(thrown({ duration: 1, segments: 10 }));
  run(1.55, hz);
  const [trail, head] = world.batches();
  const [points] = strips(trail);
  const times = [1.55, 1.5, 1.4, 1.3, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.55];
  // A chord over 0.1 s is at most g·t²/8 below the arc.
  expectNear(
    points.map(({ x, y }) => [x, y]),
    times.map((t) => [3 * t, 10 * t - 5 * t * t]),
    0.014,
  );
  expectNear(
    points.map(({ share, width, a }) => [share, width, a]),
    times.map((t) => [1.55 - t, 2 * (t - 0.55), t - 0.55]),
    1e-4,
  );
  expect([trail.style.mode, head.style.mode]).toEqual(["ribbon", "billboard"]);
});

test("a young trail reaches back to the birth, with all of its curves", async () => {
  const trail = { width: [0.5, 1, 0], color: ["#ffffff", "#00ff00"], alpha: 0.5 };
  const { world, run } = await play(thrown(trail, { color: "#ffff00", render: { mode: "none" } }), {
    position: { x: 7 },
  });
  run(0.1);
  expect(world.batches().length).toBe(1);
  const [points] = strips(world.batches()[0]);
  expectNear(Object.values(points[0]), [7.3, 0.95, 0, 1, 1, 1, 0, 0.5, 0], 1e-4);
  expectNear(Object.values(points.at(-1)), [7, 0, 0, 0, 0, 1, 0, 0.5, 1], 1e-4);
});

test.each(["alpha", "additive"])(
  "a particle in a reused slot starts a trail of its own, blend %s",
  async (blend) => {
    const rays = { emit: { rate: 200 }, life: [0.1, 0.6], speed: 5, size: 1, trail: {}, render: { blend } };
    const { world, run } = await play(rays);
    run(2);
    // The head of a dead particle's trail has begun to narrow.
    const all = strips(world.batches()[0]).filter(([head]) => head.width === 1);
    expect(all.length).toBe(world.count);
    for (const [head, ...rest] of all) {
      const way = Math.hypot(head.x, head.y, head.z);
      for (const { x, y, z, share } of rest) {
        const left = 1 - (share * Math.min(way, 2.5)) / way;
        expectNear([x, y, z], [head.x * left, head.y * left, head.z * left], 1e-3);
      }
    }
  },
);

test("a trail follows an offset, a local space, and the time between fixed steps", async () => {
  const layer = burstOf(1, { space: "local", offset: { x: "age" }, trail: { duration: 0.5, segments: 20 } });
  const { world, emitter } = await play(layer, { scale: 2, rotation: { z: 90 } }, { fixedStep: 0.1 });
  advance(world, 1.03, 100);
  emitter.teleport({ x: 5 });
  const [points] = strips(world.batches()[0]);
  expectNear(
    points.map(({ x, y }) => [x, y]),
    points.map(({ share }) => [5, 2 * (0.93 - 0.5 * share)]),
    1e-4,
  );
});

test("a trail that is shorter than a fixed step keeps its length between steps", async () => {
  const layer = burstOf(1, { velocity: { x: 20 }, trail: { duration: 0.05 } });
  const { world } = await play(layer, {}, { fixedStep: 0.1 });
  advance(world, 0.5);
  for (let frame = 0; frame < 12; frame++) {
    world.update(1 / 60);
    const [points = []] = strips(world.batches()[0]);
    expectNear(points[0]?.x - points.at(-1)?.x, 20 * 0.05, 1e-3);
  }
});

test("a particle at rest has no trail, and one that is out of view is culled", async () => {
  const { world, run } = await play(
    { layers: [burstOf(5, { trail: {} }), thrown({})] },
    { position: { x: 100 } },
  );
  run(1);
  const [still, , moving] = world.batches();
  expect([still.count, moving.count > 0]).toEqual([0, true]);
  expect(world.batches(from(10))[2].visible).toBe(false);
});

const ribbon = {
  emit: { rate: 10 },
  life: 10,
  velocity: { y: 1 },
  render: { mode: "ribbon", blend: "additive" },
};

test("each emitter has its own ribbon, from its newest particle to its oldest", async () => {
  const { world, run } = await play(ribbon);
  world.play(ribbon, { position: { x: 5 } });
  run(0.4);
  const all = strips(world.batches()[0]).sort((a, b) => a[0].x - b[0].x);
  const expected = [0, 5].map((x) => [0, 1, 2, 3].map((k) => [x, 0.05 + k / 10, k / 3]));
  expectNear(
    all.map((points) => points.map(({ x, y, share }) => [x, y, share])),
    expected,
    1e-5,
  );
});

test("a teleport or a new start begins a new strip, and a move does not", async () => {
  const { world, emitter, run } = await play(ribbon);
  run(0.2);
  emitter.moveTo({ x: 1 });
  run(0.2);
  emitter.teleport({ x: 9 });
  run(0.3);
  emitter.stop();
  emitter.start();
  run(0.2);
  expect(strips(world.batches()[0]).map((points) => points.map(({ x }) => x))).toEqual([
    [1, 1, 0, 0],
    [9, 9, 9],
    [9, 9],
  ]);
});

test("the children of each event make one ribbon", async () => {
  const parent = burstOf(3, {
    life: 0.1,
    render: { mode: "none" },
    subEmitters: [{ on: "death", layer: 1, count: 5 }],
  });
  const { world, run } = await play({ layers: [parent, { speed: 1, render: { mode: "ribbon" } }] });
  run(0.2);
  expect(strips(world.batches()[0]).map((points) => points.map(({ share }) => share))).toEqual(
    Array(3).fill([0, 0.25, 0.5, 0.75, 1]),
  );
});
