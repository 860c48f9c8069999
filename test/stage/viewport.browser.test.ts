import { expect, test, vi } from "vitest";
import { expectNear } from "../playing.js";
import { addCanvas, frames, open } from "../regl/staging.js";

const grabbed = {
  dimensions: 2,
  emit: { bursts: [{ count: 1 }] },
  life: "forever",
  size: 2,
  links: { width: 4, pointerDistance: 1e6 },
};

function point(type, canvas, x, y, more = {}) {
  const { left, top } = canvas.getBoundingClientRect();
  document.body.dispatchEvent(new PointerEvent(type, { clientX: left + x, clientY: top + y, ...more }));
}

test("a stage's viewport is what its camera sees of its canvas", async () => {
  const { stage, canvas } = await open();
  const size = () => [stage.world.viewport.width, stage.world.viewport.height];
  expect(size()).toEqual([120, 80]);
  stage.camera = { fov: 90, position: { z: 5 } };
  canvas.style.width = "160px";
  stage.render();
  expectNear(size(), [20, 10], 1e-9);
});

test("the pointer is there while it is over the canvas, and is listened for only while an effect reads it", async () => {
  const { stage, canvas, capture } = await open(
    {},
    addCanvas("width: 120px; height: 80px; pointer-events: none"),
  );
  const pointer = () => (stage.render(), stage.world.viewport.pointer && { ...stage.world.viewport.pointer });
  point("pointermove", canvas, 90, 20);
  expect(pointer()).toBe(null);
  stage.play(grabbed);
  capture();
  point("pointermove", canvas, 90, 20);
  expectNear(Object.values(pointer()), [30, 20], 1e-6);
  const { data } = capture();
  expect([data[4 * (120 * 50 + 75)], data[4 * (120 * 30 + 75)]]).toEqual([255, 0]);
  for (const [type, x, more] of [
    ["pointermove", 130],
    ["pointerout", 90],
    ["pointerup", 90, { pointerType: "touch" }],
  ]) {
    point("pointerdown", canvas, 90, 20);
    expect(pointer()).not.toBe(null);
    point(type, canvas, x, 20, more);
    expect(pointer()).toBe(null);
  }
});

test("a stage sleeps while its particles rest, and the pointer wakes it", async () => {
  const { stage, canvas } = await open({ autoStart: true, reducedMotion: false });
  stage.play(grabbed);
  await expect.poll(() => stage.world.isIdle).toBe(true);
  await frames(2);
  const listener = vi.spyOn(stage.world, "update");
  await frames(3);
  expect(listener).not.toHaveBeenCalled();
  point("pointermove", canvas, 90, 20);
  await expect.poll(() => stage.world.viewport.pointer).not.toBe(null);
});

test("a prewarmed effect that is under way fills a canvas that has grown, and others play on", async () => {
  const { stage, canvas } = await open({ autoStart: true, reducedMotion: false });
  const slow = { dimensions: 2, prewarm: 900, life: 900, emit: { rate: "viewWidth / 900" } };
  const [filling, stopped] = [stage.play(slow), stage.play(slow)];
  await expect.poll(() => stage.world.time).toBeGreaterThan(0);
  stopped.stop();
  canvas.style.width = "300px";
  await expect.poll(() => Math.abs(filling.count - 300)).toBeLessThan(2);
  expect(stopped.count).toBeLessThan(122);
});
