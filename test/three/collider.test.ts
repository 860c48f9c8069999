import { createWorld } from "sparkdrift";
import { colliderOf, ParticleView } from "sparkdrift/three";
import * as THREE from "three";
import { expect, test } from "vitest";
import { advance, burstOf, expectNear, positions } from "../playing.js";
import { character, posedTriangles } from "./characters.js";

const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const box = () => new THREE.BoxGeometry(2, 1, 2);
const placement = (x, y, turn = 0) => new THREE.Matrix4().makeRotationZ(turn).setPosition(x, y, 0);

function expectTriangles({ shape }, triangles) {
  expectNear(
    shape.indices.map((vertex) => shape.positions.slice(3 * vertex, 3 * vertex + 3)),
    triangles.map(({ a, b, c }) => [a, b, c].map((corner) => corner.toArray())),
    1e-5,
  );
}

test("particles stop where three's rays hit a level of every kind of mesh", async () => {
  const mirrored = new THREE.Mesh(box().toNonIndexed(), material);
  mirrored.position.set(6, 1, 0);
  const instanced = new THREE.InstancedMesh(box(), material, 3);
  [placement(-3, 2, 0.3), placement(-1, 1), placement(0, 6)].forEach((each, id) =>
    instanced.setMatrixAt(id, each),
  );
  instanced.count = 2;
  const batched = new THREE.BatchedMesh(8, 500, 1500, material);
  const kinds = [box(), new THREE.SphereGeometry(1, 8, 6)].map((each) => batched.addGeometry(each));
  [placement(0, 7), placement(2, 2), placement(4, 1, -0.4), placement(2, 5), placement(6, 3)].forEach(
    (each, id) => batched.setMatrixAt(batched.addInstance(kinds[id % 2]), each),
  );
  batched.deleteInstance(0);
  batched.setVisibleAt(3, false);
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(40, 40).rotateX(-Math.PI / 2), material);
  const wing = new THREE.Group().add(mirrored);
  wing.scale.set(-1, 2, 1);
  const level = new THREE.Group().add(floor, wing, instanced, batched);
  level.rotation.x = 0.1;
  new THREE.Group().add(level).position.y = -1;

  const world = await createWorld({ seed: 1 });
  world.addBehavior({ ...colliderOf(level), response: "stick" });
  const shape = { type: "box", size: { x: 16, z: 2 }, position: { y: 10 } };
  const emitter = world.play(burstOf(300, { shape, velocity: { y: -20 } }));
  advance(world, 1);
  const stops = positions(emitter.read());
  const rays = stops.map(
    ([x, , z]) => new THREE.Raycaster(new THREE.Vector3(x, 10, z), new THREE.Vector3(0, -1, 0)),
  );
  const hits = rays.map((ray) => ray.intersectObject(level)[0]);
  expect(new Set(hits.map(({ object }) => object)).size).toBe(4);
  expectNear(
    stops,
    hits.map(({ point }) => point.toArray()),
    5e-3,
  );
});

test("a skinned and morphed mesh is as it is posed, in a view's space if one is given", async () => {
  const { root, mesh, pose } = character();
  pose(0.8);
  root.scale.z = -2;
  expectTriangles(colliderOf(mesh), posedTriangles(mesh));
  const view = new ParticleView(await createWorld());
  view.position.x = 4;
  view.rotation.y = 1;
  pose(0.3);
  expectTriangles(colliderOf(root, view), posedTriangles(mesh, view));
});

test("each instance has its own morph, and one with no size is left out", () => {
  const { mesh, geometry } = character({ isSkinned: false });
  const instanced = new THREE.InstancedMesh(geometry, material, 2);
  mesh.morphTargetInfluences = [0.5, 1];
  instanced.setMorphAt(1, mesh);
  mesh.updateMatrix();
  instanced.setMatrixAt(0, new THREE.Matrix4().makeScale(0, 0, 0));
  instanced.setMatrixAt(1, mesh.matrix);
  expectTriangles(colliderOf(instanced), posedTriangles(mesh));
});

test("interleaved and normalised positions, within the draw range", () => {
  const numbers = Int16Array.from({ length: 60 }, (_, at) => Math.sin(at * at) * 32767);
  const position = new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(numbers, 5), 3, 2, true);
  const mesh = new THREE.Mesh(new THREE.BufferGeometry().setAttribute("position", position));
  mesh.geometry.setDrawRange(3, 6);
  const collider = colliderOf(mesh);
  expectTriangles(collider, posedTriangles(mesh));
  expect(collider.shape.positions.length).toBe(18);
});

test("views, lines, points and coarser levels of detail are left out, and hidden meshes are not", async () => {
  const proxy = Object.assign(new THREE.Mesh(box()), { visible: false });
  const detail = new THREE.LOD().addLevel(new THREE.Mesh(box()), 50).addLevel(proxy, 0);
  const view = new ParticleView(await createWorld()).add(new THREE.Mesh(box()));
  const others = [new THREE.Line(box()), new THREE.Points(box()), new THREE.Sprite(), new THREE.Mesh()];
  expectTriangles(colliderOf(new THREE.Scene().add(view, detail, ...others)), posedTriangles(proxy));
});

test("in a layer's behaviours it stays in the world", async () => {
  const world = await createWorld();
  const behaviors = [{ ...colliderOf(new THREE.Mesh(box())), response: "stick" }];
  const emitter = world.play(burstOf(1, { velocity: { y: -9 }, behaviors }), { position: { x: 0.3, y: 4 } });
  advance(world, 1);
  expectNear(positions(emitter.read()), [0.3, 0.5, 0], 2e-3);
});

test("bad arguments are refused by name", () => {
  expect(() => colliderOf(box())).toThrow(/colliderOf: expected an Object3D/);
  expect(() => colliderOf(new THREE.Group())).toThrow(/no mesh with a triangle/);
  expect(() => colliderOf(new THREE.Mesh(box()), { bounce: 1 })).toThrow(/expected a view/);
});
