import * as THREE from "three";
import { expect, test } from "vitest";
import { differing, dot, openThree, worldOf } from "../drawing/hosts.js";
import { cells } from "../regl/scene.js";

const knot = () => new THREE.TorusKnotGeometry(1, 0.4, 32, 6).rotateY(0.5);
const debris = (mesh, layer = {}, render = {}) =>
  dot({ size: 14, render: { mode: "mesh", mesh, axis: { z: 1 }, ...render }, ...layer });

/** The particle's picture, and then that of a `THREE.Mesh` in its place. */
function expectAsMesh({ scene, view, draw }, geometry, material) {
  const particle = draw();
  view.visible = false;
  const mesh = new THREE.Mesh(geometry, material);
  mesh.scale.setScalar(14);
  scene.add(mesh);
  expect(particle.measure().sum).toBeGreaterThan(200);
  expect(differing(particle, draw(), 6)).toBeLessThan(20);
}

test("a geometry is lit by its normals as a THREE.Mesh of it is", async () => {
  const geometry = knot();
  const host = openThree(await worldOf(debris(geometry, { sprite: {} })));
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(1, 2, 2);
  host.scene.add(sun, new THREE.AmbientLight(0xffffff, 0.4));
  expectAsMesh(host, geometry, new THREE.MeshLambertMaterial());
});

test("its uvs and its draw range place a texture as on a THREE.Mesh", async () => {
  const geometry = new THREE.CircleGeometry(2, 8).rotateZ(0.4);
  geometry.setDrawRange(3, 18);
  const sprite = { texture: "quarters", filter: "nearest" };
  const host = openThree(await worldOf(debris(geometry, { sprite }, { lit: false })));
  const map = new THREE.CanvasTexture(cells(["#f00", "#0f0", "#00f", "#fff"], 2, 16));
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, magFilter: THREE.NearestFilter });
  await host.view.textures.set("quarters", map);
  expectAsMesh(host, geometry, new THREE.MeshBasicMaterial({ map }));
});

test("equal geometries share a batch, and an edited one plays as it is now", async () => {
  const effect = debris(knot());
  const world = await worldOf(effect, effect, debris(knot()));
  expect(world.batches().map(({ count }) => count)).toEqual([3]);
  effect.render.mesh.scale(2, 1, 1);
  world.play(effect);
  world.update(0.01);
  expect(
    world
      .batches()
      .map(({ count }) => count)
      .sort(),
  ).toEqual([1, 3]);
});

test("an object that is no geometry, or an empty one, is refused at its path", async () => {
  const world = await worldOf();
  expect(() => world.play(debris(new THREE.Mesh(knot())))).toThrow(/^render.mesh: .*mesh.geometry/);
  expect(() => world.play(debris(new THREE.BufferGeometry()))).toThrow(/^render.mesh: .*no "position"/);
});
