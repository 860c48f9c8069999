import { expect, test } from "vitest";
import {
  expectNear,
  expectUniform,
  highest,
  mean,
  newborn,
  positions,
  share,
  velocities,
} from "../playing.js";

const N = 4000;
const turns = (y, x) => (Math.atan2(y, x) / (2 * Math.PI) + 1) % 1;
const radians = (degrees) => (degrees * Math.PI) / 180;

async function sample(shape, keys = {}) {
  const p = await newborn(N, { shape, speed: 1, ...keys });
  expectNear(
    velocities(p).map((v) => Math.hypot(...v)),
    Array(N).fill(1),
    1e-5,
  );
  return { at: positions(p), going: velocities(p), p };
}

test("a point sends particles evenly in all directions", async () => {
  const { at, going } = await sample({ position: { x: 1, z: 2 } });
  expectNear(at, Array(N).fill([1, 0, 2]), 0);
  for (const axis of [0, 1, 2]) expectUniform(going.map((v) => (v[axis] + 1) / 2));
});

test("a line is filled evenly, and its particles go up", async () => {
  const { at, going } = await sample({ type: "line", from: { x: 1 }, to: { x: 3, y: 4 } });
  expectUniform(at.map(([, y]) => y / 4));
  expectNear(
    at.map(([x, y]) => x - y / 2),
    Array(N).fill(1),
    1e-6,
  );
  expectNear(going, Array(N).fill([0, 1, 0]), 0);
});

test("a box is filled evenly, with independent axes", async () => {
  const { at } = await sample({ type: "box", size: { x: 2, y: 4, z: 6 } });
  for (const axis of [0, 1, 2]) expectUniform(at.map((p) => p[axis] / (2 * axis + 2) + 0.5));
  expectNear(
    share(at, (p) => p.every((c) => c > 0)),
    1 / 8,
    0.02,
  );
});

test.each([
  [3, [6 / 11, 3 / 11, 2 / 11]],
  [2, [2 / 3, 1 / 3, 0]],
])("a box's surface is filled by area in %i dimensions", async (dimensions, shares) => {
  const { at } = await sample({ type: "box", size: { x: 2, y: 4, z: 6 }, surface: true }, { dimensions });
  const onFace = (axis) => (p) => Math.abs(p[axis]) === axis + 1;
  expect(at.every((p) => [0, 1, 2].some((axis) => onFace(axis)(p)))).toBe(true);
  expectNear(
    [0, 1, 2].map((axis) => share(at, onFace(axis))),
    shares,
    0.03,
  );
  expectUniform(at.filter(onFace(0)).map(([, y]) => y / 4 + 0.5));
  expectNear(mean(at.map(([x]) => x)), 0, 0.06);
});

test("an arc of a ring is filled by area, and its particles go outward", async () => {
  const { at, going } = await sample({ type: "circle", radius: 3, innerRadius: 1, arc: 90 });
  expectUniform(at.map((p) => (Math.hypot(...p) ** 2 - 1) / 8));
  expectUniform(at.map(([x, y]) => turns(y, x) * 4));
  expectNear(
    going,
    at.map((p) => p.map((c) => c / Math.hypot(...p))),
    1e-5,
  );
});

test.each([2, 3])(
  "a shell is filled by volume in %i dimensions, and its particles go outward",
  async (dimensions) => {
    const { at, going } = await sample({ type: "sphere", radius: 2, innerRadius: 1 }, { dimensions });
    expectUniform(at.map((p) => (Math.hypot(...p) ** dimensions - 1) / (2 ** dimensions - 1)));
    expectUniform(at.map(([x, y]) => turns(y, x)));
    expectNear(
      going,
      at.map((p) => p.map((c) => c / Math.hypot(...p))),
      1e-5,
    );
    expect(at.some(([, , z]) => z !== 0)).toBe(dimensions === 3);
  },
);

test.each(["circle", "sphere", "cone"])("the surface of a %s is at its radius", async (type) => {
  const { at } = await sample({ type, radius: 2, surface: true });
  expectNear(
    at.map((p) => Math.hypot(...p)),
    Array(N).fill(2),
    1e-5,
  );
});

test.each([0.5, 25.84, 90, 180])(
  "a cone of %f° is filled by solid angle, from a base filled by area",
  async (angle) => {
    const { at, going } = await sample({ type: "cone", angle, radius: 2 });
    const versine = (tilt) => 2 * Math.sin(tilt / 2) ** 2;
    expectUniform(
      going.map(([x, y, z]) => versine(Math.atan2(Math.hypot(x, z), y)) / versine(radians(angle))),
    );
    expectUniform(going.map(([x, , z]) => turns(z, x)));
    expectUniform(at.map((p) => Math.hypot(...p) ** 2 / 4));
    expect(at.every(([x, y], index) => y === 0 && x * going[index][0] >= 0)).toBe(true);
  },
);

test("a 2D cone is a fan, filled by angle", async () => {
  const { going } = await sample({ type: "cone", angle: 40 }, { dimensions: 2 });
  expectUniform(going.map(([x, y]) => Math.atan2(x, y) / radians(80) + 0.5));
});

test.each([
  [1, 2, 2],
  [0, 0, -3],
  [0, -3, 0],
])("a spread about (%i, %i, %i) is filled by solid angle", async (x, y, z) => {
  const { going } = await sample({ type: "sphere" }, { direction: { x, y, z }, spread: 60 });
  expectUniform(going.map((v) => (1 - (v[0] * x + v[1] * y + v[2] * z) / 3) / 0.5));
  expectNear(
    [0, 1, 2].map((axis) => mean(going.map((v) => v[axis]))),
    [x, y, z].map((c) => c / 4),
    0.03,
  );
});

test("a 2D spread is filled by angle", async () => {
  const { going } = await sample({}, { dimensions: 2, direction: { x: -1 }, spread: 45 });
  expectUniform(going.map(([x, y]) => turns(y, x) * 4 - 1.5));
});

test("a mesh is filled by the area of its triangles, and its particles leave along their normals", async () => {
  const vertices = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 3);
  const { at, going } = await sample({
    type: "mesh",
    positions: vertices,
    indices: Uint16Array.of(0, 1, 2, 1, 1, 1, 0, 3, 1),
  });
  const large = at.filter(([, y]) => y === 0);
  expectNear(large.length / N, 0.75, 0.03);
  expectUniform(large.map(([x, , z]) => (x + z / 3) ** 2));
  expectUniform(large.map(([x, , z]) => x / (x + z / 3)));
  expectNear(
    going,
    at.map(([, y]) => (y === 0 ? [0, 1, 0] : [0, 0, 1])),
    1e-6,
  );
});

test("a closed path is filled by length", async () => {
  const { at } = await sample({
    type: "path",
    points: [{}, { x: 4 }, { x: 4 }, { x: 4, y: 3 }],
    closed: true,
  });
  expectUniform(at.map(([x, y]) => (y === 0 ? x : x === 4 ? 4 + y : 12 - Math.hypot(x, y)) / 12));
});

const PIXELS = [255, 0, 0, 255, 9, 9, 9, 0, 9, 9, 9, 0, 0, 51, 255, 85];

test.each([[PIXELS], [Uint8ClampedArray.from(PIXELS)], [btoa(String.fromCharCode(...PIXELS))]])(
  "an image is filled by alpha, upright, in its own colours",
  async (data) => {
    const { at, p } = await sample({ type: "image", width: 2, height: 2, data, size: 10, useColor: true });
    const topLeft = at.filter(([x]) => x < 0);
    expectNear(topLeft.length / N, 0.75, 0.03);
    expect(at.every(([x, y]) => x * y <= 0)).toBe(true);
    expectUniform(topLeft.map(([, y]) => y / 5));
    expectNear(
      at.map((_, i) => [p.r[i], p.g[i], p.b[i]]),
      at.map(([x]) => (x < 0 ? [1, 0, 0] : [0, 0.2, 1])),
      1e-6,
    );
  },
);

test("shapes and emitters turn by Euler angles in XYZ order, or by a quaternion", async () => {
  const turned = (angle, [a, b]) => [
    a * Math.cos(angle) - b * Math.sin(angle),
    a * Math.sin(angle) + b * Math.cos(angle),
  ];
  let [x, y, z] = [1, 2, 3];
  [x, y] = turned(radians(-110), [x, y]);
  [z, x] = turned(radians(400), [z, x]);
  [y, z] = turned(radians(20), [y, z]);
  const rotation = { x: 20, y: 400, z: -110 };
  const dot = { type: "line", from: { x: 1, y: 2, z: 3 }, to: { x: 1, y: 2, z: 3 } };
  expectNear(positions(await newborn(1, { shape: { ...dot, rotation } })), [x, y, z], 1e-5);
  expectNear(positions(await newborn(1, { shape: dot }, { rotation })), [x, y, z], 1e-5);
  expectNear(positions(await newborn(1, { shape: dot }, { rotation: { z: 2, w: 2 } })), [-2, 1, 3], 1e-5);
});

test("a sphere of radius 0 still sends particles out", async () => {
  expect(highest((await sample({ type: "sphere", radius: 0 })).at.flat())).toBe(0);
});
