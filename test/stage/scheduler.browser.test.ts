import { afterimage, bloom } from "sparkdrift/filters";
import { createStage } from "sparkdrift/regl";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { cells, expectPixel, Screenshot } from "../regl/scene.js";
import { addCanvas, dot, open, wall } from "../regl/staging.js";

/** The frames that have been asked for. The tests give them, 1/50 s apart. */
const requests = new Map<number, FrameRequestCallback>();
let now = 0;
let preference: EventTarget & { matches: boolean };

beforeEach(() => {
  let id = 0;
  const { matchMedia } = window;
  preference = Object.assign(new EventTarget(), { matches: false });
  vi.stubGlobal("requestAnimationFrame", (callback) => (requests.set(++id, callback), id));
  vi.stubGlobal("cancelAnimationFrame", (request) => requests.delete(request));
  vi.stubGlobal("matchMedia", (query) => (query.includes("reduced-motion") ? preference : matchMedia(query)));
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  requests.clear();
});

/** Gives frames for as long as they are asked for, up to a limit, and returns how many. */
function run(limit = 10) {
  let count = 0;
  for (; count < limit && requests.size > 0; count++) {
    const callbacks = [...requests.values()];
    requests.clear();
    now += 20;
    for (const callback of callbacks) callback(now);
  }
  return count;
}

function prefer(matches: boolean) {
  Object.assign(preference, { matches }).dispatchEvent(new Event("change"));
}

async function asleep(options = {}) {
  const opened = await open({ autoStart: true, ...options });
  expect(run()).toBe(1);
  return { ...opened, seen: () => new Screenshot(opened.gl) };
}

const mover = { ...dot(4), velocity: { x: 10 } };
const standing = { ...dot(4), emit: { rate: 2 }, life: 1 };

test("the loop sleeps when nothing is alive, and wakes to play and to burst", async () => {
  const { stage, seen } = await asleep();
  const emitter = stage.play({ ...dot(4), life: 0.09 });
  // The first frame after a sleep takes no time.
  expect(run()).toBe(6);
  expect(seen().measure().sum).toBe(0);
  emitter.burst(1);
  run(2);
  expect(seen().measure().sum).toBeGreaterThan(15);
  emitter.pause();
  expect(run()).toBe(1);
  emitter.resume();
  expect(run(2)).toBe(2);
});

test("every change to the image gets one frame", async () => {
  const [glow, mine] = [bloom(), { afterFrame() {} }];
  const { stage } = await asleep({ camera: {}, fog: { far: 5 }, filters: [glow, mine] });
  const { filters, fog, lighting } = stage;
  const { position } = stage.camera;
  let remove;
  const changes = [
    () => (position.x = 1),
    () => (stage.camera = { type: "2d" }),
    () => (fog.far = 6),
    () => (lighting.toSun.y = 2),
    () => (stage.background = "#123"),
    () => (glow.intensity = 2),
    () => (mine.enabled = false),
    () => filters.pop(),
    () => (stage.filters = []),
    () => (remove = stage.add(wall({ still: true }))),
    () => remove(),
    () => stage.textures.set("red", cells(["#f00"], 1, 2)),
    () => stage.wake(),
  ];
  expect(changes.map((change) => (change(), run()))).toEqual(changes.map(() => 1));
  glow.intensity = 3;
  stage.background = "#123";
  expect(run()).toBe(0);
});

test("a texture that arrives late is drawn, though its particle is paused", async () => {
  const { stage, gl } = await asleep();
  const emitter = stage.play(dot(4, cells(["#f00"], 1, 2).toDataURL()));
  run(2);
  emitter.pause();
  run();
  await expect.poll(() => run() > 0 && new Screenshot(gl).measure().width).toBe(4);
});

test("an object that is not still, or a listener that is not passive, keeps the loop awake", async () => {
  const { stage } = await asleep();
  const remove = stage.add(wall());
  expect(run()).toBe(10);
  remove();
  const seconds = [];
  stage.onFrame((dt) => seconds.push(dt), { passive: true });
  expect(run()).toBe(1);
  const cancel = stage.onFrame(() => {});
  expect(run(3)).toBe(3);
  cancel();
  expect(run()).toBe(1);
  expect(seconds).toEqual([0.02, 0, 0.02, 0.02, 0.02]);
});

test("the loop sleeps only once an afterimage has gone", async () => {
  const { stage, gl } = await open({ autoStart: true, filters: [afterimage({ duration: 0.2 })] });
  stage.play({ ...dot(4), life: 0.05 });
  run(5);
  expect([stage.world.count, new Screenshot(gl).measure().sum > 1]).toEqual([0, true]);
  expect(run(50)).toBeLessThan(15);
  expect(new Screenshot(gl).measure(3).sum).toBe(0);
});

test("a hidden tab or a canvas off the screen stops the loop, and no time passes", async () => {
  const { stage, canvas } = await asleep();
  const emitter = stage.play(mover);
  run(3);
  const hidden = vi.spyOn(document, "hidden", "get").mockReturnValue(true);
  document.dispatchEvent(new Event("visibilitychange"));
  stage.wake();
  expect(run()).toBe(0);
  now += 5000;
  hidden.mockRestore();
  document.dispatchEvent(new Event("visibilitychange"));
  expect(run(2)).toBe(2);

  canvas.style.translate = "0 -5000px";
  await expect.poll(() => requests.size).toBe(0);
  now += 5000;
  canvas.style.translate = "";
  await expect.poll(() => requests.size).toBe(1);
  run(2);
  expect(emitter.read().age[0]).toBeCloseTo(4 * 0.02);
});

test("under reduced motion a one-shot shows nothing, and completes on time beside a new effect", async () => {
  prefer(true);
  const { stage, seen } = await asleep({ filters: [afterimage()] });
  const complete = vi.fn();
  stage.play({ ...mover, life: 1.99 }).on("complete", complete);
  stage.render();
  expect(seen().measure().sum).toBe(0);
  run(10);
  expect(seen().measure().sum).toBe(0);
  stage.play(standing);
  // The first frame takes no time, so that 2 s are 101 frames.
  expect(run(200)).toBe(91);
  expect(complete).toHaveBeenCalledOnce();
  expect(seen().measure().sum).toBe(16);
});

test("under reduced motion a standing effect takes one frame for each change, and for a late texture", async () => {
  const { stage, seen } = await asleep({ reducedMotion: true });
  const emitter = stage.play({ ...standing, params: { width: 4 }, size: "width" });
  const after = (change) => (change(), [run(), seen().measure()]);
  expect(after(() => {})).toMatchObject([1, { x: 0, width: 4 }]);
  expect(after(() => emitter.setParams({ width: 8 }))).toMatchObject([1, { x: 0, width: 8 }]);
  expect(after(() => emitter.moveTo({ x: 20 }))).toMatchObject([1, { x: 20, width: 8 }]);
  expect(after(() => emitter.stop())[1].sum).toBe(0);
  expect(after(() => emitter.start())).toMatchObject([1, { x: 20, width: 8 }]);
  expect(after(() => emitter.kill())).toMatchObject([1, { sum: 0 }]);
  stage.play({ ...standing, sprite: { texture: cells(["#f00"], 1, 2).toDataURL() } });
  await expect.poll(() => run() === 1 && seen().measure().width).toBe(4);
});

test("under reduced motion a still follows the canvas's size, and ignores the pointer", async () => {
  const { stage, canvas } = await asleep({ reducedMotion: true });
  const shape = { position: { x: "viewWidth / 4" } };
  const emitter = stage.play({ ...standing, shape, behaviors: [{ type: "pointer" }] });
  expect([run(), emitter.read().x[0]]).toEqual([1, 30]);
  const { left, top } = canvas.getBoundingClientRect();
  dispatchEvent(new PointerEvent("pointermove", { clientX: left + 60, clientY: top + 40 }));
  expect(run()).toBe(0);
  canvas.style.width = "200px";
  await expect.poll(() => (run(), emitter.read().x[0])).toBe(50);
});

test("an endless emitter beyond its cullDistance lets the loop sleep, and is settled when the view returns", async () => {
  const { stage } = await asleep({ camera: {} });
  const emitter = stage.play({ emit: { rate: 10 }, life: 3 }, { position: { z: 500 }, cullDistance: 50 });
  expect(run()).toBeLessThan(4);
  stage.camera.position.z = 510;
  expect(run(5)).toBe(5);
  expect(emitter.count).toBe(30);
});

test.each([
  [10, [128, 0, 64]],
  [-10, [64, 0, 128]],
])("under reduced motion a sorted layer is in order for a camera at z = %i", async (z, color) => {
  const { stage, seen } = await asleep({
    reducedMotion: true,
    background: "#000",
    camera: { position: { z } },
  });
  const onSpawn = ["z = 1 - 2 * id", "r = 1 - id", "g = 0", "b = id"];
  stage.play({
    ...dot(4),
    life: "forever",
    emit: { bursts: [{ count: 2 }] },
    alpha: 0.5,
    onSpawn,
    render: { sort: true },
  });
  run(1);
  expectPixel(seen().at(0, 0), color);
});

test("an afterimage fades though the world's time stands still", async () => {
  const { stage, seen } = await asleep();
  stage.filters.push(afterimage({ duration: 0.2 }));
  const emitter = stage.play(dot(4));
  run(3);
  expect(seen().measure().width).toBe(4);
  stage.world.timeScale = 0;
  emitter.kill();
  expect(run(100)).toBeLessThan(20);
  expect(seen().measure().sum).toBe(0);
});

test("the preference is followed live, unless the caller opts out", async () => {
  const { stage, seen } = await asleep();
  stage.add(wall({ y: [30, 35] }));
  stage.play({ ...mover, life: "forever" });
  const after = (frames: number) => (run(frames), seen().measure().x);
  expect(after(11)).toBeCloseTo(2, 1);
  prefer(true);
  const still = after(1);
  expect(run()).toBe(0);
  stage.reducedMotion = false;
  // The first frame after a sleep takes no time.
  expect(after(6)).toBeCloseTo(still + 1, 1);
  stage.reducedMotion = "auto";
  const second = after(1);
  expect(run()).toBe(0);
  prefer(false);
  expect(after(6)).toBeCloseTo(second + 1, 1);
});

test("mounting, unmounting and mounting in one tick leaves one loop that draws", async () => {
  const canvas = addCanvas();
  void createStage(canvas).then((stage) => (stage.dispose(), stage.dispose()));
  const { stage, gl } = await open({ autoStart: true }, canvas);
  stage.play(dot(4));
  await expect.poll(() => requests.size).toBe(1);
  run(2);
  expect([requests.size, new Screenshot(gl).measure().sum]).toEqual([1, 16]);
});

test.each(["onFrame", "complete", "a filter"])("a stage may be disposed of from %s", async (place) => {
  const { stage } = await asleep();
  const emitter = stage.play({ ...dot(4), life: 0.01 });
  if (place === "onFrame") stage.onFrame(stage.dispose);
  else if (place === "complete") emitter.on("complete", stage.dispose);
  else stage.filters.push({ beforeFrame: stage.dispose }, bloom());
  expect(run()).toBeLessThan(3);
  expect(() => stage.world.count).toThrow(/disposed/);
});
