import { createWorld } from "sparkdrift";
import { ParticleView, shapeOf } from "sparkdrift/three";
import * as THREE from "three";
import { expect, onTestFinished, test } from "vitest";
import { expectNear, fingerprint, positions, velocities } from "../playing.js";
import { character, posedTriangles } from "./characters.js";

const FRAME = 1 / 60;
/** Too slow to leave the surface, and enough to show the normal. */
const CREEP = 1e-6;
const sweat = (geometry, keys = {}) => ({
  shape: shapeOf(geometry),
  emit: { rate: 6000 },
  life: 0.9 * FRAME,
  speed: CREEP,
  ...keys,
});

async function open(options = {}) {
  const world = await createWorld({ seed: 3, ...options });
  onTestFinished(() => world.dispose());
  return { world, view: new ParticleView(world) };
}

/** Each particle lies on one of the triangles and leaves along its normal. Gives how many each has. */
function expectOn(particles, triangles, tolerance = 2e-5) {
  expect(particles.count).toBeGreaterThan(50);
  const counts = triangles.map(() => 0);
  const scratch = new THREE.Vector3();
  const speeds = velocities(particles);
  positions(particles).forEach((position, at) => {
    const [point, heading] = [new THREE.Vector3(...position), new THREE.Vector3(...speeds[at]).normalize()];
    const found = triangles.findIndex(
      (triangle) =>
        triangle.closestPointToPoint(point, scratch).distanceTo(point) < tolerance &&
        triangle.getNormal(scratch).distanceTo(heading) < 2e-3,
    );
    if (found < 0) expect.fail(`particle ${at}, at ${position}, leaves no triangle along its normal`);
    counts[found]++;
  });
  return counts;
}

test.each([
  ["skinned and morphed", {}],
  ["skinned", { isMorphed: false }],
  ["morphed", { isSkinned: false }],
  ["morphed to absolute targets", { isRelative: false }],
  ["plain", { isSkinned: false, isMorphed: false }],
])("births follow a %s mesh from frame to frame", async (_, kind) => {
  const { world, view } = await open();
  const { mesh, geometry, pose } = character(kind);
  const emitter = world.play(sweat(geometry));
  view.emitFrom(emitter, mesh);
  for (const t of [0.2, 0.7, 1]) {
    pose(t);
    world.update(FRAME);
    expectOn(emitter.read(), posedTriangles(mesh));
  }
});

test.each(["world", "local"])(
  "in %s space, wherever the emitter, the view and the mesh are",
  async (space) => {
    const { world, view } = await open();
    const { root, mesh, geometry, pose } = character();
    const stand = new THREE.Group().add(view);
    stand.position.set(5, -1, 2);
    stand.rotation.set(0.4, 0.2, 1);
    stand.scale.setScalar(2);
    const shape = { ...shapeOf(geometry), position: { x: 9 }, rotation: { y: 40 } };
    const emitter = world.play(sweat(geometry, { space, shape }), { scale: { x: -2, y: 1, z: 3 } });
    view.follow(emitter, root);
    view.emitFrom(emitter, mesh);
    for (const [t, mirror] of [
      [0.1, 1],
      [0.6, 1],
      [0.9, -1],
    ]) {
      pose(t);
      mesh.scale.set(1.5 * mirror, 1, 0.7);
      if (mirror < 0) root.scale.set(1, 1.2, 1);
      world.update(FRAME);
      const particles = emitter.read();
      const triangles = posedTriangles(mesh, view);
      if (space === "world") expectOn(particles, triangles);
      else expectAt(particles, triangles);
    }
  },
);

/** For local particles of a moving emitter, whose velocities hold the emitter's too. */
function expectAt(particles, triangles) {
  expect(particles.count).toBeGreaterThan(50);
  const gaps = positions(particles).map((position) => {
    const point = new THREE.Vector3(...position);
    return Math.min(
      ...triangles.map((each) => each.closestPointToPoint(point, new THREE.Vector3()).distanceTo(point)),
    );
  });
  expect(Math.max(...gaps)).toBeLessThan(2e-5);
}

test("a mirrored character's normals point outward, in a turned emitter's local space too", async () => {
  const { world, view } = await open();
  const { root, mesh, geometry, pose } = character();
  pose(0.8);
  root.scale.x = -1;
  const emitter = world.play(sweat(geometry, { space: "local" }), {
    rotation: { y: 70 },
    scale: { x: 2, y: -2, z: 2 },
  });
  view.emitFrom(emitter, mesh);
  world.update(FRAME);
  expectOn(emitter.read(), posedTriangles(mesh));
});

test("a detached bind mode", async () => {
  const { world, view } = await open();
  const { mesh, geometry, pose } = character();
  mesh.bindMode = THREE.DetachedBindMode;
  const emitter = world.play(sweat(geometry));
  view.emitFrom(emitter, mesh);
  pose(0.8);
  world.update(FRAME);
  expectOn(emitter.read(), posedTriangles(mesh));
});

test("births are even by area, and an unmoved mesh gives the shape's own", async () => {
  const { world, view } = await open();
  const geometry = new THREE.CylinderGeometry(0.2, 2, 1, 3, 2);
  const [on, off] = [0, 1].map(() => world.play(sweat(geometry, { emit: {}, life: 1 }), { seed: 5 }));
  view.emitFrom(on, new THREE.Mesh(geometry));
  for (const emitter of [on, off]) emitter.burst(4000);
  expectNear(positions(on.read()), positions(off.read()), 1e-5);
  const triangles = posedTriangles(new THREE.Mesh(geometry));
  const total = triangles.reduce((sum, triangle) => sum + triangle.getArea(), 0);
  expectOn(on.read(), triangles).forEach((count, at) => {
    const expected = (4000 * triangles[at].getArea()) / total;
    expect(Math.abs(count - expected)).toBeLessThan(4.5 * Math.sqrt(expected) + 1);
  });
});

test("emitters on different meshes share a batch, and leave a third as it would be alone", async () => {
  const { world, view } = await open();
  const [first, second] = [character(), character({ sides: 3, isMorphed: false })];
  const effect = sweat(first.geometry);
  const [a, plain, b] = [1, 2, 3].map((seed) => world.play(effect, { seed }));
  view.emitFrom(a, first.mesh);
  view.emitFrom(b, second.mesh);
  first.pose(0.3);
  second.pose(1);
  world.update(FRAME);
  expectOn(a.read(), posedTriangles(first.mesh));
  expectOn(b.read(), posedTriangles(second.mesh));
  expect(world.batches().map(({ count }) => count)).toEqual([world.count]);

  const other = await open();
  const alone = other.world.play(effect, { seed: 2 });
  other.world.update(FRAME);
  expect(fingerprint(plain.read())).toBe(fingerprint(alone.read()));
});

test("a layer keeps its part of the mesh, and other shapes stay with the emitter", async () => {
  const { world, view } = await open();
  const { mesh, geometry, pose } = character();
  const whole = shapeOf(geometry);
  const emitter = world.play({
    layers: [
      sweat(geometry, { shape: { position: { y: 7 } } }),
      sweat(geometry, { shape: { ...whole, indices: whole.indices.slice(30, 48) } }),
      sweat(geometry),
    ],
  });
  view.emitFrom(emitter, mesh);
  pose(1);
  world.update(FRAME);
  const triangles = posedTriangles(mesh);
  expectNear(positions(emitter.read(0))[0], [0, 7, 0], 1e-5);
  expectOn(emitter.read(1), triangles.slice(10, 16));
  expect(expectOn(emitter.read(2), triangles).filter(Boolean).length).toBeGreaterThan(20);
});

test("a sub-emitter's children keep their shape about their parent", async () => {
  const { world, view } = await open();
  const { mesh, geometry, pose } = character();
  const subEmitters = [{ on: "death", layer: 1, count: 100 }];
  const parent = {
    emit: { bursts: [{ count: 1 }] },
    shape: { position: { y: 7 } },
    life: 0.001,
    subEmitters,
  };
  const emitter = world.play({ layers: [parent, sweat(geometry, { emit: {}, life: 1 })] });
  view.emitFrom(emitter, mesh);
  pose(1);
  world.update(FRAME);
  expectOn(emitter.read(1), posedTriangles(new THREE.Mesh(geometry).translateY(7)));
});

test("a 2D effect takes the mesh's outline in the xy plane", async () => {
  const { world, view } = await open();
  const wall = new THREE.Mesh(new THREE.PlaneGeometry().rotateY(Math.PI / 3));
  wall.position.set(4, 2, 9);
  const emitter = world.play({ ...sweat(wall.geometry, { speed: 1, emit: {} }), dimensions: 2 });
  view.emitFrom(emitter, wall);
  emitter.burst(50);
  const particles = emitter.read();
  expectNear(particles.x, Array(50).fill(4), 0.25);
  expectNear(particles.z, Array(50).fill(0), 0);
  expectNear(
    velocities(particles),
    Array.from({ length: 50 }, () => [1, 0, 0]),
    1e-6,
  );
});

test("a prewarm takes the pose of the first update, even if it was seen before", async () => {
  const { world, view } = await open();
  const { mesh, geometry, pose } = character();
  const emitter = world.play(sweat(geometry, { emit: { rate: 200 }, life: 1, prewarm: 1 }));
  pose(0.2);
  view.emitFrom(emitter, mesh);
  expectOn(emitter.read(), posedTriangles(mesh));
  pose(0.9);
  world.update(FRAME);
  expectOn(emitter.read(), posedTriangles(mesh));
  pose(0.4);
  emitter.seek(0.5);
  expectOn(emitter.read(), posedTriangles(mesh));
});

test("it outlasts a shift and the emitter's end, until it is detached", async () => {
  const { world, view } = await open();
  const { root, mesh, geometry, pose } = character();
  const emitter = world.play(sweat(geometry));
  const replaced = view.emitFrom(emitter, new THREE.Mesh(geometry));
  const detach = view.emitFrom(emitter, mesh);
  replaced();
  const step = () => (world.update(FRAME), emitter.read());
  // The programs' needs are reviewed every 64 steps.
  for (let frame = 0; frame < 140; frame++) step();
  world.shift({ x: -6 });
  root.position.x -= 6;
  expectOn(step(), posedTriangles(mesh));
  emitter.kill();
  pose(0.5);
  emitter.burst(100);
  expectOn(emitter.read(), posedTriangles(mesh));
  step();
  expect(emitter.finished).toBe(true);
  emitter.start();
  pose(1);
  expectOn(step(), posedTriangles(mesh));

  const atRest = posedTriangles(new THREE.Mesh(geometry).translateX(-6));
  detach();
  expectOn(step(), atRest);
  view.emitFrom(emitter, mesh);
  view.dispose();
  expectOn(step(), atRest);
});

test("a pose that is not finite leaves births on the last one", async () => {
  const { world, view } = await open();
  const { mesh, geometry, pose } = character();
  const emitter = world.play(sweat(geometry));
  pose(0.5);
  view.emitFrom(emitter, mesh);
  const triangles = posedTriangles(mesh);
  pose(NaN);
  world.update(FRAME);
  expectOn(emitter.read(), triangles);
});

test("an edited geometry is read again by the next call", async () => {
  const { world, view } = await open();
  const { mesh, geometry } = character();
  const emitter = world.play(sweat(geometry));
  view.emitFrom(emitter, mesh);
  geometry.scale(2, 1, 1).setDrawRange(6, 30);
  view.emitFrom(emitter, mesh);
  world.update(FRAME);
  expectOn(emitter.read(), posedTriangles(mesh));
});

test("threads give the same bytes", async () => {
  const prints = [];
  for (const threads of [1, 2]) {
    const { world, view } = await open({ threads });
    const { mesh, geometry, pose } = character();
    const emitter = world.play(sweat(geometry, { emit: { rate: 3e6 }, life: 1, speed: 1 }));
    view.emitFrom(emitter, mesh);
    for (const t of [0, 0.5, 1]) {
      pose(t);
      world.update(FRAME);
    }
    expect(world.stats.threads).toBe(threads);
    prints.push(fingerprint(emitter.read()));
  }
  expect(prints[1]).toBe(prints[0]);
});

test("emitters share a mesh's tables, which are freed when the last ends or detaches", async () => {
  const { world, view } = await open();
  const effect = world.load(sweat(new THREE.PlaneGeometry()));
  const large = () => character({ sides: 40, rings: 40 }).mesh;
  const sizes = Array.from({ length: 12 }, (_, round) => {
    const emitter = world.play(effect);
    const detach = view.emitFrom(emitter, large());
    world.update(FRAME);
    if (round % 2) detach();
    else emitter.kill();
    return world.stats.memoryBytes;
  });
  // A mesh's tables take 160 kB.
  expect(sizes.at(-1) - sizes[1]).toBeLessThan(160_000);
  const mesh = large();
  for (let count = 0; count < 20; count++) view.emitFrom(world.play(effect), mesh);
  expect(world.stats.memoryBytes - sizes.at(-1)).toBeLessThan(160_000);
});

test("bad arguments are refused by name", async () => {
  const { world, view } = await open();
  const { root, mesh, geometry } = character();
  const emitter = world.play(sweat(geometry));
  expect(() => view.emitFrom(world.play({}), mesh)).toThrow(/no mesh shape.*shapeOf/);
  expect(() => view.emitFrom(mesh, emitter)).toThrow(/expected an emitter/);
  expect(() => view.emitFrom(emitter, root)).toThrow(/expected a Mesh/);
  expect(() => view.emitFrom(emitter, new THREE.InstancedMesh(geometry, undefined, 2))).toThrow(
    /no single pose/,
  );
  expect(() => view.emitFrom(emitter, new THREE.Mesh())).toThrow(/no "position"/);
  expect(() => view.emitFrom(emitter, new THREE.SkinnedMesh(geometry))).toThrow(/no skeleton/);
  mesh.skeleton.bones.pop();
  expect(() => view.emitFrom(emitter, mesh)).toThrow(/names bone 2, and the skeleton has 2/);
  geometry.deleteAttribute("skinWeight");
  expect(() => view.emitFrom(emitter, mesh)).toThrow(/"skinWeight" has no vertices/);
  geometry.setIndex([0, 1, 5000]);
  expect(() => view.emitFrom(emitter, mesh)).toThrow(/names vertex 5000/);
});
