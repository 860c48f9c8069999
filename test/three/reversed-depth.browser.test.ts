import * as THREE from "three";
import { expect, test } from "vitest";
import { dot, openThree, worldOf } from "../drawing/hosts.js";
import { expectPixel } from "../regl/scene.js";

// The option was renamed after r176.
const REVERSED = { [Number(THREE.REVISION) > 176 ? "reversedDepthBuffer" : "reverseDepthBuffer"]: true };

/** Each has a unit to the pixel at z = 0. */
const CAMERAS = {
  perspective: () => new THREE.PerspectiveCamera(90, 1, 1, 200).translateZ(32),
  orthographic: () => new THREE.OrthographicCamera(-32, 32, 32, -32, 1, 200).translateZ(32),
};

const at = (position, render = {}) => dot({ shape: { position }, render });
const wall = (color) =>
  new THREE.Mesh(new THREE.PlaneGeometry(64, 64), new THREE.MeshBasicMaterial({ color }));

test("a wall hides what is behind it, and an opaque particle what is behind that, from a camera's first frame", async () => {
  const world = await worldOf(
    at({ x: -8, z: -1 }),
    at({ x: 8, z: 1 }),
    at({ y: 16, z: 1 }, { blend: "opaque" }),
    at({ y: -16, z: -1 }, { blend: "opaque" }),
  );
  const { renderer, scene, draw } = openThree(world, undefined, REVERSED);
  expect(renderer.state.buffers.depth.getReversed()).toBe(true);
  scene.add(Object.assign(wall("#0000ff"), { renderOrder: 1 }));
  for (const create of Object.values(CAMERAS)) {
    const image = draw(create());
    expectPixel(image.at(-8, 0), [0, 0, 255]);
    expectPixel(image.at(8, 0), [255, 255, 255]);
    expectPixel(image.at(0, 16), [255, 255, 255]);
    expectPixel(image.at(0, -16), [0, 0, 255]);
  }
});

test("halfway through its softness a particle is half as strong", async () => {
  const { renderer, scene, view, draw } = openThree(
    await worldOf(at({ z: 2 }, { softness: 4 })),
    undefined,
    REVERSED,
  );
  const target = new THREE.WebGLRenderTarget(64, 64, { depthTexture: new THREE.DepthTexture(64, 64) });
  const black = wall("#000000");
  scene.add(black);
  view.depth = target.depthTexture;
  for (const create of Object.values(CAMERAS)) {
    const camera = create();
    renderer.setRenderTarget(target);
    renderer.render(black, camera);
    renderer.setRenderTarget(null);
    expectPixel(draw(camera).at(0, 0), [128, 128, 128]);
  }
});
