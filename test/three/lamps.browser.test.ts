import { ParticleView } from "sparkdrift/three";
import * as THREE from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { differing, dot, openThree, worldOf } from "../drawing/hosts.js";
import { expectPixel } from "../regl/scene.js";
import { drawBoth, placed } from "./lit.js";

const COLOR = "#e0c090";
const FLOOR = dot({ size: 64, color: COLOR, render: { mode: "flat", axis: { z: 1 }, lit: true } });

const plane = () =>
  new THREE.Mesh(new THREE.PlaneGeometry(64, 64), new THREE.MeshLambertMaterial({ color: COLOR }));

function spot(penumbra) {
  const light = placed(new THREE.SpotLight("#ffe0c0", 900, 60, 0.6, penumbra), -9, 4, 20);
  light.target.position.set(3, -2, 0);
  light.target.updateMatrixWorld();
  return light;
}

test.each(
  Object.entries({
    "a point light": () => [placed(new THREE.PointLight("#ffc080", 300), 5, -3, 10)],
    "one with a distance and a decay": () => [placed(new THREE.PointLight("#ffffff", 30, 25, 1), 5, -3, 10)],
    "a spot light": () => [spot(0)],
    "one with a penumbra": () => [spot(0.7)],
    "several kinds, one of them behind": () => [
      spot(0.3),
      new THREE.AmbientLight("#0000ff", 1),
      placed(new THREE.PointLight("#00ff00", 100), 20, 20, 6),
      placed(new THREE.PointLight("#ffffff", 500), 0, 0, -6),
    ],
  }),
)("a lit layer has a Lambert material's pixels under %s", async (_, create) => {
  const host = openThree(await worldOf(FLOOR));
  host.scene.add(...create());
  expect(differing(...drawBoth(host, plane()), 2)).toBe(0);
});

test("and under a parent that moves, turns and stretches the view", async () => {
  const host = openThree(await worldOf({ ...FLOOR, size: 400, render: { ...FLOOR.render, axis: { y: 1 } } }));
  host.view.position.x = 7;
  host.view.rotation.x = Math.PI / 2;
  host.view.scale.set(0.25, 3, 0.5);
  host.scene.add(spot(0.5));
  expect(differing(...drawBoth(host, plane()), 2)).toBe(0);
});

test("of many lights it takes those that reach it, wherever they are in the scene's order", async () => {
  const host = openThree(await worldOf(FLOOR));
  // These are far brighter and nearer to the camera, and end short of the floor or point away from it.
  const others = Array.from({ length: 20 }, (_, index) => {
    if (index % 4) return placed(new THREE.PointLight("#ffffff", 1e4, 20), index, 0, 90);
    const light = placed(new THREE.SpotLight("#ffffff", 1e4), index, 0, 30);
    return light.add(placed(light.target, 0, 0, 1));
  });
  const near = placed(new THREE.PointLight("#ffc080", 300), 5, -3, 10);
  host.scene.add(...others, near);
  const image = host.draw();
  host.scene.remove(...others);
  expect(differing(image, drawBoth(host, plane())[1], 2)).toBe(0);
});

test("lights come and go, are hidden and change layers, and nothing is compiled", async () => {
  const { renderer, scene, draw } = openThree(await worldOf(FLOOR));
  scene.add(new THREE.AmbientLight("#ffffff", 0));
  expect(draw().measure().sum).toBe(0);
  const compiled = vi.spyOn(renderer.getContext(), "linkProgram");
  onTestFinished(() => compiled.mockRestore());
  const light = spot(0);
  for (const hide of [
    (on) => (on ? scene.remove(light) : scene.add(light)),
    (on) => (light.visible = !on),
    (on) => light.layers.set(on ? 1 : 0),
  ]) {
    hide(true);
    expect(draw().measure().sum).toBe(0);
    hide(false);
    expect(draw().measure().sum).toBeGreaterThan(50);
  }
  expect(compiled).not.toHaveBeenCalled();
});

test("a particle's light counts once in its own view, and once in another", async () => {
  const lamp = dot({
    shape: { position: { x: 0.5, y: 0.5, z: 10 } },
    light: { intensity: 0.8, radius: 40 },
    render: { mode: "none" },
  });
  const floor = { ...FLOOR, color: "#ffffff" };
  const own = openThree(await worldOf(floor, lamp));
  own.scene.add(new THREE.AmbientLight("#ffffff", 0));
  // At a quarter of the radius: 0.8 × 0.75² = 0.45, which is 179 in sRGB. three's window takes 1 from that.
  expectPixel(own.draw().at(0, 0), [179, 179, 179]);
  const other = openThree(await worldOf(floor));
  other.scene.add(new THREE.AmbientLight("#ffffff", 0), new ParticleView(await worldOf(lamp)));
  // A view places its lights as three reaches it, so one that comes earlier has them in the next frame.
  other.draw();
  expectPixel(other.draw().at(0, 0), [178, 178, 178]);
});
