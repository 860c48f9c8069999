import { AlphaFilter, Container, Graphics, VERSION } from "pixi.js";
import { ParticleView } from "sparkdrift/pixi";
import { expect, onTestFinished, test, vi } from "vitest";
import { webGpu } from "../../src/pixi/webgpu-loader.js";
import { differing, dot, logged, openPixi, openPixiGpu, PIXI_BACK_ENDS, worldOf } from "../drawing/hosts.js";
import { batch, expectPixel } from "../regl/scene.js";

const MAKERS = ["Buffer", "Texture", "BindGroup", "ShaderModule", "RenderPipeline"];

/** Gives the calls since then that were ours, each with its result. */
function watch(device, kinds = MAKERS) {
  const spies = kinds.map((kind) => vi.spyOn(device, `create${kind}`));
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  return () =>
    spies.flatMap(({ mock }) => mock.results.filter((_, at) => mock.calls[at][0].label === "sparkdrift"));
}

const cubes = (layer = {}) =>
  dot({
    emit: { bursts: [{ count: 8 }] },
    shape: { type: "sphere", radius: 14 },
    rotation: [0, 90],
    size: 14,
    color: { start: ["#f00", "#0ff"] },
    render: { mode: "mesh" },
    ...layer,
  });

test("a steady frame copies the kernel's own columns, and makes nothing", async () => {
  const world = await worldOf(
    dot({ emit: { bursts: [{ count: 5 }] }, speed: 10, sprite: { texture: "star" } }),
  );
  const { device, draw } = await openPixiGpu(world);
  draw();
  const made = watch(device);
  const write = vi.spyOn(device.queue, "writeBuffer");
  onTestFinished(() => write.mockRestore());
  world.update(0.1);
  draw();
  const columns = Object.values(world.batches()[0].attributes);
  const streams = write.mock.calls.filter(([buffer]) => buffer.usage & GPUBufferUsage.STORAGE);
  expect(streams.map(([, , view, , length]) => [columns.includes(view), length])).toEqual(
    Array(3).fill([true, 5]),
  );
  expect(made()).toEqual([]);
});

test("every input may be a column, and then a number again, with one pipeline", async () => {
  const numbers = { x: 10, y: -10, size: 4, age: 0.5, life: 1, frame: 0, uy: 1, g: 0.4, b: 0 };
  const shown = batch(numbers, { axis: "up", texture: "star", sizeCurve: Float32Array.of(1, 7) });
  const { device, draw } = await openPixiGpu({ batches: () => [shown] });
  const plain = draw();
  const [red, green] = [plain.measure(0), plain.measure(1)];
  expect([red.x, red.y, 10 * (green.sum / red.sum)].map(Math.round)).toEqual([10, -10, 4]);
  const made = watch(device, ["RenderPipeline"]);
  const { attributes } = shown;
  shown.attributes = Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => [name, Float32Array.of(value)]),
  );
  expect(differing(draw(), plain, 0)).toBe(0);
  shown.attributes = attributes;
  expect(differing(draw(), plain, 0)).toBe(0);
  expect(made()).toEqual([]);
});

test("with antialiasing, a mask and a mirror, opaque meshes hide each other as on WebGL", async () => {
  const world = await worldOf(cubes(), dot({ size: 30, alpha: 0.5, color: "#00f" }));
  const images = [];
  for (const [, open] of PIXI_BACK_ENDS) {
    const { stage, view, draw } = await open(world, [1, 1, 1], { antialias: true });
    view.mask = stage.addChild(new Graphics().rect(0, 0, 40, 64).fill());
    view.scale.x = -1;
    images.push(draw());
  }
  // The pattern of samples is upside down in one of them, so the edges differ, but not their sum.
  const [ours, theirs] = images.map((image) => 64 * 64 - image.measure(1).sum);
  expect(ours).toBeGreaterThan(400);
  expect(Math.abs(ours - theirs)).toBeLessThan(5);
  expect(differing(images[0], images[1], 2)).toBeLessThan(200);
  expect(differing(images[0], images[1], 100)).toBeLessThan(5);
  expectPixel(images[1].at(9, 0), [255, 255, 255]);
});

test.each(PIXI_BACK_ENDS)("on %s, one view's depth hides nothing of the next", async (_, open) => {
  const at = (z, color, size, blend) =>
    worldOf(dot({ shape: { position: { z } }, color, size, render: { blend } }));
  const { stage, draw } = await open(await at(50, "#f00", 24, "opaque"));
  for (const world of [await at(0, "#0f0", 16, "opaque"), await at(-50, "#00f", 8, "alpha")]) {
    stage.addChild(new ParticleView(world)).position.set(32);
  }
  const image = draw();
  expect([10, 6, 0].map((x) => image.at(x, 0).slice(0, 3))).toEqual([
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ]);
});

test("a prepared effect compiles and uploads nothing, mirrored, masked or filtered", async () => {
  const world = await worldOf();
  const { renderer, device, stage, view, draw } = await openPixiGpu(world, undefined, {});
  const effect = { layers: [dot({ sprite: { texture: "star" }, render: { blend: "glow" } }), cubes()] };
  await view.prepare(effect, renderer);
  const made = watch(device, ["Texture", "ShaderModule", "RenderPipeline"]);
  world.play(effect);
  world.update(0.01);
  for (const change of [
    () => {},
    () => (view.scale.x = -1),
    () => (view.mask = stage.addChild(new Graphics().rect(0, 0, 64, 64).fill())),
    () => (view.filters = new AlphaFilter()),
  ]) {
    change();
    expect(draw().measure().sum).toBeGreaterThan(100);
  }
  expect(made()).toEqual([]);
  world.play(dot({ render: { blend: "screen" } }));
  world.update(0.01);
  draw();
  expect(made()).toHaveLength(2);
});

test("dispose frees every buffer and texture", async () => {
  const world = await worldOf(cubes({ sprite: { texture: "star" }, trail: {}, speed: 50 }));
  const { device, draw, dispose } = await openPixiGpu(world);
  const made = watch(device, ["Buffer", "Texture"]);
  world.update(0.1);
  draw();
  const frees = made().map(({ value }) => vi.spyOn(value, "destroy"));
  dispose();
  expect(frees.length).toBeGreaterThan(5);
  expect(frees.map(({ mock }) => mock.calls.length)).toEqual(frees.map(() => 1));
});

// Pixi 8.9 does not replace a lost device.
test.skipIf(VERSION.startsWith("8.9."))("the image is the same after a lost device", async () => {
  const { renderer, device, draw } = await openPixiGpu(
    await worldOf(cubes({ sprite: { texture: "star" } })),
    undefined,
    {},
  );
  const before = draw();
  device.destroy();
  await vi.waitUntil(() => renderer.gpu.device !== device, { timeout: 30_000 });
  expect(before.measure().sum).toBeGreaterThan(20);
  expect(differing(draw(), before, 0)).toBe(0);
});

test("one view draws on both back ends, and outlives a renderer", async () => {
  const { stage, view, draw } = await openPixi(await worldOf(dot()));
  const other = await openPixiGpu(await worldOf());
  draw();
  other.stage.addChild(view);
  expect(other.draw().measure().sum).toBeCloseTo(64, 0);
  const gone = new other.renderer.constructor();
  await gone.init({ width: 8, height: 8 });
  gone.render(other.stage);
  gone.destroy();
  await expect(view.prepare(dot(), gone)).rejects.toThrow("prepare: renderer");
  stage.addChild(view);
  expect(draw().measure().sum).toBeCloseTo(64, 0);
});

test("for a renderer that is older than the module, a cached texture is drawn again once the code is there", async () => {
  const { stage, view, draw } = await openPixiGpu(await worldOf(dot()));
  stage.addChild(new Container({ children: [view] })).cacheAsTexture(true);
  webGpu.Device = null;
  expect(draw().measure().sum).toBe(0);
  await vi.waitUntil(() => webGpu.Device, { timeout: 30_000 });
  expect(draw().measure().sum).toBeCloseTo(64, 0);
});

test("a layer too large for the device is named, and the rest is drawn", async () => {
  const warnings = logged("warn");
  const shown = [batch({ size: 8 }), batch({ x: new Float32Array(1).fill(20), size: 8 })];
  const { device, draw } = await openPixiGpu({ batches: () => shown });
  shown[1].count = device.limits.maxStorageBufferBindingSize / 4 + 1;
  expect(draw().measure().sum).toBeCloseTo(64, 0);
  expect(warnings()).toEqual([expect.stringContaining("storage buffer")]);
});
