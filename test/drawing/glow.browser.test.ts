// The glow blend: Σ s·a + d · Π(1 − brightest channel of s·a).
import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { describe, expect, test } from "vitest";
import { expectPixel } from "../regl/scene.js";
import { dot, drawCallsOf, openPixi, openThree, BACK_ENDS, worldOf } from "./hosts.js";

const [BLACK, WHITE, SKY] = [
  [0, 0, 0],
  [1, 1, 1],
  [0.4, 0.6, 1],
];
const [ORANGE, TEAL] = [
  [1, 0.4, 0],
  [0, 0.4, 0.6],
];

const times = (color, factor) => color.map((part) => part * factor);
const bytes = (color) => color.map((part) => 255 * Math.min(part, 1));

function law(behind, ...lights) {
  const left = lights.reduce((share, light) => share * (1 - Math.min(Math.max(...light), 1)), 1);
  return behind.map((part, channel) => lights.reduce((sum, light) => sum + light[channel], part * left));
}

function glow(color, alpha, count = 1, render = {}) {
  return dot({ emit: { bursts: [{ count }] }, color, alpha, render: { blend: "glow", ...render } });
}

describe.each(BACK_ENDS)("%s", (_, open) => {
  test.each([[BLACK], [WHITE], [SKY]])("a pile of glows dims %j, and adds up as light", async (behind) => {
    const { draw } = await open(await worldOf(glow("#ff6600", 0.4, 4)), behind);
    expectPixel(draw().at(0, 0), bytes(law(behind, ...Array(4).fill(times(ORANGE, 0.4)))));
  });

  test.each([1, -1])("two effects' glows give the same in either order (%i)", async (order) => {
    const effects = [glow("#ff6600", 0.6), glow("#006699", 0.8)];
    const { draw } = await open(await worldOf(...(order > 0 ? effects : effects.toReversed())), WHITE);
    expectPixel(draw().at(0, 0), bytes(law(WHITE, times(ORANGE, 0.6), times(TEAL, 0.8))));
  });

  test("a glow covers an alpha layer behind it, and is covered by one in front", async () => {
    const front = dot({ color: "#000000", alpha: 0.5 });
    const { draw } = await open(await worldOf({ layers: [dot(), glow("#ff6600", 1), front] }));
    expectPixel(draw().at(0, 0), bytes(times(ORANGE, 0.5)));
  });

  test("a trail glows as its layer does", async () => {
    const trail = { width: 1, alpha: 1, texture: "square", duration: 1 };
    const world = await worldOf({ ...glow("#ff6600", 0.6), velocity: { x: 40 }, trail });
    for (let step = 0; step < 5; step++) world.update(0.1);
    expectPixel((await open(world, SKY)).draw().at(8, 0), bytes(law(SKY, times(ORANGE, 0.6))));
  });

  test("overlapping emitters of two glowing effects take two draw calls for each effect", async () => {
    const effects = [glow("#ff6600", 0.1), glow("#006699", 0.1)];
    const { gl, draw } = await open(await worldOf(...effects, ...effects, ...effects));
    expect(drawCallsOf(gl, draw)).toBe(4);
  });
});

test("on a transparent canvas, alpha is the sum of the brightnesses, which no channel passes", async () => {
  const world = await worldOf(glow("#ff5500", 0.2, 3));
  const three = openThree(world, BLACK, { alpha: true });
  three.scene.background = null;
  const pixi = await openPixi(world, [0, 0, 0, 0], { backgroundAlpha: 0 });
  for (const { draw } of [three, pixi]) expectPixel(draw().at(0, 0), bytes([0.6, 0.2, 0, 0.6]));
});

test("in fog a glow fades, and its cover with it", async () => {
  const { scene, draw } = openThree(await worldOf(glow("#ff6600", 1)), WHITE);
  scene.fog = new THREE.Fog(0x00ff00, 0, 200);
  expectPixel(draw().at(0, 0), bytes(law(WHITE, times(ORANGE, 0.5))));
});

test("a tone mapped glow covers by its mapped brightness", async () => {
  const { renderer, draw } = openThree(await worldOf(glow("#ff0000", 1)), WHITE);
  renderer.toneMapping = THREE.ReinhardToneMapping;
  const { r } = new THREE.Color(0.5, 0, 0).convertLinearToSRGB();
  expectPixel(draw().at(0, 0), bytes(law(WHITE, [r, 0, 0])));
});

test("through an EffectComposer, the law holds in linear light", async () => {
  const { renderer, scene, camera, read } = openThree(await worldOf(glow("#ff0000", 0.5, 2)), WHITE);
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new OutputPass());
  composer.render();
  const { g } = new THREE.Color(0, 0.25, 0).convertLinearToSRGB();
  expectPixel(read().at(0, 0), bytes([1, g, g]));
  composer.dispose();
});

test("a glow covers a transparent object of three's that hides a farther glow", async () => {
  const world = await worldOf(glow("#006699", 1));
  world.play(glow("#ff6600", 1), { position: { z: 20 } });
  world.update(0.01);
  const { scene, draw } = openThree(world);
  const pane = new THREE.Mesh(
    new THREE.PlaneGeometry(30, 30),
    new THREE.MeshBasicMaterial({ transparent: true }),
  );
  scene.add(pane.translateZ(10));
  expectPixel(draw().at(0, 0), bytes(ORANGE));
});
