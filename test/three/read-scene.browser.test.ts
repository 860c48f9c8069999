import { distortion } from "sparkdrift/filters";
import { ParticleView } from "sparkdrift/three";
import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { differing, dot, logged, openThree, worldOf } from "../drawing/hosts.js";
import { expectPixel } from "../regl/scene.js";
import { addCanvas, open, wall as stageWall } from "../regl/staging.js";

const soft = (x, z) => dot({ shape: { position: { x, z } }, render: { softness: 4 } });
const lens = (x, z, render = {}) =>
  dot({ shape: { position: { x, z } }, size: 24, render: { distortion: 0.2, ...render } });

/** A unit to the pixel at z = 0. */
const perspective = () => new THREE.PerspectiveCamera(90, 1, 1, 200).translateZ(32);

function wall(color, width = 64, height = 64) {
  return new THREE.Mesh(new THREE.PlaneGeometry(width, height), new THREE.MeshBasicMaterial({ color }));
}

async function openReading(effects, settings = undefined) {
  const world = await worldOf(...effects);
  const host = openThree(world, undefined, settings);
  const view = new ParticleView(world, { readScene: true });
  host.scene.remove(host.view).add(view, wall("#000"));
  onTestFinished(() => view.dispose());
  return { ...host, view, world };
}

function composed({ renderer, scene, read }, options) {
  const composer = new EffectComposer(renderer, options && new THREE.WebGLRenderTarget(64, 64, options));
  const pass = new RenderPass(scene, null);
  composer.addPass(pass);
  composer.addPass(new OutputPass());
  onTestFinished(() => composer.dispose());
  return (camera) => ((pass.camera = camera), composer.render(), read());
}

const TARGETS = [
  undefined,
  { type: THREE.HalfFloatType, samples: 4 },
  { samples: 4, stencilBuffer: true, colorSpace: THREE.SRGBColorSpace },
  { type: THREE.HalfFloatType, depthTexture: new THREE.DepthTexture(64, 64, THREE.FloatType) },
];

const SETTINGS = [{}, { antialias: true, stencil: true }, { logarithmicDepthBuffer: true, antialias: true }];
// With a reversed depth buffer, r170 does not draw its own meshes.
if (THREE.REVISION !== "170") SETTINGS.push({ reversedDepthBuffer: true, antialias: true });

test.each(SETTINGS)(
  "softness and distortion, on the canvas and through a composer, with %o",
  async (settings) => {
    const warnings = logged("warn");
    const hidden = dot({ ...lens(0, -1), shape: { position: { y: -20, z: -1 } } });
    const shown = dot({ ...lens(0, 1), shape: { position: { y: 20, z: 1 } } });
    const host = await openReading([soft(-16, 2), soft(16, 8), shown, hidden], settings);
    // Green from x = -4 to 4. A lens shifts its edges outward by nearly 0.2 × 24 pixels.
    host.scene.add(wall("#0f0", 8).translateZ(0.01));
    for (const camera of [perspective(), host.camera]) {
      for (const [index, draw] of [
        host.draw,
        ...TARGETS.map((options) => composed(host, options)),
      ].entries()) {
        const image = draw(camera);
        // Halfway through its softness. A composer blends in linear light, where a half is 188 in sRGB.
        const half = index === 0 ? 128 : 188;
        expectPixel(image.at(-16, 0), [half, half, half]);
        expectPixel(image.at(18, 0), [255, 255, 255]);
        for (const x of [-7, 6]) {
          expectPixel(image.at(x, 20), [0, 255, 0]);
          expectPixel(image.at(x, -20), [0, 0, 0]);
        }
      }
    }
    expect(warnings()).toEqual([]);
  },
);

test("distortion has the pixels of a stage's filter", async () => {
  const effects = [lens(-6, 9), lens(8, 2, { softness: 4 })].map((one) => ({
    ...one,
    sprite: { texture: "soft" },
  }));
  const { scene, draw, view } = await openReading(effects);
  const options = { filters: [distortion()], background: "#000" };
  const { stage, capture } = await open(options, addCanvas("width: 64px; height: 64px"));
  stage.add(stageWall({ x: [-32, 32], y: [-32, 32], color: [0, 0, 0, 1] }));
  for (const x of [-10, -2, 6, 12]) {
    scene.add(wall("#0f0", 4).translateX(x).translateZ(0.01));
    stage.add(stageWall({ x: [x - 2, x + 2], y: [-32, 32], z: 0.01 }));
  }
  for (const effect of effects) stage.play(effect);
  const image = draw();
  expect(differing(image, capture(), 3)).toBe(0);
  view.visible = false;
  expect(differing(image, draw(), 30)).toBeGreaterThan(60);
});

test("each viewport has the picture that it has alone, after a resize too", async () => {
  const host = await openReading([soft(-16, 2), lens(28, 1, { distortion: 0.4 })], { antialias: true });
  const { renderer, scene, camera, draw, read } = host;
  scene.add(wall("#0f0", 4).translateX(24).translateZ(0.01));
  const alone = draw();
  expectPixel(alone.at(-16, 0), [128, 128, 128]);
  renderer.setSize(128, 128, false);
  renderer.setScissorTest(true);
  const corners = [
    [64, 64],
    [0, 64],
    [0, 0],
  ];
  for (const [x, y] of corners) {
    renderer.setViewport(x, y, 64, 64);
    renderer.setScissor(x, y, 64, 64);
    renderer.render(scene, camera);
  }
  const all = read();
  for (const [x, y] of corners) {
    const data = alone.data.map((_, at) => all.data[((y + (at >> 8)) * 128 + x) * 4 + (at & 255)]);
    expect(differing(alone, { data }, 2)).toBe(0);
  }
  // The canvas's own, and none for its old size.
  expect(renderer.info.memory.textures).toBeLessThanOrEqual(4);
});

test("a render inside another leaves the outer one's depth and shifts as they were", async () => {
  const { renderer, scene, draw } = await openReading([soft(-16, 2), soft(-16, 30), lens(0, 1)]);
  scene.add(wall("#0f0", 8).translateZ(0.01));
  const alone = draw();
  const target = new THREE.WebGLRenderTarget(64, 64, { stencilBuffer: true });
  onTestFinished(() => target.dispose());
  const inner = perspective().translateX(9);
  const mirror = wall("#000").translateZ(1.5);
  Object.assign(mirror.material, { transparent: true, opacity: 0, depthWrite: false });
  mirror.onBeforeRender = () => {
    mirror.visible = false;
    renderer.setRenderTarget(target);
    renderer.render(scene, inner);
    renderer.setRenderTarget(null);
    mirror.visible = true;
  };
  scene.add(mirror);
  expect(differing(alone, draw(), 1)).toBe(0);
});

test("nothing is copied while no such layer is in view, and dispose frees the copies", async () => {
  const { renderer, gl, world, view, draw } = await openReading([dot(), soft(500, 2), lens(500, 1)], {});
  const blit = vi.spyOn(gl, "blitFramebuffer");
  draw();
  expect(blit).not.toHaveBeenCalled();
  const { textures } = renderer.info.memory;
  for (const effect of [soft(0, 2), soft(9, 3), lens(0, 1)]) world.play(effect);
  world.update(0.01);
  draw();
  blit.mockClear();
  draw();
  expect(blit).toHaveBeenCalledTimes(2);
  view.dispose();
  expect(renderer.info.memory.textures).toBe(textures);
  expect(() => new ParticleView(world, { readScene: 1 })).toThrow("readScene");
});
