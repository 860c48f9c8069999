import type { Effect } from "sparkdrift";
import { createStage, type StageOptions } from "sparkdrift/regl";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { cells, expectPixel, nextEvent, Picture } from "./scene.js";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

function dot(size: number, texture = "square"): Effect {
  return { emit: { bursts: [{ time: 0, count: 1 }] }, life: 100, size, sprite: { texture } };
}

function addCanvas(css = "width: 120px; height: 80px") {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = css;
  onTestFinished(() => canvas.remove());
  return canvas;
}

async function open(options: StageOptions = {}, canvas = addCanvas()) {
  const stage = await createStage(canvas, { autoStart: false, camera: { type: "2d" }, ...options });
  onTestFinished(() => stage.dispose());
  const gl = canvas.getContext("webgl")!;

  function look() {
    stage.world.update(0.01);
    stage.render();
    return new Picture(gl);
  }

  return { stage, canvas, gl, look };
}

async function frames(count: number) {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
}

test("a 2D camera has a unit to the CSS pixel, or spans its height", async () => {
  const { stage, look } = await open();
  stage.play(dot(4), { position: { x: 10, y: -6 } });
  expect(look().measure()).toEqual({ x: 10, y: -6, width: 4, height: 4, sum: 16 });
  stage.camera = { type: "2d", height: 40 };
  expect(look().measure()).toEqual({ x: 20, y: -12, width: 8, height: 8, sum: 64 });
});

test("a 3D camera draws in perspective, and nothing behind it", async () => {
  // With a field of 90°, a unit at distance d is 40 / d pixels.
  const { stage, look } = await open({ camera: { type: "3d", position: { x: 10 }, fov: 90 } });
  stage.play(dot(1), { position: { x: 5, y: 1, z: -2 } });
  stage.play(dot(1), { position: { x: 15 } });
  expect(look().measure()).toMatchObject({ x: expect.closeTo(16, 1), y: expect.closeTo(8, 1), width: 8 });
  if (stage.camera.type === "3d") stage.camera.position.x = 9;
  expect(look().measure()).toMatchObject({ x: expect.closeTo(20, 1), y: expect.closeTo(10, 1), width: 10 });
});

test.each<StageOptions["camera"]>([
  { type: "2d", height: 10 },
  { type: "3d", position: { x: 3, y: 4, z: -5 }, target: { x: 1, y: 2 } },
  { type: "3d", position: { y: 10 } },
])("a particle played at toWorld is under the pointer, with the camera %j", async (camera) => {
  const canvas = addCanvas("width: 120px; height: 80px; border: 3px solid; padding: 5px; scale: 2");
  const { stage, look } = await open({ camera }, canvas);
  const box = canvas.getBoundingClientRect();
  stage.play(dot(1), { position: stage.toWorld(box.x + box.width / 2 + 60, box.y + box.height / 2 - 40) });
  expect(look().measure()).toMatchObject({ x: expect.closeTo(30, 1), y: expect.closeTo(20, 1) });
});

test.each([
  [undefined, [0, 0, 0, 0]],
  ["#1a2b3c", [0x1a, 0x2b, 0x3c, 255]],
  ["#f808", [136, 72.5, 0, 136]],
])("the background %s is premultiplied", async (background, expected) => {
  expectPixel((await open({ background })).look().at(0, 0), expected);
});

test("a stopped stage follows its element at ratio 2, with round circles and no restart", async () => {
  vi.stubGlobal("devicePixelRatio", 2);
  const { stage, canvas, look } = await open({}, addCanvas("width: 400px; height: 300px"));
  stage.play(dot(20, "circle"));
  expect(look().measure()).toMatchObject({ width: 40, height: 40 });
  canvas.style.height = "900px";
  await frames(2);
  expect([canvas.width, canvas.height]).toEqual([800, 1800]);
  expect(look().measure()).toMatchObject({ width: 40, height: 40 });

  canvas.style.cssText = "width: 0; height: 0";
  stage.render();
  canvas.style.cssText = "width: 50px; height: 50px";
  vi.stubGlobal("devicePixelRatio", 1);
  expect(look().measure()).toMatchObject({ width: 20, height: 20 });
  expect(stage.world.stats.born).toBe(1);
});

test.each([
  ["", 300, 150],
  ["width: 200px", 200, 100],
])("a canvas styled %j does not grow at ratio 2", async (css, width, height) => {
  vi.stubGlobal("devicePixelRatio", 2);
  const { stage, canvas } = await open({ autoStart: true }, addCanvas(css));
  await frames(3);
  expect([canvas.clientWidth, canvas.clientHeight, canvas.width]).toEqual([width, height, 2 * width]);
  stage.dispose();
  expect([canvas.clientWidth, canvas.clientHeight, canvas.style.contain]).toEqual([width, height, ""]);
});

test("a canvas outside the document keeps its size", async () => {
  const { stage, look } = await open(
    {},
    Object.assign(document.createElement("canvas"), { width: 32, height: 16 }),
  );
  stage.play(dot(4));
  expect(look()).toMatchObject({ width: 32, height: 16 });
  expect(look().measure().sum).toBe(16);
});

test("the loop runs once a frame from the start, until it is stopped", async () => {
  const { stage } = await open({ autoStart: undefined });
  stage.play(dot(1));
  const update = vi.spyOn(stage.world, "update");
  stage.start();
  await frames(3);
  stage.stop();
  await frames(2);
  expect(update).toHaveBeenCalledTimes(3);
});

test("the picture is the same after the context is lost and restored, twice", async () => {
  const { stage, canvas, gl, look } = await open();
  stage.textures.set("quarters", cells(["#f00", "#0f0", "#00f", "#fff"], 2, 4));
  const effect = dot(10, "quarters");
  for (const x of [-30, 0, 30]) stage.play(effect, { position: { x } });
  const before = look();
  expect(before.measure(3).sum).toBe(300);
  const context = gl.getExtension("WEBGL_lose_context")!;
  for (let round = 0; round < 2; round++) {
    context.loseContext();
    stage.render();
    await nextEvent(canvas, "webglcontextlost");
    stage.render();
    context.restoreContext();
    await nextEvent(canvas, "webglcontextrestored");
    expect(look().data).toEqual(before.data);
  }
});

test("a canvas takes a new stage after dispose, or just before it", async () => {
  const first = await open();
  first.stage.play(dot(10));
  first.look();
  first.stage.dispose();
  first.stage.dispose();
  expect(() => first.stage.render()).toThrow(/disposed/);

  // Points read per vertex from the slots that the billboards read per instance.
  const points: Effect = { ...dot(4), render: { mode: "point" } };
  const [second, third] = await Promise.all([open({}, first.canvas), open({}, first.canvas)]);
  for (const { stage, look } of [second, third]) {
    for (const x of [-30, 10]) stage.play(points, { position: { x, y: x } });
    look();
  }
  second.stage.dispose();
  expect(third.look().measure()).toMatchObject({ x: -10, y: -10, sum: 32 });
});

test("a thousand emitters of one effect are one draw call", async () => {
  const { stage, gl, look } = await open();
  const draw = vi.spyOn(gl.getExtension("ANGLE_instanced_arrays")!, "drawArraysInstancedANGLE");
  const effect = dot(1);
  for (let x = 0; x < 1000; x++) stage.play(effect, { position: { x } });
  look();
  expect(draw.mock.calls).toEqual([[gl.TRIANGLE_STRIP, 0, 4, 1000]]);
});

test.each([
  [{ camera: "2d" }, /camera: expected an object/],
  [{ camera: { type: "2D" } }, /camera\.type: expected "3d" or "2d", found "2D"/],
  [{ camera: { type: "2d", fov: 40 } }, /camera: unknown key "fov"/],
  [{ camera: { type: "2d", height: 0 } }, /camera\.height/],
  [{ camera: { fov: 180 } }, /camera\.fov/],
  [{ camera: { position: [0, 1, 2] } }, /camera\.position: expected \{ x, y, z \}/],
  [{ camera: { target: { y: NaN } } }, /camera\.target\.y.*NaN/],
  [{ camera: { position: {} } }, /same point/],
  [{ background: "#12" }, /background.*"#12"/],
  [{ autoStart: "no" }, /autoStart/],
  [{ antialias: 4 }, /antialias: expected true or false, found 4/],
  [{ filters: {} }, /filters: expected a list/],
  [{ filters: [() => {}] }, /filters\[0\]: expected a filter.*found a function/],
  [{ filters: [{ afterframe() {} }] }, /filters\[0\].*none of setup/],
  [{ reducedMotion: "reduce" }, /reducedMotion: expected "auto", true or false/],
  [{ fog: { near: 5 } }, /fog\.far: expected a number/],
  [{ fog: { near: 5, far: 2 } }, /fog\.far: expected a number above near, which is 5, found 2/],
  [{ lighting: { sun: "white" } }, /lighting\.sun: expected a hex colour/],
  [{ maxParticle: 5 }, /createWorld.*Did you mean "maxParticles"/],
  [{ backgroud: "#000" }, /unknown key "backgroud".*"background"/],
  [{ maxDelta: -1 }, /maxDelta/],
  [null, /options, found null/],
])("the options %j are refused", async (options, message) => {
  await expect(createStage(addCanvas(), options as never)).rejects.toThrow(message);
});

test("what is no canvas, or has no WebGL, is refused", async () => {
  await expect(createStage(null)).rejects.toThrow(/<canvas> element, found null.*selector/);
  await expect(createStage(document.body as never)).rejects.toThrow(/found a <body> element/);
  const canvas = addCanvas();
  canvas.getContext("2d");
  await expect(createStage(canvas)).rejects.toThrow(/no WebGL context/);
});
