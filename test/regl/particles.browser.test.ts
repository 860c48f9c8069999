import { describe, expect, test } from "vitest";
import { batch, expectPixel, MODES, openScene, type Rgba } from "./scene.js";

describe.each(MODES)("%s", (mode) => {
  test("columns give each particle its own place, size and colour", () => {
    const values = { x: [-16, 10], y: [8, -20], size: [4, 10], r: [1, 0], g: [0, 1], b: 0 };
    const image = openScene().draw([batch(values, { mode })]);
    expect(image.measure(0)).toEqual({ sum: 16, x: -16, y: 8, width: 4, height: 4 });
    expect(image.measure(1)).toEqual({ sum: 100, x: 10, y: -20, width: 10, height: 10 });
  });

  test("only the first `count` values of a column are drawn", () => {
    expect(
      openScene()
        .draw([batch({ x: [-16, 16] }, { mode, count: 1 })])
        .measure().x,
    ).toBe(-16);
  });

  test("a circle has the area πr², and soft falls off as (1 − r²)³, in any cell of a sheet", () => {
    const { draw } = openScene();
    const style = { mode, columns: 4, rows: 2 };
    const circle = draw([batch({ size: 40, frame: [5] }, { ...style, texture: "circle" })]);
    expect(circle.measure().sum / (Math.PI * 20 ** 2)).toBeCloseTo(1, 2);
    const soft = draw([batch({ size: 40, frame: [5] }, { ...style, texture: "soft" })]);
    for (const x of [0, 5, 10, 15, 19]) {
      expectPixel(soft.at(x, 0), [255 * (1 - ((x + 0.5) ** 2 + 0.25) / 400) ** 3]);
    }
  });

  test("a square turned by 45° keeps its area and reaches √2 times as far", () => {
    const { sum, width } = openScene()
      .draw([batch({ size: 20, rotation: [45] }, { mode })])
      .measure();
    expect(Math.abs(sum / 400 - 1)).toBeLessThan(0.01);
    expect(Math.abs(width - 20 * Math.SQRT2)).toBeLessThan(2.5);
  });

  test("a view that scales the world scales sizes too", () => {
    const view = [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1];
    const image = openScene().draw([batch({ x: [5] }, { mode })], undefined, view);
    expect(image.measure()).toMatchObject({ x: 10, width: 16 });
  });

  // Under a pixel, light is in proportion to the width; above, to the area.
  test.each([
    ["square", 0.2, 0.2],
    ["circle", 0.5, (0.5 * Math.PI) / 4],
    ["soft", 1, Math.PI / 16],
    ["soft", 1.7, (1.7 ** 2 * Math.PI) / 16],
    ["circle", 3, (9 * Math.PI) / 4],
  ])("a %s of %f pixels gives the same light wherever it is", (texture, size, light) => {
    const { draw } = openScene(16);
    for (let step = 0; step < 8; step++) {
      const moving = batch({ x: [step / 8], y: [step / 4], size, rotation: 30 }, { mode, texture });
      expect(Math.abs(draw([moving]).measure().sum / light - 1)).toBeLessThan(0.05);
    }
  });

  test("an opaque speck always covers one pixel", () => {
    const { draw } = openScene(16);
    for (let step = 0; step < 8; step++) {
      const speck = batch(
        { x: [step / 8], y: [step / 4], size: 0.1 },
        { mode, texture: "soft", blend: "opaque" },
      );
      expect(draw([speck]).measure().sum).toBe(1);
    }
  });

  test("a size of 0 or NaN draws nothing", () => {
    expect(
      openScene()
        .draw([batch({ size: [0, -0, NaN] }, { mode, blend: "opaque" })])
        .measure().sum,
    ).toBe(0);
  });

  test("a size curve is interpolated with far more than 8 bits", () => {
    // One step of 8 bits over this range is 4 pixels.
    const sizeCurve = Float32Array.of(1000, 10.3, 21.7);
    const image = openScene().draw([batch({ size: 1, age: [3], life: [4] }, { mode, sizeCurve })]);
    expect(Math.sqrt(image.measure().sum)).toBeCloseTo((10.3 + 21.7) / 2, 1);
  });

  test.each([2, 241, 5000])("a colour curve of %i samples multiplies the particle's colour", (samples) => {
    const colorCurve = Float32Array.from({ length: samples * 4 }, (_, at) => {
      const t = Math.floor(at / 4) / (samples - 1);
      return [t, 1 - t, 1, 1 - t / 2][at % 4];
    });
    const ages = [0, 0.3, 1, 1.5];
    const particles = batch({ x: [-24, -8, 8, 24], age: ages, b: 0.5 }, { mode, colorCurve });
    const image = openScene().draw([particles]);
    ages.forEach((age, index) => {
      const t = Math.min(age, 1);
      expectPixel(
        image.at(index * 16 - 24, 0),
        [t, 1 - t, 0.5].map((value) => 255 * value * (1 - t / 2)),
      );
    });
  });
});

describe("blends", () => {
  const source = [0.8, 0.4, 0.2];
  const alpha = 0.5;
  const values = { r: source[0], g: source[1], b: source[2], a: alpha };
  const formulas = {
    alpha: (s: number, d: number) => s * alpha + d * (1 - alpha),
    additive: (s: number, d: number) => s * alpha + d,
    multiply: (s: number, d: number) => d * (s * alpha + 1 - alpha),
    screen: (s: number, d: number) => 1 - (1 - s * alpha) * (1 - d),
    opaque: (s: number) => s,
  };
  const blends = Object.keys(formulas) as (keyof typeof formulas)[];

  test.each(blends)("%s follows its formula, and leaves the pixels beside a circle alone", (blend) => {
    const behind: Rgba = [0.2, 0.4, 0.6, 1];
    const image = openScene().draw([batch({ ...values, size: 20 }, { blend, texture: "circle" })], behind);
    expectPixel(image.at(0, 0), [...source.map((s, index) => 255 * formulas[blend](s, behind[index])), 255]);
    expect(image.at(9, 9)).toEqual([51, 102, 153, 255]);
  });

  test.each([
    ["alpha", [102, 51, 26, 128]],
    ["additive", [102, 51, 26, 102]],
    ["screen", [102, 51, 26, 102]],
    // 0.5 × (1 − luma), with a luma of 0.4706.
    ["multiply", [0, 0, 0, 67.5]],
    ["opaque", [204, 102, 51, 255]],
  ] as const)("%s leaves premultiplied colour on a transparent canvas", (blend, expected) => {
    expectPixel(
      openScene()
        .draw([batch(values, { blend })], [0, 0, 0, 0])
        .at(0, 0),
      [...expected],
    );
  });

  test("batches and their particles are drawn in order", () => {
    const red = batch({ g: 0, b: 0, a: 0.5 });
    const greenThenBlue = batch({ r: 0, g: [1, 0], b: [0, 1], a: 0.5 });
    expectPixel(openScene().draw([red, greenThenBlue]).at(0, 0), [32, 64, 128]);
  });

  test("opaque particles hide what is behind them, and blended ones do not", () => {
    const { draw } = openScene();
    const behind = batch({ z: -1, r: 0, b: 0 });
    expectPixel(draw([batch({ g: 0, b: 0 }, { blend: "opaque" }), behind]).at(0, 0), [255, 0, 0]);
    expectPixel(draw([batch({ g: 0, b: 0 }), behind]).at(0, 0), [0, 255, 0]);
  });
});
