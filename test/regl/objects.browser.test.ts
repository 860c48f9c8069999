import fc from "fast-check";
import { blur } from "sparkdrift/filters";
import { Box3, Frustum, Matrix4, Vector3 } from "three";
import { expect, test, vi } from "vitest";
import { ground, sphere } from "../../examples/geometry/index.js";
import { expectPixel } from "./scene.js";
import { canvasWithout, countResources, dot, open, wall } from "./staging.js";

const PIPELINES = [
  ["on the canvas", () => []],
  ["off the screen", () => [blur({ radius: 0 })]],
] as const;

test.each(PIPELINES)(
  "%s, an object hides the particles behind it until it is removed",
  async (_, filters) => {
    const { stage, capture } = await open({ filters: filters() });
    const object = wall();
    const remove = stage.add(object);
    stage.play(dot(4), { position: { x: -10, z: -5 } });
    stage.play(dot(4), { position: { x: 10, z: 5 } });
    expect(capture().measure()).toMatchObject({ x: 10, sum: 16 });
    expect(capture().measure(1).sum).toBe(1600);
    remove();
    remove();
    expect(capture().measure(1)).toMatchObject({ x: 0, sum: 32 });
    expect([object.setup.mock.calls.length, object.dispose.mock.calls.length]).toEqual([1, 1]);
  },
);

test.each(PIPELINES)("%s, a mesh that plays later hides only the sprites behind it", async (_, filters) => {
  const { stage, capture } = await open({ filters: filters() });
  stage.play({ ...dot(4), color: "#f00" }, { position: { x: -10, z: -50 } });
  stage.play({ ...dot(4), color: "#f00" }, { position: { x: 10, z: 50 } });
  stage.play({ ...dot(40), color: "#00f", render: { mode: "mesh" } });
  expect(capture().measure()).toMatchObject({ x: 10, sum: 16 });
});

test("an object that removes itself is not drawn again in that frame, and the next one still is", async () => {
  const { stage, capture } = await open();
  const draw = vi.fn(() => remove());
  const remove = stage.add({ draw });
  stage.add(wall());
  // A soft layer has the objects drawn twice.
  stage.play({ ...dot(4), color: "#0f0", render: { softness: 1 } });
  expect(capture().measure(1).sum).toBe(1600);
  expect(draw).toHaveBeenCalledOnce();
});

test("a pass has the camera, the lights, the lighting and the fog", async () => {
  const { stage, capture } = await open({
    camera: { position: { z: 4 }, fov: 90 },
    background: "#f00",
    fog: { near: 1, far: 9 },
    lighting: { ambient: "#333", toSun: { x: 3, z: 4 } },
  });
  let pass;
  stage.add({ draw: (given) => (pass = given) });
  stage.play({ ...dot(1), color: "#00f", light: { intensity: 2, radius: 3 } }, { position: { y: 1 } });
  capture(0.05);
  expect(pass).toMatchObject({ technique: "color", time: 0.05, fog: { color: [1, 0, 0], near: 1, far: 9 } });
  expect(pass.lighting).toMatchObject({ ambient: [0.2, 0.2, 0.2], toSun: [0.6, 0, 0.8] });
  expect([...pass.camera.position, pass.camera.view[14]]).toEqual([0, 0, 4, -4]);
  expect(pass.camera.projection[0]).toBeCloseTo(80 / 120);
  const { count, places, colors } = pass.lights;
  expect([count, ...places.slice(0, 4), ...colors.slice(0, 3)]).toEqual([1, 0, 1, 0, 3, 0, 0, 2]);
  stage.fog = null;
  stage.lighting.sun = "#0f0";
  capture();
  expect([pass.fog, pass.lighting.sun]).toEqual([null, [0, 1, 0]]);
});

test("bounds are culled as three culls them", async () => {
  const { stage } = await open({ camera: { position: { x: 3, y: 2, z: 5 }, target: { y: 1 } } });
  let frustum;
  stage.add({
    draw({ camera }) {
      const [view, projection] = [camera.view, camera.projection].map((array) =>
        new Matrix4().fromArray(array),
      );
      frustum = new Frustum().setFromProjectionMatrix(projection.multiply(view));
    },
  });
  const vector = (min, max) =>
    fc.tuple(...Array(3).fill(fc.integer({ min, max }))).map((v) => new Vector3(...v));
  const outcomes = new Set();
  const property = fc.property(vector(-12, 12), vector(0, 6), (min, size) => {
    const bounds = new Box3(min, min.clone().add(size));
    let isDrawn = false;
    const remove = stage.add({ bounds, draw: () => (isDrawn = true) });
    stage.render();
    remove();
    outcomes.add(isDrawn);
    return isDrawn === frustum.intersectsBox(bounds);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(outcomes.size).toBe(2);
});

test.each(PIPELINES)(
  "%s, a soft particle half its softness from a wall is half there",
  async (_, filters) => {
    const { stage, capture } = await open({ camera: { position: { z: 10 } }, filters: filters() });
    stage.add(wall({ x: [0, 20], color: [0, 0, 0, 1] }));
    stage.play({ ...dot(4), render: { softness: 2 } }, { position: { z: 1 } });
    expectPixel(capture().at(5, 0), [127.5, 127.5, 127.5, 255]);
    expectPixel(capture().at(-5, 0), [255, 255, 255, 255]);
  },
);

test("depth is drawn only while a soft layer and an object are both in view", async () => {
  const { stage, gl, capture } = await open();
  const held = countResources(gl);
  const soft = stage.play({ ...dot(4), render: { softness: 2 } });
  capture();
  const object = wall();
  stage.add(object);
  soft.kill();
  stage.play({ ...dot(4), render: { softness: 2 } }, { position: { x: 500 } });
  stage.play(dot(4));
  capture();
  expect([held().Framebuffer, object.draw.mock.calls.length]).toEqual([0, 1]);
  soft.start();
  capture();
  expect([held().Framebuffer, object.draw.mock.calls.length]).toEqual([1, 3]);
});

test("without depth textures, soft particles are hard and objects still hide them", async () => {
  const { stage, capture } = await open({ filters: [blur({ radius: 0 })] }, canvasWithout(/depth_texture/i));
  stage.add(wall());
  for (const x of [-10, 10]) stage.play({ ...dot(4), render: { softness: 100 } }, { position: { x, z: x } });
  expect(capture().measure()).toMatchObject({ x: 10, sum: 16 });
});

test.each(PIPELINES)("%s, antialias follows a slanting edge to a third of a pixel", async (_, filters) => {
  async function worstError(antialias: boolean) {
    const { stage, capture } = await open({ antialias, filters: filters(), background: "#000" });
    stage.add(wall({ x: [-40, 40], y: [-10, 0], slant: 10 }));
    const image = capture();
    const errors = Array.from({ length: 60 }, (_, index) => {
      const x = index - 30;
      const height = Array.from({ length: 20 }, (_, y) => image.at(x, y - 5)[1] / 255).reduce(
        (a, b) => a + b,
      );
      return Math.abs(height - 5 - (x + 40.5) / 8);
    });
    return Math.max(...errors);
  }
  expect(await worstError(false)).toBeGreaterThan(0.4);
  expect(await worstError(true)).toBeLessThan(1 / 3);
});

test("the examples' ground takes a particle's light, and their sphere the fog", async () => {
  const { stage, capture } = await open({
    camera: { position: { y: 10 } },
    lighting: { ambient: "#000", sun: "#000" },
  });
  stage.add(ground({ color: "#ffffff", tile: 0, gloss: 0 }));
  expectPixel(capture().at(0, 0), [0, 0, 0, 255]);
  const lamp = { ...dot(0), color: "#f80", light: { intensity: 2, radius: 4 } };
  stage.play(lamp, { position: { y: 2 } });
  // Half way out, a light has a quarter of its strength.
  expectPixel(capture().at(0, 0), [127, 68, 0, 255]);
  stage.add(sphere({ position: { y: 3 }, radius: 2, gloss: 0 }));
  stage.fog = { color: "#00f", far: 20 };
  expectPixel(capture().at(0, 0), [0, 0, 64, 255]);
});

test("an object that throws spoils one frame, and mistakes are named", async () => {
  const { stage, capture } = await open({ filters: [blur({ radius: 0 })] });
  stage.play(dot(4));
  const remove = stage.add({ draw: () => stage.render() });
  expect(capture).toThrow(/middle of a frame/);
  remove();
  stage.filters.length = 0;
  expect(capture().measure().sum).toBe(16);

  const draw = () => {};
  expect(() => stage.add(draw)).toThrow(/expected an object \{ draw, bounds \}, found a function/);
  expect(() => stage.add({})).toThrow(/draw: expected a function, found nothing/);
  expect(() => stage.add({ draw, bounds: { min: {} } })).toThrow(/bounds\.max: expected \{ x, y, z \}/);
  expect(() => stage.add({ draw, techniques: "normals" })).toThrow(/techniques: expected a list/);
});
