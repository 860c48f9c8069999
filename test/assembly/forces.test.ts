import { describe, expect, test } from "vitest";
import {
  accelerations,
  burstOf,
  deviation,
  expectNear,
  highest,
  lowest,
  mean,
  play,
  positions,
  RATES,
  solve,
  velocities,
} from "../playing.js";

const centre = [1, -0.5, 0.25];
const position = { x: 1, y: -0.5, z: 0.25 };

async function expectLaw(behavior, law, keys = {}, options = {}) {
  const { at, found } = await accelerations([behavior], keys, options);
  expectNear(found, at.map(law), 2e-3);
}

/** An acceleration toward the centre whose size depends on the distance. */
const central = (size) => (p) => {
  const d = centre.map((c, axis) => c - p[axis]);
  return d.map((component) => (component / Math.hypot(...d)) * size(Math.hypot(...d)));
};

describe.each([
  ["attractor", 1],
  ["repeller", -1],
])("%s", (type, sign) => {
  test.each([
    [{ softening: 0.5 }, (r) => (5 * r) / (r * r + 0.25) ** 1.5],
    [{ softening: 0.5, radius: 3 }, (r) => (r <= 3 ? (5 * r) / (r * r + 0.25) ** 1.5 : 0)],
    [{ falloff: "linear", radius: 4 }, (r) => 5 * Math.max(1 - r / 4, 0)],
    [{ falloff: "none" }, () => 5],
  ])("follows its law with %j", (keys, size) =>
    expectLaw(
      { type, position, strength: 5, ...keys },
      central((r) => sign * size(r)),
    ),
  );

  test("leaves a particle at its very centre alone", async () => {
    const { emitter, run } = await play(burstOf(1, { behaviors: [{ type, softening: 0 }] }));
    run(0.1);
    expect(positions(emitter.read())).toEqual([[0, 0, 0]]);
  });
});

test("a circular orbit stays closed for fifty turns at 30 Hz", async () => {
  const keys = {
    shape: { position: { x: 2 } },
    velocity: { y: 2 },
    behaviors: [{ type: "attractor", strength: 8, softening: 0 }],
  };
  const { emitter, run } = await play(burstOf(1, keys));
  run(100 * Math.PI, 30);
  expectNear(Math.hypot(...positions(emitter.read())[0]), 2, 0.005);
});

test.each(RATES)(
  "attractor, vortex and drag together follow a fine Runge-Kutta solution at %i Hz",
  async (hz) => {
    const behaviors = [
      { type: "attractor", position, strength: 6, softening: 1 },
      { type: "vortex", strength: 2 },
      { type: "drag", rate: 0.5 },
    ];
    const { emitter, run } = await play(
      burstOf(1, { shape: { position: { x: 3 } }, velocity: { y: 1 }, behaviors }),
    );
    run(2, hz);
    const law = (p, v) => {
      const around = [p[2], 0, -p[0]].map((c) => (2 * c) / Math.hypot(p[0], p[2]));
      return central((r) => (6 * r) / (r * r + 1) ** 1.5)(p).map(
        (a, axis) => a + around[axis] - 0.5 * v[axis],
      );
    };
    expectNear(positions(emitter.read()), solve([3, 0, 0], [0, 1, 0], law, 2).slice(0, 3), 0.003);
  },
);

test("a vortex turns counter-clockwise about its axis, which is z in a 2D effect", async () => {
  const aboutZ = ([x, y]) => [-(y + 0.5), x - 1, 0].map((c) => (3 * c) / Math.hypot(x - 1, y + 0.5));
  await expectLaw({ type: "vortex", position, axis: { z: 7 }, strength: 3 }, aboutZ);
  await expectLaw({ type: "vortex", position, strength: 3 }, aboutZ, { dimensions: 2 });
});

test("gravity is -9.8 in y only when it gives no component", async () => {
  await expectLaw({ type: "gravity" }, () => [0, -9.8, 0]);
  await expectLaw({ type: "gravity", x: 2 }, () => [2, 0, 0]);
});

test("a vector field interpolates its grid", async () => {
  const linear = ([x, y, z]) => [y + 2 * z, -x, x * y];
  const [xs, ys, zs] = [
    [-4, 0, 4],
    [-4, 4],
    [-4, -2, 0, 2, 4],
  ];
  const vectors = zs.flatMap((z) => ys.flatMap((y) => xs.flatMap((x) => linear([x, y, z]))));
  const field = {
    type: "vectorField",
    resolution: { x: 3, y: 2, z: 5 },
    vectors,
    size: { x: 8, y: 8, z: 8 },
    strength: 0.5,
  };
  await expectLaw(field, (p) => linear(p).map((a) => a / 2));
});

test.each([
  [{ type: "plane", position: { x: 1 }, normal: { x: 1, y: 1 } }, ([x, y]) => x + y < 1],
  [{ type: "sphere", position: { y: 1 }, radius: 3 }, ([x, y, z]) => Math.hypot(x, y - 1, z) < 3],
  [
    { type: "box", size: { x: 6, y: 2, z: 4 }, rotation: { z: 90 } },
    ([x, y, z]) => Math.abs(x) < 1 && Math.abs(y) < 3 && Math.abs(z) < 2,
  ],
  [
    { type: "capsule", from: { x: -1 }, to: { x: 1 }, radius: 2 },
    ([x, y, z]) => Math.hypot(Math.max(Math.abs(x) - 1, 0), y, z) < 2,
  ],
  [{ type: "heightfield", heights: [[-2, 2]], size: { x: 8, z: 8 } }, ([x, y]) => y < x / 2],
])("a force acts only inside the region %j", (region, isInside) =>
  expectLaw({ type: "gravity", x: 2, region }, (p) => [isInside(p) ? 2 : 0, 0, 0]),
);

test("drag in a region takes speed in proportion to the way through it", async () => {
  const region = { type: "box", position: { x: 3 }, size: { x: 2, y: 1, z: 1 } };
  const { emitter, run } = await play(
    burstOf(1, { velocity: { x: 5 }, behaviors: [{ type: "drag", rate: 1, region }] }),
  );
  run(2, 240);
  expectNear(emitter.read().vx, 5 - 1 * 2, 0.03);
});

describe("turbulence", () => {
  const behaviors = [{ type: "turbulence", strength: 2, frequency: 0.7 }];

  test.each([2, 3])("has `strength` as its root mean square in %i dimensions", async (dimensions) => {
    const { found } = await accelerations(behaviors, { dimensions, emit: { bursts: [{ count: 5000 }] } });
    expectNear(Math.sqrt(mean(found.map((a) => Math.hypot(...a) ** 2))), 2, 0.08);
    expect(found.some(([, , z]) => z !== 0)).toBe(dimensions === 3);
  });

  test.each([2, 3])("is smooth and free of divergence in %i dimensions", async (dimensions) => {
    const h = 0.002;
    const slopes = [];
    for (const name of ["x", "y", "z"].slice(0, dimensions)) {
      const shifted = (by) =>
        accelerations(behaviors, { dimensions, shape: { type: "box", position: { [name]: by } } });
      const [ahead, behind] = [await shifted(h), await shifted(-h)];
      slopes.push(
        ahead.found.map((a, index) => a.map((part, along) => (part - behind.found[index][along]) / (2 * h))),
      );
    }
    const divergence = slopes[0].map((_, index) =>
      slopes.reduce((sum, slope, axis) => sum + slope[index][axis], 0),
    );
    expect(deviation(slopes.flat(2))).toBeGreaterThan(1);
    expect(highest(slopes.flat(2).map(Math.abs))).toBeLessThan(60);
    expect(highest(divergence.map(Math.abs))).toBeLessThan(0.05);
  });

  test("gives the same paths at 30 and 240 Hz", async () => {
    const paths = [];
    for (const hz of [30, 240]) {
      const { emitter, run } = await play({ emit: { rate: 50 }, life: 2, speed: 1, behaviors });
      run(1, hz);
      paths.push(positions(emitter.read()));
    }
    expectNear(paths[0], paths[1], 0.003);
  });
});

test.each([10, 60, 240])("wander spreads the velocity by strength · √t at %i Hz", async (hz) => {
  const { emitter, run } = await play(burstOf(4000, { behaviors: [{ type: "wander", strength: 3 }] }));
  run(2, hz);
  const { vx, vy, vz, x } = emitter.read();
  expectNear([vx, vy, vz].map(deviation), Array(3).fill(3 * Math.sqrt(2)), 0.15);
  expectNear(deviation(x), 3 * Math.sqrt(2 ** 3 / 3), 0.18);
  expectNear(mean(vx.map((v, index) => v * vy[index])) / 18, 0, 0.06);
});

test.each(RATES)("a fall under a speed limit covers the limit's distance at %i Hz", async (hz) => {
  const behaviors = [
    { type: "gravity", y: -10 },
    { type: "speedLimit", max: 2 },
  ];
  const { emitter, run } = await play(burstOf(1, { behaviors }));
  run(2, hz);
  expectNear([emitter.read().y, emitter.read().vy], [-(0.2 + 2 * 1.8), -2], 0.002);
});

test("speed limits hold from the first step, and keep the direction", async () => {
  const { emitter, run } = await play(
    burstOf(300, { speed: [0.01, 100], behaviors: [{ type: "speedLimit", min: 20, max: 30 }] }),
  );
  run(1);
  const p = emitter.read();
  const speeds = velocities(p).map((v) => Math.hypot(...v));
  expectNear([lowest(speeds), highest(speeds)], [20, 30], 1e-4);
  expectNear(positions(p), velocities(p), 1e-3);
});

test.each(["world", "local"])(
  "in %s space, forces follow the emitter's pose unless they say otherwise",
  async (space) => {
    const pose = { position: { x: 1, y: -2.5, z: 0.25 }, rotation: { z: 90 }, scale: 2 };
    const pull = { type: "attractor", falloff: "none", strength: 3 };
    await expectLaw(
      { ...pull, position: { x: 1 } },
      central(() => 6),
      { space },
      pose,
    );
    await expectLaw(
      { ...pull, position, space: "world" },
      central(() => 3),
      { space },
      pose,
    );
    await expectLaw({ type: "gravity", y: -1 }, () => [0, -2, 0], { space }, pose);
    await expectLaw({ type: "wind", velocity: { x: 1 } }, () => [2, 0, 0], { space }, pose);
  },
);
