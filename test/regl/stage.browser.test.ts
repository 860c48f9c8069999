import { Color as PixiColor } from "pixi.js";
import type { Effect } from "sparkdrift";
import { bloom, ssao } from "sparkdrift/filters";
import { createStage } from "sparkdrift/regl";
import { Color as ThreeColor } from "three";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { cells, expectPixel, nextEvent } from "./scene.js";
import { addCanvas, dot, frames, open, wall } from "./staging.js";

afterEach(() => void vi.restoreAllMocks());

test.each([
  [undefined, [0, 0, 0, 0]],
  ["#1a2b3c", [0x1a, 0x2b, 0x3c, 255]],
  ["#f808", [136, 72.5, 0, 136]],
  ["transparent", [0, 0, 0, 0]],
  ["rgb(255 100 0 / 40%)", [102, 40, 0, 102]],
  [new PixiColor(0xff6400).setAlpha(0.4), [102, 40, 0, 102]],
  [0, [0, 0, 0, 255]],
])("the background %s is premultiplied", async (background, expected) => {
  expectPixel((await open({ background })).capture().at(0, 0), expected);
});

test.each([
  ["a name", "rebeccapurple"],
  ["rgb()", "rgb(102, 51, 153)"],
  ["hsl()", "hsl(270 50% 40%)"],
  ["a number", 0x663399],
  ["three's Color", new ThreeColor(0x663399)],
  ["Pixi's Color", new PixiColor(0x663399)],
])("the background, the fog and the lighting take %s", async (_, color) => {
  const purple = [0x66, 0x33, 0x99, 255];
  const lighting = { ambient: color, sun: 0, toSun: { z: 1 } };
  const { stage, capture } = await open({ camera: {}, background: color, lighting });
  expectPixel(capture().at(0, 0), purple);
  stage.background = "white";
  stage.play({ ...dot(4), render: { mode: "flat", axis: { z: 1 }, blend: "opaque", lit: true } });
  expectPixel(capture().at(0, 0), purple);
  Object.assign(stage.lighting, { ambient: "black", sun: color });
  expectPixel(capture().at(0, 0), purple);
  stage.lighting.sun = "black";
  // The square is 10 from the camera, and so half way into the fog.
  stage.fog = { color, far: 20 };
  expectPixel(capture().at(0, 0), [0x66 / 2, 0x33 / 2, 0x99 / 2, 255]);
  stage.fog.color = undefined;
  stage.background = color;
  expectPixel(capture().at(0, 0), [0x66 / 2, 0x33 / 2, 0x99 / 2, 255]);
});

test("a Color is read when it is assigned, and comes back as hex text", async () => {
  const color = new ThreeColor("red");
  const { stage, capture } = await open({ background: color, lighting: { sun: 0x0180ff, ambient: "Teal" } });
  color.set("blue");
  expectPixel(capture().at(0, 0), [255, 0, 0, 255]);
  expect([stage.background, stage.lighting.sun, stage.lighting.ambient]).toEqual([
    "#ff0000",
    "#0180ff",
    "Teal",
  ]);
  stage.background = color;
  expectPixel(capture().at(0, 0), [0, 0, 255, 255]);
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

test("textures, filters and objects are the same after the context is lost and restored, twice", async () => {
  const { stage, canvas, gl, capture } = await open();
  stage.textures.set("quarters", cells(["#f00", "#0f0", "#00f", "#fff"], 2, 4));
  const effect = dot(10, "quarters");
  for (const x of [-30, 0, 30]) stage.play(effect, { position: { x } });
  expect(capture().measure(3).sum).toBe(300);
  const object = wall({ y: [20, 30], color: [0, 0, 0.2, 1] });
  stage.add(object);
  stage.filters.push(ssao(), bloom());
  const before = capture();
  expect(before.at(0, 7)[3]).toBeGreaterThan(10);
  const context = gl.getExtension("WEBGL_lose_context")!;
  for (let round = 0; round < 2; round++) {
    context.loseContext();
    stage.render();
    await nextEvent(canvas, "webglcontextlost");
    stage.render();
    context.restoreContext();
    await nextEvent(canvas, "webglcontextrestored");
    expect(capture().data).toEqual(before.data);
  }
  expect([object.setup.mock.calls.length, object.dispose.mock.calls.length]).toEqual([3, 2]);
});

test("a canvas takes a new stage after dispose, or just before it", async () => {
  const first = await open();
  first.stage.play(dot(10));
  first.capture();
  first.stage.dispose();
  first.stage.dispose();
  expect(() => first.stage.render()).toThrow(/disposed/);

  // Points read per vertex from the slots that the billboards read per instance.
  const points: Effect = { ...dot(4), render: { mode: "point" } };
  const [second, third] = await Promise.all([open({}, first.canvas), open({}, first.canvas)]);
  for (const { stage, capture } of [second, third]) {
    for (const x of [-30, 10]) stage.play(points, { position: { x, y: x } });
    capture();
  }
  second.stage.dispose();
  expect(third.capture().measure()).toMatchObject({ x: -10, y: -10, sum: 32 });
});

test("two stages on one page share nothing, not even through one filter", async () => {
  const glow = bloom();
  const first = await open({ filters: [glow] });
  first.stage.play(dot(10));
  const alone = first.capture();
  const second = await open({ filters: [glow], background: "#004" }, addCanvas("width: 40px; height: 60px"));
  second.stage.play(dot(4), { position: { x: 8 } });
  const other = second.capture();
  expect(other.measure().x).toBeGreaterThan(3);
  expect(first.capture().data).toEqual(alone.data);
  first.stage.dispose();
  expect(second.capture().data).toEqual(other.data);
});

test("a live setting refuses a bad value and keeps the one it had", async () => {
  const { stage, capture } = await open({ camera: { fov: 30 }, fog: { far: 5 }, background: "#f00" });
  expect(() => (stage.camera.position.x = NaN)).toThrow(/camera\.position\.x: expected a number, found NaN/);
  expect(() => (stage.camera.type = "2d")).toThrow(/assign a new camera/);
  expect(() => (stage.fog.color = "oragne")).toThrow(/fog\.color: .*Did you mean "orange"/);
  expect(() => (stage.background = -1)).toThrow(/background: expected a whole number from 0x000000/);
  expect(() => stage.filters.push(null)).toThrow(/filters\[0\]: expected a filter/);
  expect(stage.camera).toMatchObject({ type: "3d", position: { x: 0, y: 0, z: 10 }, fov: 30 });
  expect([stage.fog.color, stage.filters]).toEqual([undefined, []]);
  expectPixel(capture().at(0, 0), [255, 0, 0, 255]);
  stage.background = "#00f";
  expectPixel(capture().at(0, 0), [0, 0, 255, 255]);
});

test("a stage runs its loop on an OffscreenCanvas in a worker, at the canvas's size", async () => {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  onTestFinished(() => worker.terminate());
  const canvas = Object.assign(addCanvas(), { width: 64, height: 32 });
  const offscreen = canvas.transferControlToOffscreen();
  function brightPixels() {
    const copy = new OffscreenCanvas(128, 32).getContext("2d")!;
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 16, 128, 1);
    return [...Array(128).keys()].filter((x) => data[4 * x + 3] > 128);
  }
  worker.postMessage(offscreen, [offscreen]);
  await expect.poll(brightPixels).toEqual([46, 47, 48, 49]);
  worker.postMessage(128);
  await expect.poll(brightPixels).toEqual([78, 79, 80, 81]);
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
  [{ lighting: { sun: [1, 1, 1] } }, /lighting\.sun: expected a colour.*found a list/],
  [{ background: "102030" }, /background.*Did you mean "#102030"/],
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
