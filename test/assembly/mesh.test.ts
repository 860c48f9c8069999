import fc from "fast-check";
import { createWorld } from "sparkdrift";
import {
  BoxGeometry,
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  IcosahedronGeometry,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Raycaster,
  TorusKnotGeometry,
  Vector3,
} from "three";
import { describe, expect, test } from "vitest";
import { burstOf, expectNear, highest, lowest, play, positions, velocities } from "../playing.js";

const meshOf = (geometry, keys = {}) => ({
  type: "mesh",
  positions: geometry.attributes.position.array,
  indices: geometry.index?.array,
  ...keys,
});
const collider = (shape, keys = {}) => ({ type: "collider", shape, ...keys });
/** 101,400 triangles. */
const room = meshOf(new BoxGeometry(20, 20, 20, 92, 92, 92));

describe.each([30, 60, 144])("at %i Hz", (hz) => {
  test("a room of 100,000 triangles lets none of 10,000 sparks at 100 units/s out", async () => {
    const { world, emitter, run } = await play(
      burstOf(10000, { shape: { type: "sphere" }, speed: 100, behaviors: [{ type: "gravity" }] }),
    );
    world.addBehavior(collider(room, { bounce: 0.9 }));
    run(1, hz);
    expect(emitter.read().count).toBe(10000);
    expect(highest(positions(emitter.read()).flat().map(Math.abs))).toBeLessThan(10);
  });

  test("nor one that is aimed at a seam or a vertex, which bounces as off a flat wall", async () => {
    const targets = [
      [1, 0, 0],
      [1, 0.5, 0.5],
      [1, 0.5, -0.5],
      [1, 0.5, 0],
      [1, 1, 0],
      [1, 1, 1],
    ];
    const layers = targets.map(([x, y, z]) =>
      burstOf(1, { speed: 0, velocity: { x: 100 * x, y: 100 * y, z: 100 * z } }),
    );
    const { world, emitter, run } = await play({ layers });
    world.addBehavior(collider(room, { bounce: 1 }));
    run(0.15, hz);
    const expected = targets.map((target) => target.map((part) => (part === 1 ? -100 : 100 * part)));
    expectNear(
      targets.map((_, layer) => velocities(emitter.read(layer))),
      expected,
      0.01,
    );
  });

  test("a rotated, rough, closed mesh holds all that bounce and slide in it, and gives none energy", async () => {
    const geometry = new IcosahedronGeometry(3, 4);
    const corners = geometry.attributes.position;
    for (let index = 0; index < corners.count; index++) {
      const corner = new Vector3().fromBufferAttribute(corners, index);
      corner.multiplyScalar(1 + 0.2 * Math.sin(5 * corner.x) * Math.cos(7 * corner.y + corner.z));
      corners.setXYZ(index, ...corner);
    }
    const cave = collider(meshOf(geometry, { rotation: { x: 20, y: 50 } }), {
      bounce: [0, 0.6],
      friction: { pick: [0, 0.3] },
    });
    const { emitter, run } = await play(
      burstOf(hz === 30 ? 6000 : 500, {
        shape: { type: "sphere", radius: 0 },
        speed: 8,
        behaviors: [{ type: "gravity" }, cave],
      }),
    );
    run(4, hz);
    const p = emitter.read();
    expect(highest(positions(p).map((place) => Math.hypot(...place)))).toBeLessThan(3.6);
    expect(
      highest(velocities(p).map((velocity, index) => Math.hypot(...velocity) ** 2 / 2 + 9.8 * p.y[index])),
    ).toBeLessThan(32);
  });

  test.each([0, 0.2])(
    "a slide of radius %f crosses the seams of a floor, and stops after v² / 2μg",
    async (particleRadius) => {
      const floor = collider(meshOf(new PlaneGeometry(20, 20, 40, 40), { rotation: { x: -90 } }), {
        friction: 0.3,
        particleRadius,
      });
      const shape = { type: "box", size: { x: 0, y: 0, z: 3 }, position: { y: particleRadius + 1e-4 } };
      const { emitter, run } = await play(
        burstOf(50, { shape, speed: 0, velocity: { x: 5 }, behaviors: [{ type: "gravity" }, floor] }),
      );
      let hits = 0;
      emitter.on("collision", () => hits++);
      run(2.5, hz);
      expectNear(emitter.read().x, Array(50).fill(25 / (2 * 0.3 * 9.8)), 0.03);
      expect(hits).toBe(0);
    },
  );

  test("a 2D effect meets a mesh's section, and stays in its plane", async () => {
    const shell = collider(meshOf(new IcosahedronGeometry(3, 2).rotateX(0.3)), { bounce: 0.8 });
    const layer = burstOf(300, {
      shape: { type: "circle", radius: 0.1 },
      speed: 40,
      behaviors: [{ type: "gravity" }, shell],
    });
    const { emitter, run } = await play({ dimensions: 2, layers: [layer] });
    run(3, hz);
    expect(highest(positions(emitter.read()).map((place) => Math.hypot(...place)))).toBeLessThan(3);
    expect(highest(emitter.read().z.map(Math.abs))).toBe(0);
  });
});

test.each([1, 2])(
  "hits are where three.js's raycaster finds them, with its normals, at a scale of %i",
  async (scale) => {
    const geometry = new TorusKnotGeometry(2, 0.5, 40, 8);
    const pose = { position: { x: 0.5, y: 0.2 }, rotation: { y: 30 } };
    const knot = new Mesh(geometry, new MeshBasicMaterial({ side: DoubleSide }));
    knot.position.set(0.5 * scale, 0.2 * scale, 0);
    knot.rotation.y = Math.PI / 6;
    knot.scale.setScalar(scale);
    knot.updateMatrixWorld();
    const rays = burstOf(300, {
      shape: { type: "sphere", radius: 0 },
      speed: 30,
      behaviors: [collider(meshOf(geometry, pose), { response: "kill" })],
    });
    const { world, emitter, run } = await play(rays, { scale });
    world.update(1e-5);
    const casts = velocities(emitter.read()).flatMap((velocity) =>
      new Raycaster(new Vector3(), new Vector3(...velocity).normalize()).intersectObject(knot).slice(0, 1),
    );
    const hits = [];
    emitter.on("collision", (hit) => hits.push(hit));
    run(0.5);
    expect(hits.length).toBe(casts.length);
    expect(hits.length).toBeGreaterThan(100);
    for (const hit of hits) {
      const { point, face } = casts.reduce((a, b) =>
        a.point.distanceTo(hit) < b.point.distanceTo(hit) ? a : b,
      );
      const normal = face.normal.clone().transformDirection(knot.matrixWorld);
      expect(point.distanceTo(hit)).toBeLessThan(2e-3);
      expectNear([hit.nx, hit.ny, hit.nz], [...normal.multiplyScalar(-Math.sign(normal.dot(point)))], 1e-3);
    }
  },
);

test("a mesh collects from both sides", async () => {
  const sheet = { type: "collector", shape: meshOf(new PlaneGeometry(9, 9)) };
  const layer = (z) =>
    burstOf(20, {
      shape: { type: "point", position: { z } },
      speed: 0,
      velocity: { z: -z },
      behaviors: [sheet],
    });
  const { emitter, run } = await play({ layers: [layer(1), layer(-1)] });
  run(1.1);
  expect(emitter.collected).toBe(40);
});

test("triangles without area, and thousands on one spot, do no harm", async () => {
  const sheet = [-9, 0, -9, 9, 0, -9, 0, 0, 9];
  for (const [corners, rest] of [
    [Array(9).fill(1), 1 - 19.6],
    [[...Array(900).fill(0), ...Array(3000).fill(sheet).flat()], 0],
  ]) {
    const { world, emitter, run } = await play(burstOf(1, { speed: 0, behaviors: [{ type: "gravity" }] }), {
      position: { y: 1 },
    });
    world.addBehavior(collider({ type: "mesh", positions: corners }, { bounce: 0 }));
    run(2);
    expect(lowest(emitter.read().y)).toBeCloseTo(rest, 3);
  }
});

test.each([
  [{ indices: [0, 1, 3] }, /shape\.indices\[2\]: expected one of the 3 vertices/],
  [{ indices: [0, 1, -1] }, /shape\.indices\[2\]/],
  [{ indices: [0, 1, 2, 0] }, /shape\.indices: expected 3 for each triangle/],
  [{ positions: new Float32Array([0, 0, 0, 1, NaN, 0, 0, 1, 0]) }, /shape\.positions\[4\].*NaN/],
  [{ positions: [0, 0, 0, 1, Infinity, 0, 0, 1, 0] }, /shape\.positions\[4\].*Infinity/],
])("%j is refused by name", async (keys, message) => {
  const world = await createWorld();
  expect(() =>
    world.addBehavior(collider({ type: "mesh", positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], ...keys })),
  ).toThrow(message);
});

test("a mesh is neither a container nor a region", async () => {
  const world = await createWorld();
  const shape = { type: "mesh", positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] };
  expect(() => world.addBehavior(collider(shape, { inside: true }))).toThrow(/inside: a mesh has two sides/);
  expect(() => world.addBehavior({ type: "drag", region: shape })).toThrow(/region\.type/);
});

test("whatever their sizes, triangles stop a particle where three.js's ray meets them", async () => {
  const coordinate = fc.integer({ min: -500, max: 500 }).map((n) => n / 101);
  const triangle = fc.tuple(
    fc.array(coordinate, { minLength: 12, maxLength: 12 }),
    fc.constantFrom(0.02, 0.2, 1),
  );
  const soups = fc.array(triangle, { minLength: 1, maxLength: 300, size: "max" });
  let met = 0;
  const property = fc.asyncProperty(soups, async (soup) => {
    const corners = soup.flatMap(([numbers, size]) =>
      numbers.slice(3).map((n, at) => numbers[at % 3] + n * size),
    );
    const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(corners, 3));
    const { world, emitter, run } = await play({
      shape: { type: "sphere", radius: 6 },
      speed: [-9, -1],
      life: 9,
    });
    world.addBehavior(collider(meshOf(geometry), { response: "stick" }));
    emitter.burst(200);
    const [starts, speeds] = [positions(emitter.read()), velocities(emitter.read())];
    run(1);
    const target = new Mesh(geometry, new MeshBasicMaterial({ side: DoubleSide }));
    const wrong = positions(emitter.read()).filter((end, index) => {
      const [start, way] = [new Vector3(...starts[index]), new Vector3(...speeds[index])];
      const [hit] = new Raycaster(start, way.clone().normalize(), 0, way.length()).intersectObject(target);
      if (hit) met++;
      return new Vector3(...end).distanceTo(hit?.point ?? start.add(way)) > 0.01;
    });
    expect(wrong).toEqual([]);
    world.dispose();
  });
  await fc.assert(property, { seed: 1, numRuns: 15, endOnFailure: true });
  expect(met).toBeGreaterThan(500);
});

test.each([
  ["a floor that three has turned flat", -Math.PI / 2, 0],
  ["a slanted wall", -0.7, 0.4],
])("particles that are born on %s leave from its front", async (_, pitch, yaw) => {
  const geometry = new PlaneGeometry(80, 80).rotateX(pitch).rotateY(yaw);
  const normal = new Vector3().fromBufferAttribute(geometry.attributes.normal, 0);
  const { world, emitter, run } = await play({
    emit: { bursts: [{ count: 200 }] },
    shape: meshOf(geometry),
    speed: 5,
  });
  world.addBehavior(collider(meshOf(geometry)));
  run(0.2);
  const { x, y, z } = emitter.read();
  const heights = Array.from(x, (_x, at) => normal.dot(new Vector3(x[at], y[at], z[at])));
  expect(heights).toHaveLength(200);
  // 5 units a second for 0.2 s.
  expect(lowest(heights)).toBeCloseTo(1, 2);
  expect(highest(heights)).toBeCloseTo(1, 2);
});
