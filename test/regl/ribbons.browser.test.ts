import fc from "fast-check";
import { expect, test } from "vitest";
import { createWorld } from "../../src/index.js";
import { expectPixel, openPainter, PERSPECTIVE, ribbon, type Screenshot } from "./scene.js";

/** Points, from x and y in turn. */
const path = (...numbers: number[]) => numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]]]));

function litPixels(image: Screenshot) {
  const all = Array.from({ length: 64 * 64 }, (_, at) => [(at % 64) - 32, (at >> 6) - 32]);
  return all.filter(([x, y]) => image.at(x, y)[0] > 0);
}

function distanceTo(points: number[][], x: number, y: number) {
  const distances = points.slice(1).map(([toX, toY], at) => {
    const [fromX, fromY] = points[at];
    const [dx, dy] = [toX - fromX, toY - fromY];
    const t = Math.min(Math.max(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
    return Math.hypot(x - fromX - t * dx, y - fromY - t * dy);
  });
  return Math.min(...distances);
}

test.each([20, 6])("a right angle with arms of %i is covered once, with no background pixel", (arm) => {
  const image = openPainter().draw(ribbon([path(-arm, 0, 0, 0, 0, arm)], 8, {}, 0.5));
  for (let along = -4; along < arm; along++) {
    for (let across = -4; across < 4; across++) {
      expectPixel(image.at(-1 - along, across), [128]);
      expectPixel(image.at(across, along), [128]);
    }
  }
  expect(litPixels(image)).toHaveLength(2 * arm * 8);
});

test("nothing joins two pieces", () => {
  const image = openPainter().draw(ribbon([path(-20, 10, 20, 10), path(-20, -10, 20, -10)], 4));
  expect(image.measure()).toMatchObject({ sum: 320, height: 8 });
});

test("coincident points leave no gap", () => {
  const image = openPainter().draw(ribbon([path(-20, 0, -20, 0, 0, 0, 0, 0, 0, 0, 20, 0)], 4));
  expect(image.measure()).toMatchObject({ sum: 160, width: 40, height: 4 });
});

test("no path, with whatever hairpins and repeats, has a spike longer than its width", () => {
  const { draw } = openPainter();
  const coordinate = fc.constantFrom(-16, 0, 0.001, 1, 16);
  const paths = fc.array(fc.tuple(coordinate, coordinate), { minLength: 2, maxLength: 6 });
  fc.assert(
    fc.property(paths, (points) =>
      litPixels(draw(ribbon([points], 4))).every(([x, y]) => distanceTo(points, x + 0.5, y + 0.5) <= 5),
    ),
    { seed: 5, numRuns: 40, examples: [[path(-16, 0, 16, 0, -16, 1)], [path(-16, 0, 16, 0, -16, 0)]] },
  );
});

test("a curve tighter than the ribbon is wide does not fold over itself", () => {
  const arc = Array.from({ length: 13 }, (_, at) => [6 * Math.cos(at / 4), 6 * Math.sin(at / 4)]);
  const image = openPainter().draw(ribbon([arc], 30, { blend: "additive" }, 0.25));
  for (let x = -10; x < 10; x++) for (let y = 4; y < 17; y++) expectPixel(image.at(x, y), [64]);
  for (let x = -2; x < 2; x++) expectPixel(image.at(x, -6), [0]);
});

test.each([0.2, 1, 2.6])("a ribbon %f pixels wide gives the same light at every place and angle", (width) => {
  const { draw } = openPainter();
  for (let step = 0; step < 8; step++) {
    const [x, y] = [25 * Math.cos(step), 25 * Math.sin(step)];
    const { sum } = draw(ribbon([path(-x, step / 8 - y, x, step / 8 + y)], width)).measure();
    expect(sum / (50 * width)).toBeCloseTo(1, 1);
  }
});

test("a built-in shape gives its profile across, and an image's top is at the head", () => {
  const { draw } = openPainter();
  const down = [path(0, 20, 0, -20)];
  const soft = draw(ribbon(down, 20, { texture: "soft" }));
  for (const [x, y] of path(0, 19, 4, 0, -8, -20))
    expectPixel(soft.at(x, y), [255 * (1 - ((x + 0.5) / 10) ** 2) ** 3]);
  const textured = draw(ribbon(down, 20, { texture: "quarters" }));
  expectPixel(textured.at(-5, 10), [255, 0, 0]);
  expectPixel(textured.at(5, 10), [0, 255, 0]);
  expectPixel(textured.at(-5, -10), [0, 0, 255]);
});

test.each([32, 90])("one that runs under the eye to z = %i widens as perspective has it", (z) => {
  const { draw } = openPainter();
  const points = [
    [0, -8, -96],
    [0, -8, z],
    [0, -8, z + 10],
  ];
  for (const piece of [points, points.toReversed()]) {
    const image = draw(ribbon([piece], 4), PERSPECTIVE);
    // It is half as wide as it is far under the horizon.
    for (const y of [-8, -20, -32]) {
      const row = Array.from({ length: 64 }, (_, x) => image.at(x - 32, y)[0] / 255);
      expect(row.reduce((a, b) => a + b)).toBeCloseTo(-(y + 0.5) / 2, 0);
    }
    expect(litPixels(image).every(([, y]) => y < -2)).toBe(true);
  }
});

test("a ribbon with too few vertices is refused", () => {
  const short = { ...ribbon([path(0, 0, 9, 0)], 4), count: 9 };
  expect(() => openPainter().draw(short)).toThrow(/9 vertices needs 130 numbers, and has 120/);
});

const STILL = { life: 10, speed: 0, size: 4, sprite: { texture: "square" } };

test("an emitter's ribbon follows it round a corner, and a teleport starts a new strip", async () => {
  const world = await createWorld();
  const emitter = world.play(
    { ...STILL, emit: { rate: 60 }, render: { mode: "ribbon" } },
    { position: { x: -24, y: 10 } },
  );
  const walk = (points: number[][]) =>
    points.forEach(([x, y]) => (emitter.moveTo({ x, y }), world.update(1 / 60)));
  walk(path(-24, 10, -12, 10, 0, 10, 0, 10, 0, 20, 0, 30));
  emitter.teleport({ x: 0, y: -20 });
  walk(path(0, -20, 10, -20, 20, -20, 30, -20));
  const image = openPainter().draw(world.batches());
  for (const [x, y] of path(-10, 10, 1, 8, -2, 11, 0, 18, 15, -20)) expectPixel(image.at(x, y), [255]);
  expect(litPixels(image).filter(([, y]) => y < 6 && y > -16)).toEqual([]);
});

test("a trail shows its particle's way, and a new particle does not inherit a dead one's", async () => {
  const world = await createWorld();
  const trail = { duration: 0.5, width: 1, alpha: 1, texture: "square" };
  const effect = {
    ...STILL,
    emit: { bursts: [{ count: 1 }] },
    life: 1,
    speed: 40,
    direction: { x: 1 },
    trail,
  };
  const { draw } = openPainter();
  const run = (frames: number) => Array.from({ length: frames }, () => world.update(1 / 60));
  const emitter = world.play(effect, { position: { x: -20, y: 20 } });
  run(45);
  // From 20 behind the particle, which is at x = 10, to its front edge.
  const first = draw(world.batches()).measure();
  expect(Math.abs(first.width - 22)).toBeLessThanOrEqual(1);
  expect(first).toMatchObject({ height: 4, y: 20 });
  world.play(effect, { position: { x: -20, y: -20 } });
  // The first trail has drained half a second after its death.
  run(50);
  expect(emitter.count).toBe(0);
  expect(draw(world.batches()).measure()).toMatchObject({ height: 4, y: expect.closeTo(-20, 5) });
});
