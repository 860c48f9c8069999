import { afterEach, expect, test, vi } from "vitest";
import { addCanvas, dot, frames, open } from "../regl/staging.js";

afterEach(() => void vi.unstubAllGlobals());

test("a stopped stage follows its element at ratio 2, with round circles and no restart", async () => {
  vi.stubGlobal("devicePixelRatio", 2);
  const { stage, canvas, capture } = await open({}, addCanvas("width: 400px; height: 300px"));
  stage.play(dot(20, "circle"));
  expect(capture().measure()).toMatchObject({ width: 40, height: 40 });
  canvas.style.height = "900px";
  await frames(2);
  expect([canvas.width, canvas.height]).toEqual([800, 1800]);
  expect(capture().measure()).toMatchObject({ width: 40, height: 40 });

  canvas.style.cssText = "width: 0; height: 0";
  stage.render();
  canvas.style.cssText = "width: 50px; height: 50px";
  vi.stubGlobal("devicePixelRatio", 1);
  expect(capture().measure()).toMatchObject({ width: 20, height: 20 });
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
  const { stage, capture } = await open(
    {},
    Object.assign(document.createElement("canvas"), { width: 32, height: 16 }),
  );
  stage.play(dot(4));
  expect(capture()).toMatchObject({ width: 32, height: 16 });
  expect(capture().measure().sum).toBe(16);
});
