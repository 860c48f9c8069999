import { createStage } from "sparkdrift/regl";
import { bloom } from "sparkdrift/filters";
import { expect, onTestFinished, test, vi } from "vitest";
import * as production from "../../src/regl/production.js";
import { Screenshot } from "./scene.js";
import { addCanvas, dot, open } from "./staging.js";

const small = () => addCanvas("width: 8px; height: 8px");

test("twenty stages that are disposed of cost a live one nothing, and their canvases take new ones", async () => {
  const live = await open({}, small());
  live.stage.play(dot(2));
  const disposed = [];
  for (let index = 0; index < 20; index++) {
    disposed.push(await open({}, small()));
    disposed[index].stage.dispose();
  }
  expect(disposed.every(({ gl }) => gl.isContextLost())).toBe(true);
  expect(live.capture().measure().sum).toBe(4);
  const again = await open({}, disposed[19].canvas);
  again.stage.play(dot(2));
  expect([again.capture().measure().sum, again.canvas.style.objectPosition]).toEqual([4, ""]);
});

test("of twenty stages, those beyond the browser's limit are refused, and all the others draw", async () => {
  const results = await Promise.allSettled(Array.from({ length: 20 }, () => open({}, small())));
  const opened = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const errors = results.flatMap((result) => (result.status === "rejected" ? [result.reason.message] : []));
  // Chromium's limit is 16.
  expect(errors).toEqual(
    Array(4).fill(expect.stringMatching(/limit of WebGL contexts, with 16 .*sparkdrift\/dom/)),
  );
  for (const { stage } of opened) stage.background = "#fff";
  await expect.poll(() => opened.map(({ capture }) => capture().at(0, 0)[0])).toEqual(Array(16).fill(255));
  opened[5].stage.dispose();
  await open({}, small());
  expect(opened.filter(({ gl }) => gl.isContextLost())).toEqual([opened[5]]);
});

test("afterFrame sees each image while the canvas holds it", async () => {
  const { stage, gl } = await open({ autoStart: true }, small());
  stage.play(dot(2));
  const sum = await new Promise((resolve) => {
    const cancel = stage.afterFrame(
      () => stage.world.count > 0 && (cancel(), resolve(new Screenshot(gl).measure().sum)),
    );
  });
  expect(sum).toBe(4);
  const listener = vi.fn();
  const cancel = stage.afterFrame(listener);
  stage.render();
  cancel();
  stage.render();
  expect(listener).toHaveBeenCalledOnce();
  expect(() => stage.afterFrame(null)).toThrow(/afterFrame: expected a function/);
});

test("without regl's checks a stage draws the same, and names the line of a mistake in a filter", async () => {
  const images = [];
  for (const create of [createStage, production.createStage]) {
    const canvas = addCanvas("width: 24px; height: 24px");
    const stage = await create(canvas, { autoStart: false, camera: { type: "2d" }, filters: [bloom()] });
    onTestFinished(stage.dispose);
    stage.play(dot(16, "star"));
    stage.world.update(0.01);
    stage.render();
    images.push(new Screenshot(canvas.getContext("webgl")));
    stage.filters = [{ setup: ({ createPass }) => createPass("void main() {\n  gl_FragColor = colour;\n}") }];
    expect(stage.render).toThrow(/does not compile.*0:2: 'colour'/s);
  }
  expect(images[0].measure().sum).toBeGreaterThan(1);
  expect(images[1].data).toEqual(images[0].data);
});
