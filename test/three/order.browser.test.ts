import * as THREE from "three";
import { expect, test } from "vitest";
import { differing, dot, drawCallsOf, openThree, worldOf } from "../drawing/hosts.js";
import { expectPixel } from "../regl/scene.js";

function pane(z, settings = {}) {
  const material = new THREE.MeshBasicMaterial({
    color: "#00ff00",
    transparent: true,
    opacity: 0.5,
    ...settings,
  });
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(40, 20), material);
  mesh.position.z = z;
  return mesh;
}

const half = dot({ alpha: 0.5 });
const DOTS = [
  ["#ff0000", { x: -10, z: -20 }],
  ["#0000ff", { x: 10, z: 20 }],
  ["#ffffff", { x: -8, y: 2, z: 5 }],
  ["#ff00ff", { x: 8, y: 2, z: -5 }],
];

test.each([true, false])(
  "particles among panes with depthWrite %s have the pixels of sprites",
  async (depthWrite) => {
    const world = await worldOf();
    const { scene, view, camera, draw } = openThree(world);
    scene.add(pane(0, { depthWrite }), pane(10, { depthWrite, color: "#ffff00" }));
    const sprites = new THREE.Group();
    for (const [tint, position] of DOTS) {
      world.play(half, { tint, position });
      const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ color: tint, opacity: 0.5 }));
      sprite.position.copy({ y: 0, ...position });
      sprites.add(sprite);
      sprite.scale.setScalar(8);
    }
    world.update(0.01);
    for (const z of [100, -100]) {
      camera.position.z = z;
      camera.lookAt(0, 0, 0);
      scene.traverse(({ material }) => material?.isMeshBasicMaterial && (material.side = THREE.DoubleSide));
      const ours = draw();
      scene.remove(view).add(sprites);
      expect(differing(ours, draw(), 1)).toBe(0);
      scene.remove(sprites).add(view);
    }
  },
);

test("a pane splits only the draw calls that it overlaps", async () => {
  const world = await worldOf();
  const { gl, scene, draw } = openThree(world);
  const glass = pane(0);
  scene.add(glass);
  for (const z of [-5, 5]) world.play(half, { position: { x: z, z } });
  world.update(0.01);
  expect(drawCallsOf(gl, draw)).toBe(3);
  glass.position.y = 30;
  expect(drawCallsOf(gl, draw)).toBe(2);
});

test("an object's renderOrder, and its group's, override depth", async () => {
  const world = await worldOf();
  const { scene, view, draw } = openThree(world);
  const [far, near] = [
    ["#00f", -5],
    ["#f00", 5],
  ].map(([tint, z]) => view.play(half, { tint, position: { z } }));
  const group = new THREE.Group().add(far);
  scene.add(group, near, pane(0, { depthWrite: false }));
  world.update(0.01);
  expectPixel(draw().at(0, 0), [128, 64, 32]);
  far.renderOrder = 1;
  expectPixel(draw().at(0, 0), [64, 32, 128]);
  group.renderOrder = -1;
  near.renderOrder = -1;
  expectPixel(draw().at(0, 0), [64, 128, 32]);
});

test("a camera sees the objects on its layers, whatever the view's", async () => {
  const world = await worldOf(dot({ shape: { position: { x: -16 } } }));
  const { scene, view, camera, draw } = openThree(world);
  const object = view.play(dot(), { position: { x: 16 } });
  object.layers.set(2);
  scene.add(object);
  world.update(0.01);
  expect(draw().measure().x).toBe(-16);
  camera.layers.set(2);
  expect(draw().measure().x).toBe(16);
});

test("a render inside another, with another camera, leaves the outer one's particles as they were", async () => {
  const world = await worldOf();
  const { renderer, scene, camera, draw } = openThree(world);
  for (const [tint, position] of DOTS) world.play(half, { tint, position });
  world.play(half, { position: { x: 500 } });
  world.update(0.01);
  const mirror = pane(-50, { transparent: false });
  scene.add(mirror);
  const alone = draw();
  const target = new THREE.WebGLRenderTarget(8, 8);
  const other = camera.clone();
  other.position.x = 500;
  mirror.onBeforeRender = () => {
    mirror.visible = false;
    renderer.setRenderTarget(target);
    renderer.render(scene, other);
    renderer.setRenderTarget(null);
    mirror.visible = true;
  };
  expect([differing(draw(), alone, 0), differing(draw(), alone, 0)]).toEqual([0, 0]);
  target.dispose();
});

test("a clone of a scene draws the world, and its own copies of the objects", async () => {
  const world = await worldOf(dot({ color: "#f00" }));
  const { renderer, scene, camera, view, draw, read } = openThree(world);
  scene.add(view.play(dot({ color: "#0f0" }), { position: { x: 16 } }));
  world.update(0.01);
  draw();
  const copy = scene.clone();
  copy.children[1].position.x = -16;
  world.update(0.01);
  renderer.render(copy, camera);
  expect([0, 1].map((channel) => read().measure(channel).x)).toEqual([0, -16]);
  expect(draw().measure(1).x).toBe(16);
  expect(copy.getObjectsByProperty("isPointLight", true).length).toBe(4);
  copy.children[0].dispose();
});
