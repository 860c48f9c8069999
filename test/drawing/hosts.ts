// The three renderers on canvases of 64 pixels, with a unit to the pixel and the origin in the middle.
import * as PIXI from "pixi.js";
import createREGL from "regl";
import { createWorld } from "sparkdrift";
import { ParticleView as PixiView } from "sparkdrift/pixi";
import { createRenderer } from "sparkdrift/regl";
import { ParticleView as ThreeView } from "sparkdrift/three";
import * as THREE from "three";
import { expect, onTestFinished, vi } from "vitest";
import { meshOf } from "../../src/world/draw/meshes.js";
import { closers } from "../closers.js";
import { batch, cells, IDENTITY, ORTHOGRAPHIC, Screenshot } from "../regl/scene.js";

export const SIDE = 64;

/** One white square of 8 pixels that stays, but for what is given. */
export function dot(layer = {}) {
  return {
    emit: { bursts: [{ count: 1 }] },
    life: "forever",
    size: 8,
    sprite: { texture: "square" },
    ...layer,
  };
}

export async function worldOf(...effects) {
  const world = await createWorld({ seed: 7 });
  onTestFinished(() => world.dispose());
  for (const effect of effects) world.play(effect);
  world.update(0.01);
  return world;
}

/** The messages given to a method of the console, which is silenced for the test. */
export function logged(method: "warn" | "error") {
  const spy = vi.spyOn(console, method).mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return () =>
    spy.mock.calls.map(([message]) => String(message)).filter((text) => text.startsWith("Sparkdrift"));
}

export function differing(a: Screenshot, b: Screenshot, tolerance: number) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > tolerance))
      count++;
  }
  return count;
}

function screenshotOf(gl) {
  expect(gl.getError()).toBe(0);
  return new Screenshot(gl);
}

/** For a WebGPU canvas, in the task that drew it. */
export function screenshotOfCanvas(canvas) {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.setTransform(1, 0, 0, -1, 0, height);
  context.drawImage(canvas, 0, 0);
  return new Screenshot({
    width,
    height,
    data: new Uint8Array(context.getImageData(0, 0, width, height).data),
  });
}

/** Fails the test if the device refuses any call until its end. */
export function expectValidCalls(device: GPUDevice) {
  device.pushErrorScope("validation");
  onTestFinished(async () => expect((await device.popErrorScope())?.message).toBeUndefined());
}

const newCanvas = () => Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });

// A context is slow to open, so the tests of a file share one of each kind.
let shared = {};
closers.push(async () => {
  shared.regl?.destroy();
  shared.three?.forceContextLoss();
  for (const [name, renderer] of Object.entries(shared))
    if (name.startsWith("nodes")) await (await renderer).dispose();
  for (const backEnd of ["webgl", "webgpu"]) (await shared[`pixi ${backEnd}`])?.destroy();
  shared = {};
});

export function openRegl(world, background = [0, 0, 0]) {
  const regl = (shared.regl ??= createREGL({
    canvas: newCanvas(),
    extensions: ["ANGLE_instanced_arrays"],
    attributes: { antialias: false },
  }));
  const view = createRenderer(regl, world);
  onTestFinished(() => view.dispose());
  function draw(camera = { view: IDENTITY, projection: ORTHOGRAPHIC }) {
    regl.clear({ color: [...background, 1], depth: 1 });
    view.draw(camera);
    return screenshotOf(regl._gl);
  }
  return { regl, gl: regl._gl, view, draw };
}

/** With `settings`, the renderer is the test's own. */
export function openThree(world, background = [0, 0, 0], settings = undefined) {
  const create = () => new THREE.WebGLRenderer({ canvas: newCanvas(), ...settings });
  const renderer = settings ? create() : (shared.three ??= create());
  Object.assign(renderer, {
    toneMapping: THREE.NoToneMapping,
    outputColorSpace: THREE.SRGBColorSpace,
    clippingPlanes: [],
  });
  const scene = new THREE.Scene();
  scene.background = new THREE.Color().setRGB(...background, THREE.SRGBColorSpace);
  const camera = new THREE.OrthographicCamera(-32, 32, 32, -32, 0, 200);
  camera.position.z = 100;
  const view = new ThreeView(world);
  scene.add(view);
  onTestFinished(() => {
    view.dispose();
    if (settings) renderer.forceContextLoss();
  });
  const gl = renderer.getContext();
  const read = () => screenshotOf(gl);
  const draw = (from = camera) => (renderer.render(scene, from), read());
  return { renderer, gl, scene, camera, view, draw, read, dispose: () => view.removeFromParent().dispose() };
}

// Pixi 8.9 asks WebGL, once, how many textures its sprites may use, and a WebGPU device has only 16.
if (PIXI.VERSION.startsWith("8.9.")) {
  const ask = vi.spyOn(PIXI.getTestContext(), "getParameter").mockReturnValue(16);
  PIXI.getMaxTexturesPerBatch();
  ask.mockRestore();
}

/**
 * three's `WebGPURenderer` blends in linear light. Unless it is `managed`, it has no colour management, and so blends
 * sRGB as the others do.
 */
async function openThreeNodes(
  backEnd: "webgl" | "webgpu",
  world,
  background = [0, 0, 0],
  settings = undefined,
  managed = false,
) {
  const { WebGPURenderer } = await import("three/webgpu");
  const { ParticleView } = await import("sparkdrift/three/webgpu");
  const create = () =>
    new WebGPURenderer({ canvas: newCanvas(), forceWebGL: backEnd === "webgl", ...settings }).init();
  const renderer = await (shared[`nodes ${backEnd} ${managed} ${JSON.stringify(settings)}`] ??= create());
  const { gl, device, isWebGPUBackend = false } = renderer.backend;
  expect([isWebGPUBackend, Boolean(gl)]).toEqual([backEnd === "webgpu", backEnd === "webgl"]);
  renderer.toneMapping = THREE.NoToneMapping;
  renderer.outputColorSpace = managed ? THREE.SRGBColorSpace : THREE.LinearSRGBColorSpace;
  const scene = new THREE.Scene();
  scene.background = new THREE.Color().setRGB(...background, renderer.outputColorSpace);
  const camera = new THREE.OrthographicCamera(-32, 32, 32, -32, 0, 200);
  camera.position.z = 100;
  const view = new ParticleView(world);
  scene.add(view);
  onTestFinished(() => view.dispose());
  if (device) expectValidCalls(device);
  const read = () => (gl ? screenshotOf(gl) : screenshotOfCanvas(renderer.domElement));
  function draw(from = camera) {
    THREE.ColorManagement.enabled = managed;
    try {
      renderer.render(scene, from);
    } finally {
      THREE.ColorManagement.enabled = true;
    }
    return read();
  }
  return {
    renderer,
    gl,
    device,
    scene,
    camera,
    view,
    draw,
    read,
    dispose: () => view.removeFromParent().dispose(),
  };
}

/** sparkdrift/three/webgpu needs a newer three than the oldest. */
export const NODE_BACK_ENDS = (
  [
    ["three's WebGPURenderer", openThreeNodes.bind(null, "webgpu")],
    ["three's WebGPURenderer on WebGL", openThreeNodes.bind(null, "webgl")],
  ] as const
).slice(THREE.REVISION === "170" ? 2 : 0);

async function openPixiOn(backEnd: "webgl" | "webgpu", world, background = [0, 0, 0], settings = undefined) {
  async function create() {
    const made = backEnd === "webgl" ? new PIXI.WebGLRenderer() : new PIXI.WebGPURenderer();
    await made.init({ width: SIDE, height: SIDE, antialias: false, ...settings });
    // Pixi keeps one shader for the sprites of all its renderers, so they must agree on its number of textures.
    if (made.limits) made.limits.maxBatchableTextures = 16;
    return made;
  }
  const renderer = await (settings ? create() : (shared[`pixi ${backEnd}`] ??= create()));
  const { gl, gpu, canvas } = renderer;
  expect([renderer.name, Boolean(gl), Boolean(gpu)]).toEqual([
    backEnd,
    backEnd === "webgl",
    backEnd === "webgpu",
  ]);
  renderer.background.color = background;
  const stage = new PIXI.Container();
  const view = stage.addChild(new PixiView(world));
  view.position.set(SIDE / 2);
  onTestFinished(() => {
    stage.destroy({ children: true });
    if (settings) renderer.destroy();
  });
  if (gpu) expectValidCalls(gpu.device);
  const draw = () => (renderer.render(stage), gl ? screenshotOf(gl) : screenshotOfCanvas(canvas));
  return { renderer, gl, device: gpu?.device, stage, view, draw, dispose: () => view.dispose() };
}

export const openPixi = openPixiOn.bind(null, "webgl");
export const openPixiGpu = openPixiOn.bind(null, "webgpu");

export const PIXI_BACK_ENDS = [
  ["WebGL", openPixi],
  ["WebGPU", openPixiGpu],
] as const;

/** The run on the oldest three and Pixi has nothing new to learn of regl. */
export const RENDERERS = (
  [
    ["regl", openRegl],
    ["three", openThree],
    ["Pixi", openPixi],
  ] as const
).slice(THREE.REVISION === "170" ? 1 : 0);

/**
 * For tests of pixels alone. Each opener takes a world, a background and settings, asserts which back end it got, and
 * gives `view` and `draw`, with `gl` or else `device`.
 */
export const BACK_ENDS = [
  ...RENDERERS,
  // Its pipelines are our own, so on the oldest Pixi the tests of test/pixi are enough.
  ...(PIXI.VERSION.startsWith("8.9.") ? [] : [["Pixi on WebGPU", openPixiGpu] as const]),
  ...NODE_BACK_ENDS,
] as const;

/** A renderer of hand-made batches. It has the texture `quarters`: red, green; blue, white. */
export async function openBatches(open: (typeof BACK_ENDS)[number][1], settings = undefined) {
  let batches = [];
  const host = await open({ batches: () => batches }, undefined, settings);
  await host.view.textures.set("quarters", cells(["#f00", "#0f0", "#00f", "#fff"], 2, 16));
  return { ...host, draw: (...list) => ((batches = list), host.draw()) };
}

/** For each form but the ribbon, the attributes and the style with which it faces +z with its top toward +y. */
export const FACING_FORMS = {
  billboard: [{}, {}],
  point: [{}, { mode: "point" }],
  upright: [{ uy: 1 }, { axis: "up" }],
  stretched: [{ uy: 1 }, { mode: "stretched", axis: "velocity", stretch: 0 }],
  flat: [{ uz: 1 }, { mode: "flat", axis: "normal" }],
  heading: [{ uy: 1 }, { mode: "flat", axis: "heading", level: "z" }],
  mesh: [{ uz: 1 }, { mode: "mesh", axis: "turn", mesh: meshOf("cube"), blend: "opaque" }],
};

export function facing(form: keyof typeof FACING_FORMS, values = {}, style = {}) {
  const [axis, formStyle] = FACING_FORMS[form];
  return batch({ ...axis, ...values }, { ...formStyle, ...style });
}

/** How many draw calls some work makes, with a WebGL context or else with WebGPU. */
export function drawCallsOf(gl, work) {
  const owners = gl ? [gl, gl.getExtension("ANGLE_instanced_arrays")].filter(Boolean) : [];
  const spies = owners.flatMap((owner) =>
    Object.keys(Object.getPrototypeOf(owner))
      .filter((name) => /^draw(Arrays|Elements)/.test(name))
      .map((name) => vi.spyOn(owner, name)),
  );
  if (!gl)
    spies.push(...["draw", "drawIndexed"].map((name) => vi.spyOn(GPURenderPassEncoder.prototype, name)));
  work();
  const count = spies.reduce((sum, spy) => sum + spy.mock.calls.length, 0);
  for (const spy of spies) spy.mockRestore();
  return count;
}
