import { describe, expect, test } from "vitest";
import { burstOf, expectNear, play } from "../../playing.js";
import { strips } from "./seeing.js";

const shot = (keys = {}) =>
  burstOf(1, { life: 0.75, velocity: { x: 10 }, size: 2, trail: { duration: 0.5, segments: 10 }, ...keys });
const trails = (world) =>
  world.batches().flatMap((batch) => (batch.style.mode === "ribbon" ? strips(batch) : []));
const ends = (points) => [points[0].x, points.at(-1).x];

describe.each([30, 60, 144])("at %i Hz", (hz) => {
  const wall = { type: "collider", shape: { type: "plane", position: { x: 7.5 }, normal: { x: -1 } } };

  test.each([
    ["of age", {}],
    ["in local space", { space: "local" }],
    ["on a wall", { life: 9, behaviors: [{ ...wall, response: "kill" }] }],
  ])("the trail of a particle that dies %s drains toward that place over its duration", async (_, keys) => {
    const { world, emitter, run } = await play(shot(keys));
    run(0.95, hz);
    expect([emitter.count, emitter.finished]).toEqual([0, false]);
    const [points] = trails(world);
    expectNear(ends(points), [7.5, 4.5], 1e-3);
    // Each point is as wide and as clear as its age says: the head was laid 0.2 s ago.
    expectNear(
      points.map(({ width, a }) => [width, a]),
      points.map(({ x }) => [2 * (1 - (0.95 - x / 10) / 0.5), 1 - (0.95 - x / 10) / 0.5]),
      2e-3,
    );
    run(0.25, hz);
    expectNear(ends(trails(world)[0]), [7.5, 7], 1e-3);
    run(0.06, hz);
    expect([trails(world), emitter.finished]).toEqual([[], true]);
  });
});

test("a draining trail waits through a pause, follows a shift, and goes with a kill", async () => {
  const { world, emitter, run } = await play(shot());
  run(0.95);
  emitter.pause();
  run(1);
  world.shift({ x: 100 });
  expectNear(ends(trails(world)[0]), [107.5, 104.5], 1e-3);
  emitter.kill();
  expect([trails(world), emitter.finished]).toEqual([[], true]);
});

test("a draining trail takes its emitter's tint, alpha and visibility", async () => {
  const { world, emitter, run } = await play(shot(), { tint: "#00ff00" });
  run(0.95);
  Object.assign(emitter, { tint: "#ff0000", alpha: 0.5 });
  const [{ r, g, a }] = trails(world)[0];
  expectNear([r, g, a], [1, 0, 0.3], 2e-3);
  emitter.visible = false;
  expect(trails(world)).toEqual([]);
});

test("an emitter keeps at most 32 dead trails for each particle of its capacity", async () => {
  const { world, emitter, run } = await play({
    ...shot({ trail: { duration: 9 } }),
    emit: { rate: 1000 },
    life: 0.002,
    capacity: 20,
  });
  run(2);
  expect(world.stats.died).toBeGreaterThan(1000);
  expect(trails(world).length).toBe(32 * 20 + emitter.count);
});
