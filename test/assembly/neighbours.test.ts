import { describe, expect, test } from "vitest";
import {
  burstOf,
  deviation,
  expectNear,
  fingerprint,
  highest,
  mean,
  play,
  positions,
  velocities,
} from "../playing.js";

const speeds = (p) => velocities(p).map((v) => Math.hypot(...v));
const polarisation = (p) =>
  Math.hypot(
    ...[p.vx, p.vy, p.vz].map((axis) => mean(axis.map((v, i) => v / Math.hypot(p.vx[i], p.vy[i], p.vz[i])))),
  );

describe.each([2, 3])("a flock in %i dimensions", (dimensions) => {
  test.each([1, 5, 700])("of %i steers as a search of all pairs says", async (count) => {
    const flock = { type: "flock", radius: 1.5, separation: 2, alignment: 3, cohesion: 5 };
    const shape = { type: "box", size: count > 5 ? { x: 14, y: 14, z: 5 } : { x: 1, y: 1, z: 1 } };
    const { world, emitter } = await play(
      { dimensions, life: 9, shape, spread: 180, speed: 2, behaviors: [flock] },
      { position: { x: -3 } },
    );
    emitter.burst(count);
    const [at, going] = [positions(emitter.read()), velocities(emitter.read())];
    world.update(1e-3);
    const found = velocities(emitter.read());
    let compared = 0;
    at.forEach((p, i) => {
      const others = at
        .map((q, j) => ({ d: q.map((c, axis) => c - p[axis]), v: going[j] }))
        .map((each) => ({ ...each, r: Math.hypot(...each.d) }))
        .filter(({ r }) => r > 0);
      // The grid shifts particles by a hundredth of the radius, which matters at its rim and very close up.
      if (others.some(({ r }) => Math.abs(r - 1.5) < 0.025 || r < 0.2)) return;
      const near = others.filter(({ r }) => r < 1.5);
      const law = (axis) =>
        near.reduce(
          (sum, { d, v, r }) =>
            sum +
            (5 * d[axis] + 3 * (v[axis] - going[i][axis])) / near.length -
            (2 * Math.max(0.5 - r, 0) * d[axis]) / r,
          0,
        );
      expectNear(
        found[i].map((v, axis) => (v - going[i][axis]) / 1e-3),
        [0, 1, 2].map(law),
        0.25,
      );
      compared++;
    });
    expect(compared).toBeGreaterThan(count / 10);
  });

  test.each([30, 144].flatMap((hz) => [1, 2, 3, 4, 5].map((seed) => [hz, seed])))(
    "from random headings reaches a polarisation above 0.9 at %i Hz, with seed %i",
    async (hz, seed) => {
      const behaviors = [
        { type: "flock", radius: 2 },
        { type: "speedLimit", min: 1, max: 2 },
      ];
      const { emitter, run } = await play(
        burstOf(200, {
          dimensions,
          shape: { type: "box", size: { x: 6, y: 6, z: 6 } },
          spread: 180,
          speed: 1,
          behaviors,
        }),
        { seed },
      );
      run(1e-4);
      expect(polarisation(emitter.read())).toBeLessThan(0.2);
      run(20, hz);
      expect(polarisation(emitter.read())).toBeGreaterThan(0.9);
    },
  );

  test("circles an attractor together, and keeps out of a collider", async () => {
    const behaviors = [
      { type: "flock", radius: 2 },
      { type: "speedLimit", min: 3, max: 4 },
      { type: "attractor", falloff: "none", strength: 1 },
      { type: "collider", shape: { type: "sphere", radius: 3 } },
    ];
    const { emitter, run } = await play(
      burstOf(60, {
        dimensions,
        shape: { type: "sphere", position: { x: 9 } },
        velocity: { y: 3 },
        behaviors,
      }),
    );
    const sides = new Set();
    for (let second = 0; second < 30; second++) {
      run(1);
      const p = emitter.read();
      sides.add(`${Math.sign(mean(p.x))}${Math.sign(mean(p.y))}`);
      expect(positions(p).every((at) => Math.hypot(...at) > 2.999 && Math.hypot(...at) < 25)).toBe(true);
    }
    expect(sides.size).toBe(4);
    expect(polarisation(emitter.read())).toBeGreaterThan(0.9);
  });
});

test("a flock acts only in its region", async () => {
  const { emitter, run } = await play(
    burstOf(300, { shape: { type: "box" }, behaviors: [{ type: "flock", region: { type: "plane" } }] }),
  );
  run(1 / 60);
  const { y } = emitter.read();
  run(1 / 60);
  expect(speeds(emitter.read()).map((speed) => speed > 0)).toEqual(Array.from(y, (height) => height < 0));
});

test("a world's flock acts on every layer, and can be changed", async () => {
  const { world, emitter, run } = await play(burstOf(2, { shape: { type: "line" }, life: 9 }));
  const flock = world.addBehavior({ type: "flock", radius: 1e-3, cohesion: 0 });
  run(0.5);
  expect(highest(speeds(emitter.read()))).toBe(0);
  flock.set({ radius: 12 });
  run(0.5);
  expect(deviation(emitter.read().x)).toBeGreaterThan(0.8);
});

/** A column of liquid against the left wall of a tank 3 wide. */
async function damBreak(count, dimensions, hz, keys = {}, options = {}) {
  const height = count / (dimensions === 2 ? 60 : 400);
  const tank = {
    type: "collider",
    shape: { type: "box", position: { y: 10 }, size: { x: 3, y: 20, z: 0.8 } },
    inside: true,
    bounce: 0,
  };
  const shape = { type: "box", position: { x: -1, y: height / 2 }, size: { x: 1, y: height, z: 0.8 } };
  const { world, emitter, run } = await play(
    burstOf(count, { dimensions, shape, behaviors: [{ type: "gravity" }, { type: "fluid", ...keys }, tank] }),
    options,
  );
  const scale = options.scale ?? 1;
  for (let second = 0; second < 12; second++) {
    run(1, hz);
    expect(
      positions(emitter.read()).every(
        ([x, y, z]) =>
          Math.abs(x / scale) <= 1.5 &&
          y >= 0 &&
          y / scale < 1.5 * height + 1 &&
          Math.abs(z / scale) <= 0.40001,
      ),
    ).toBe(true);
  }
  expect(world.count).toBe(count);
  const p = emitter.read();
  const [left, right] = [-1, 1].map((side) => (2 * mean(p.y.filter((_, i) => p.x[i] * side > 0))) / scale);
  return { depth: (left + right) / 2, tilt: Math.abs(left - right), speed: mean(speeds(p)) / scale };
}

test.each([
  [2, 30],
  [2, 60],
  [2, 144],
  [3, 30],
  [3, 144],
])(
  "a dam break in %i dimensions at %i Hz stays in its tank, comes to rest level, and doubles in depth with twice the liquid",
  async (dimensions, hz) => {
    const count = dimensions === 2 ? 220 : 900;
    const [single, double] = [
      await damBreak(count, dimensions, hz),
      await damBreak(2 * count, dimensions, hz),
    ];
    for (const { depth, tilt, speed } of [single, double]) {
      expect(depth).toBeGreaterThan(0.5);
      expect(tilt).toBeLessThan(0.1);
      expect(speed).toBeLessThan(0.05);
    }
    expectNear(double.depth / single.depth, 2, 0.25);
  },
);

test.each([[{ stiffness: 9 }], [{ viscosity: 0 }], [{ viscosity: 50 }], [{}, { scale: 64 }]])(
  "a liquid with %j, played with %j, settles to much the same depth",
  async (keys, options) => {
    const [plain, other] = [await damBreak(200, 2, 60), await damBreak(200, 2, 60, keys, options)];
    expectNear(other.depth / plain.depth, 1, keys.viscosity ? 0.6 : 0.15);
    expect(other.speed).toBeLessThan(0.15);
  },
);

test("a liquid that is poured as one thin line spreads and fills its glass", async () => {
  const glass = { type: "collider", shape: { type: "box", size: { x: 2, y: 8 } }, inside: true, bounce: 0 };
  const { emitter, run } = await play({
    dimensions: 2,
    emit: { rate: 40 },
    duration: 5,
    life: "forever",
    velocity: { y: -3 },
    behaviors: [{ type: "gravity" }, { type: "fluid" }, glass],
  });
  run(10);
  const { x, y } = emitter.read();
  expect(deviation(x)).toBeGreaterThan(0.5);
  expect(deviation(y)).toBeGreaterThan(0.3);
});

test.each(["flock", "fluid"])(
  "a %s with all its particles on one spot parts, at a sane speed",
  async (type) => {
    const { emitter, run } = await play(burstOf(3000, { behaviors: [{ type, radius: 0.3 }] }));
    run(0.5);
    const p = emitter.read();
    expect(p.count).toBe(3000);
    // Cohesion keeps a flock together, in a ball wider than one bird's third of the radius. A liquid spreads.
    expect(Math.min(deviation(p.x), deviation(p.y), deviation(p.z))).toBeGreaterThan(
      type === "flock" ? 0.05 : 0.2,
    );
    expect(highest(speeds(p))).toBeLessThan(30);
  },
);

test.each(["flock", "fluid"])(
  "a %s sees only its own emitter's particles, to the byte, in play and in a seek",
  async (type) => {
    const effect = {
      emit: { rate: 300 },
      life: [0.5, 1],
      speed: 1,
      behaviors: [{ type }],
      render: { blend: "additive" },
    };
    const [alone, { world, emitter, run }] = [await play(effect), await play(effect)];
    world.play(effect);
    alone.run(1.5);
    run(1.5);
    expect(fingerprint(emitter.read())).toBe(fingerprint(alone.emitter.read()));
    emitter.seek(1.5);
    expect(fingerprint(emitter.read())).toBe(fingerprint(alone.emitter.read()));
  },
);
