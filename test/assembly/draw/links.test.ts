import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { expect, test } from "vitest";
import { burstOf, expectNear, play, positions } from "../../playing.js";
import { drawn } from "./seeing.js";

/** Each as its two ends and its alpha. */
function linksOf(batch) {
  const [x, y, z, ux, uy, uz, a] = ["x", "y", "z", "ux", "uy", "uz", "a"].map((name) => drawn(batch, name));
  return Array.from(a, (alpha, i) => ({
    ends: [-0.5, 0.5].map((side) => [x[i] + side * ux[i], y[i] + side * uy[i], z[i] + side * uz[i]]),
    alpha,
  }));
}

const between = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

function nearest(points, point) {
  const distances = points.map((other) => between(other, point));
  return distances.indexOf(Math.min(...distances));
}

/** Two particles, at x = 0 and 30. */
const pair = (links, keys = {}) => burstOf(2, { dimensions: 2, onSpawn: ["x += 30 * id"], links, ...keys });

test("the links are the pairs that a search of all pairs finds, each once, within each emitter", async () => {
  let total = 0;
  const cases = fc.record({
    count: fc.integer({ min: 1, max: 90 }),
    distance: fc.integer({ min: 5, max: 150 }),
    dimensions: fc.constantFrom(2, 3),
    space: fc.constantFrom("world", "local"),
    tilt: fc.constantFrom(0, 50),
    scale: fc.constantFrom(1, 0.5),
    seed: fc.nat(),
  });
  const world = await createWorld();
  const property = fc.property(cases, ({ count, distance, dimensions, space, tilt, scale, seed }) => {
    const shape = { type: "box", size: { x: 300, y: 200, z: 100 } };
    const effect = burstOf(count, {
      dimensions,
      space,
      shape,
      speed: 20,
      offset: { x: [0, 9] },
      links: { distance, alpha: 0.5 },
    });
    const emitters = [0, 1].map((n) =>
      world.play(effect, { seed: seed + n, scale, rotation: { x: tilt }, position: { x: n * 40 } }),
    );
    world.update(0.05);
    const points = emitters.flatMap((emitter) => positions(emitter.read()));
    const expected = new Map();
    for (let j = 0; j < points.length; j++) {
      for (let i = j - (j % count); i < j; i++) {
        const alpha = 0.5 * (1 - between(points[i], points[j]) / (distance * scale));
        if (alpha > 0) expected.set(`${i} ${j}`, alpha);
      }
    }
    const found = linksOf(world.batches()[0]);
    const names = found.map(({ ends }) =>
      ends
        .map((end) => nearest(points, end))
        .sort((a, b) => a - b)
        .join(" "),
    );
    expect(names.toSorted()).toEqual([...expected.keys()].sort());
    expectNear(
      found.map(({ alpha }) => alpha),
      names.map((name) => expected.get(name)),
      1e-4,
    );
    total += found.length;
    for (const emitter of emitters) emitter.kill();
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
  expect(total).toBeGreaterThan(2000);
});

test("2,000 dots with a hundred neighbours each have all their links, in five numbers each", async () => {
  const { world, emitter, run } = await play(
    burstOf(2000, { dimensions: 2, shape: { type: "view" }, links: { distance: 90 } }),
  );
  run(0.01);
  const { x, y } = emitter.read();
  let pairs = 0;
  for (let j = 0; j < 2000; j++)
    for (let i = 0; i < j; i++) if ((x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2 < 8100) pairs++;
  const [links] = world.batches();
  expectNear(links.count, pairs, 2);
  const columns = Object.keys(links.attributes).filter((name) => typeof links.attributes[name] !== "number");
  expect(columns).toEqual(["x", "y", "a", "ux", "uy"]);
});

test("in a crowd, at most 128 links begin at each particle", async () => {
  const { world, run } = await play(
    burstOf(1000, { shape: { type: "sphere", position: { x: 50, y: 50, z: 50 } }, links: {} }),
  );
  run(0.01);
  // The last 128 have fewer that come after them.
  expect(world.batches()[0].count).toBe(1000 * 128 - (128 * 129) / 2);
});

test("a link has its ends' mean width and colour, and follows params and the emitter's tint, alpha and scale", async () => {
  const links = { distance: "reach", width: "1 + 2 * id", alpha: "0.5 + id / 2" };
  const effect = pair(links, {
    params: { reach: 40 },
    color: "mix(red, blue, id)",
    alpha: 0.1,
    render: { mode: "none" },
  });
  const { world, emitter, run } = await play(effect, { scale: 2, alpha: 0.8, tint: "#ffff00" });
  run(0.01);
  const look = () => ["size", "r", "g", "b", "a"].map((name) => drawn(world.batches()[0], name)[0]);
  expectNear(look(), [4, 0.5, 0, 0, 0.5 * 0.8 * (1 - 30 / 80)], 1e-5);
  emitter.setParams({ reach: 10 });
  expect(world.batches()[0]).toMatchObject({ count: 0, visible: false });
});

test("the pointer is linked to the particles near it", async () => {
  const { world, run } = await play(pair({ distance: 0, pointerDistance: 45, pointerAlpha: 0.9 }));
  run(0.01);
  expect(world.batches()[0].count).toBe(0);
  world.viewport.pointer = { x: 30, y: 40 };
  const [link, ...others] = linksOf(world.batches()[0]);
  expect(others).toEqual([]);
  expectNear([link.ends, link.alpha], [30, 0, 0, 30, 40, 0, 0.9 * (1 - 40 / 45)], 1e-5);
  expect(world.readsPointer).toBe(true);
});

test("a distance cannot read a particle", async () => {
  const world = await createWorld();
  expect(() => world.load(pair({ distance: "size" }))).toThrow("this value is for the whole emitter");
});
