import { afterimage, bloom, blur, distortion, ssao } from "sparkdrift/filters";
import { describe, expect, test } from "vitest";
import { box, ground } from "../../examples/geometry/index.js";
import { expectPixel } from "../regl/scene.js";
import { canvasWithout, dot, open, wall } from "../regl/staging.js";

describe.each([
  ["half floats", /^$/],
  ["8 bits", /half_float/i],
])("with %s", (format, missing) => {
  test("bloom is round, falls with distance, has its source's hue, and heeds its settings", async () => {
    const glow = bloom();
    const { stage, capture } = await open({ background: "#000", filters: [glow] }, canvasWithout(missing));
    const lamp = { ...dot(12, "circle"), color: "#f00" };
    const emitter = stage.play(lamp);
    const image = capture();
    const reds = [7, 10, 14, 20].map((x) => image.at(x, 0)[0]);
    expect(reds.every((red, index) => red > (reds[index + 1] ?? 0))).toBe(true);
    expect(image.at(7, 0).slice(1)).toEqual([0, 0, 255]);
    for (const [x, y] of [
      [-11, 0],
      [0, 10],
      [7, 7],
    ])
      expect(image.at(x, y)[0] / reds[1]).toBeCloseTo(1, 0.5);

    glow.radius = 0.05;
    expect(capture().at(20, 0)[0]).toBe(0);
    Object.assign(glow, { radius: 0.25, intensity: 2 });
    // Twice the light in 1 − e^(−light).
    expect(Math.abs(capture().at(7, 0)[0] - 255 * (1 - (1 - reds[0] / 255) ** 2))).toBeLessThan(3);
    glow.threshold = 1;
    expect(capture().at(7, 0)[0]).toBe(0);
    emitter.kill();
    stage.play({ ...lamp, render: { blend: "additive", brightness: 4 } });
    expect(capture().at(7, 0)[0] > 0).toBe(format === "half floats");
    stage.background = "#ccc";
    glow.threshold = 0;
    expectPixel(capture().at(-60, -40), [204, 204, 204]);
  });

  test("an afterimage fades alike at any frame rate, and to nothing", async () => {
    const filters = [afterimage({ duration: 0.5 })];
    const { stage, capture } = await open({ filters }, canvasWithout(missing));
    for (const rate of [20, 60, 240]) {
      const emitter = stage.play(dot(4));
      capture();
      emitter.kill();
      const after = (seconds: number) =>
        Array.from({ length: seconds * rate }, () => capture(1 / rate)).at(-1);
      // Half way through its duration.
      expect(Math.abs(after(0.25).at(0, 0)[0] - 255 * (1.1 / Math.sqrt(11) - 0.1))).toBeLessThan(2.5);
      expect(after(0.3).measure(3).sum).toBe(0);
    }
  });
});

test("dark on light leaves an afterimage, and a resize or a switch leaves none", async () => {
  const trace = afterimage({ duration: 0.2 });
  const { stage, canvas, capture } = await open({ background: "#fff", filters: [trace] });
  const emitter = stage.play({ ...dot(4), color: "#000" });
  expectPixel(capture().at(20, 0), [255, 255, 255, 255]);
  emitter.kill();
  expectPixel(capture(0.1).at(0, 0), [255 * (1.1 - 1.1 / Math.sqrt(11))]);
  trace.enabled = false;
  capture();
  trace.enabled = true;
  expectPixel(capture().at(0, 0), [255, 255, 255, 255]);
  canvas.style.width = "60px";
  expectPixel(capture().at(0, 0), [255, 255, 255, 255]);
});

test("blur makes of an edge what CSS's blur does", async () => {
  const soften = blur();
  const { stage, capture } = await open({ background: "#000", filters: [soften] });
  stage.add(wall({ x: [0, 100], y: [-100, 100] }));
  for (const radius of [1, 3, 6, 12]) {
    soften.radius = radius;
    const image = capture();
    // The slope of a blurred edge is the Gaussian itself.
    const xs = Array.from({ length: 101 }, (_, index) => index - 50);
    const variance = xs.reduce(
      (sum, x) => sum + (x * x * (image.at(x, 0)[1] - image.at(x - 1, 0)[1])) / 255,
      0,
    );
    expect(Math.sqrt(variance) / radius).toBeCloseTo(1, 1);
    expect(Math.abs(image.at(0, 0)[1] + image.at(-1, 0)[1] - 255)).toBeLessThan(3);
  }
});

test("ssao darkens a crease, and spares open ground, the sky and what has no normals", async () => {
  const { stage, capture } = await open({ camera: { position: { y: 3, z: 5 } }, background: "#8af" });
  stage.add(ground({ tile: 0, radius: 8 }));
  stage.add(box({ position: { y: 0.75, z: -0.5 }, size: { x: 4, y: 1.5, z: 1 } }));
  stage.add(wall({ x: [0.5, 1], y: [0, 2], z: 1, color: [0, 0.5, 0, 1] }));
  const plain = capture();
  stage.filters.push(ssao());
  const shaded = capture();
  // The box meets the ground at the origin.
  expect(shaded.at(-5, -2)[0]).toBeLessThan(0.75 * plain.at(-5, -2)[0]);
  expect(plain.at(13, -2)).toEqual([0, expect.closeTo(128, -1), 0, 255]);
  for (const [x, y] of [
    [-5, -30],
    [0, 39],
    [13, -2],
  ])
    expectPixel(shaded.at(x, y), plain.at(x, y));
});

test("distortion shifts the image by what is drawn for it, unless something stands in front", async () => {
  const bend = distortion();
  const { stage, capture } = await open({ filters: [bend] });
  stage.play(dot(4));
  // In tenths of the canvas's height: 1/2 to the right and 1/4 down.
  stage.add(wall({ z: 1, color: [0.5, 0, 0, 0.25], techniques: ["distortion"] }));
  expect(capture().measure()).toMatchObject({ x: expect.closeTo(4, 1), y: expect.closeTo(-2, 1) });
  Object.assign(bend, { strength: 2, dispersion: 0.5 });
  expect([0, 1, 2].map((channel) => Math.round(capture().measure(channel).x))).toEqual([4, 8, 12]);
});

test("a layer with render.distortion is unseen, and bends only what is behind it", async () => {
  const { stage, capture } = await open({ background: "#000" });
  stage.add(wall({ x: [-60, 6], y: [-40, 40], z: -1 }));
  const plain = capture();
  stage.play({ ...dot(40, "soft"), render: { distortion: 0.3 } });
  expect(capture().data).toEqual(plain.data);
  stage.filters.push(distortion());
  const edge = (image, y) =>
    Array.from({ length: 40 }, (_, x) => image.at(x - 10, y)[1]).filter(Boolean).length;
  expect(Math.abs(edge(capture(), 0) - 16)).toBeGreaterThan(1);
  expect(edge(capture(), 30)).toBe(16);
  stage.add(wall({ x: [-60, 6], y: [-40, 40], z: 1 }));
  stage.add(wall({ x: [6, 60], y: [-40, 40], z: 1, color: [0, 0, 0, 1] }));
  expect(capture().data).toEqual(plain.data);
});
