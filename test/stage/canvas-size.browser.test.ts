import { afterEach, expect, onTestFinished, test, vi } from "vitest";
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

test.each(
  [true, false].flatMap((hasContainment) => [
    { css: "", width: 300, height: 150, hasContainment },
    { css: "width: 200px", width: 200, height: 100, hasContainment },
    { css: "height: 50px; max-width: 100%", width: 100, height: 50, hasContainment },
  ]),
)(
  "a canvas styled $css does not grow at ratio 2, where contain-intrinsic-size is $hasContainment",
  async ({ css, width, height, hasContainment }) => {
    vi.stubGlobal("devicePixelRatio", 2);
    if (!hasContainment) {
      // As Safari 16.4, which does not know the property.
      vi.stubGlobal("CSS", { supports: () => false });
      const sheet = document.head.appendChild(document.createElement("style"));
      sheet.textContent = "canvas { contain-intrinsic-size: none !important }";
      onTestFinished(() => sheet.remove());
    }
    const canvas = addCanvas(css);
    const { cssText } = canvas.style;
    const { stage } = await open({ autoStart: true }, canvas);
    await frames(3);
    expect([canvas.clientWidth, canvas.clientHeight, canvas.width]).toEqual([width, height, 2 * width]);
    stage.dispose();
    expect([canvas.clientWidth, canvas.clientHeight]).toEqual([width, height]);
    canvas.style.objectPosition = "";
    expect(canvas.style.cssText).toBe(cssText);
  },
);

test("a phone at 3× gets 2 pixels to a CSS pixel, unless the settings say otherwise", async () => {
  vi.stubGlobal("devicePixelRatio", 3);
  const { stage, canvas, capture } = await open();
  stage.play(dot(10));
  const widths = () => [capture().measure().width, canvas.width];
  expect(widths()).toEqual([20, 240]);
  stage.maxPixelRatio = Infinity;
  expect(widths()).toEqual([30, 360]);
  Object.assign(stage, { pixelRatio: 4, maxPixelRatio: 1 });
  expect(widths()).toEqual([40, 480]);
  expect(() => (stage.pixelRatio = 0)).toThrow(/pixelRatio: expected a number above 0, found 0/);
});

test("an OffscreenCanvas has pixelRatio pixels to a unit", async () => {
  const { stage, capture } = await open({ pixelRatio: 2 }, new OffscreenCanvas(40, 40) as never);
  stage.play(dot(4));
  expect([capture().measure().width, stage.toWorld(20, 0)]).toMatchObject([8, { x: 10, y: 10 }]);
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
