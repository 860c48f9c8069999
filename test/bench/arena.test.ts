import { createWorld } from "sparkdrift";
import { beforeAll, expect, test } from "vitest";
import { Arena } from "../../bench/game/arena.js";
import { lowest } from "../playing.js";

/** Each emitter has been replaced twice, and some a third time. */
const SECONDS = 13;

let world, arena;
beforeAll(async () => {
  world = await createWorld({ seed: 1 });
  arena = new Arena(world);
  for (let step = 0; step < 16 * SECONDS; step++) {
    arena.advance(1 / 16);
    world.update(1 / 16);
  }
  return () => world.dispose();
});

const batchWith = (wanted) => world.batches().find(({ style }) => wanted(style));

test("it plays 50 emitters a second, and its listeners hear them", () => {
  expect(arena.plays).toBe(300 + 50 * SECONDS);
  for (const count of Object.values(arena.heard)) expect(count).toBeGreaterThan(0);
});

test("stopped portals do not pile up: each of the 30 has its own disc, and some have one that fades", () => {
  const { count } = batchWith(({ mode, texture }) => mode === "flat" && texture === "circle");
  expect(count).toBeGreaterThan(30);
  expect(count).toBeLessThan(2 * 30);
});

test("every rocket's hull points along its circle", () => {
  const { count, attributes } = batchWith(({ blend, aspect }) => blend === "opaque" && aspect === 3.5);
  expect(count).toBeGreaterThanOrEqual(30);
  for (let index = 0; index < count; index++) {
    const [x, z, ux, uy, uz] = ["x", "z", "ux", "uy", "uz"].map((name) => attributes[name][index]);
    // The hull's centre is 2.05 × 0.45 ahead of its emitter, on the tangent.
    const expected = Math.sqrt(1 - (2.05 * 0.45) ** 2 / (x * x + z * z));
    expect((x * uz - z * ux) / Math.hypot(x, z) / Math.hypot(ux, uy, uz)).toBeCloseTo(expected, 3);
  }
});

test("no mesh or opaque prop is under the floor", () => {
  const props = world.batches().filter(({ style, count }) => style.blend === "opaque" && count > 0);
  expect(props.length).toBeGreaterThan(0);
  for (const { count, attributes } of props) {
    const { x, y, z } = attributes;
    const overFloor = y.slice(0, count).filter((_, at) => Math.max(Math.abs(x[at]), Math.abs(z[at])) < 36);
    expect(lowest(overFloor)).toBeGreaterThan(-1e-3);
  }
});

test("a level that is disposed of leaves its world empty", async () => {
  const other = await createWorld();
  new Arena(other).dispose();
  const ball = other.play(
    { emit: { bursts: [{ count: 1 }] }, life: 9, velocity: { y: -10 } },
    { position: { y: 0.5 } },
  );
  other.update(0.1);
  expect([other.count, ball.read().y[0]]).toEqual([1, expect.closeTo(0.5 - 10 * 0.1)]);
  other.dispose();
});
