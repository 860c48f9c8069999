import type { StageOptions } from "sparkdrift/regl";
import { expect, test } from "vitest";
import { addCanvas, dot, open } from "../regl/staging.js";

test("a 2D camera has a unit to the CSS pixel, or spans its height", async () => {
  const { stage, capture } = await open();
  stage.play(dot(4), { position: { x: 10, y: -6 } });
  expect(capture().measure()).toEqual({ x: 10, y: -6, width: 4, height: 4, sum: 16 });
  stage.camera = { type: "2d", height: 40 };
  expect(capture().measure()).toEqual({ x: 20, y: -12, width: 8, height: 8, sum: 64 });
});

test("a 3D camera draws in perspective, and nothing behind it", async () => {
  // With a field of 90°, a unit at distance d is 40 / d pixels.
  const { stage, capture } = await open({ camera: { type: "3d", position: { x: 10 }, fov: 90 } });
  stage.play(dot(1), { position: { x: 5, y: 1, z: -2 } });
  stage.play(dot(1), { position: { x: 15 } });
  expect(capture().measure()).toMatchObject({ x: expect.closeTo(16, 1), y: expect.closeTo(8, 1), width: 8 });
  if (stage.camera.type === "3d") stage.camera.position.x = 9;
  expect(capture().measure()).toMatchObject({
    x: expect.closeTo(20, 1),
    y: expect.closeTo(10, 1),
    width: 10,
  });
});

test.each<StageOptions["camera"]>([
  { type: "2d", height: 10 },
  { type: "3d", position: { x: 3, y: 4, z: -5 }, target: { x: 1, y: 2 } },
  { type: "3d", position: { y: 10 } },
])("a particle played at toWorld is under the pointer, with the camera %j", async (camera) => {
  const canvas = addCanvas("width: 120px; height: 80px; border: 3px solid; padding: 5px; scale: 2");
  const { stage, capture } = await open({ camera }, canvas);
  const box = canvas.getBoundingClientRect();
  stage.play(dot(1), { position: stage.toWorld(box.x + box.width / 2 + 60, box.y + box.height / 2 - 40) });
  expect(capture().measure()).toMatchObject({ x: expect.closeTo(30, 1), y: expect.closeTo(20, 1) });
});
