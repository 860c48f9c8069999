import { afterEach, describe, expect, test, vi } from "vitest";
import { batch, cells, expectPixel, MODES, openScene } from "./scene.js";

afterEach(() => void vi.restoreAllMocks());

describe.each(MODES)("%s", (mode) => {
  test("an image is upright, and a positive rotation turns it counter-clockwise", () => {
    const { renderer, draw } = openScene();
    renderer.textures.set("quarters", cells(["#f00", "#0f0", "#00f", "#fff"], 2, 16));
    const look = { mode, texture: "quarters" };
    const upright = draw([batch({ size: 32 }, look)]);
    expectPixel(upright.at(-8, 8), [255, 0, 0]);
    expectPixel(upright.at(8, 8), [0, 255, 0]);
    const turned = draw([batch({ size: 32, rotation: [90] }, look)]);
    expectPixel(turned.at(-8, -8), [255, 0, 0]);
    expectPixel(turned.at(-8, 8), [0, 255, 0]);
  });

  test("in a 5×5 sheet, frame 4.9999 ends row 0 and frame 5 starts row 1", () => {
    const { renderer, draw } = openScene();
    const colors = Array.from(
      { length: 25 },
      (_, at) => `rgb(${(at % 5) * 50} ${Math.floor(at / 5) * 50} 255)`,
    );
    renderer.textures.set("sheet", cells(colors, 5, 7));
    const look = { mode, texture: "sheet", columns: 5, rows: 5 };
    const picture = draw([batch({ x: [-16, 0, 16], frame: [4.9999, 5, 24] }, look)]);
    expectPixel(picture.at(-16, 0), [200, 0, 255]);
    expectPixel(picture.at(0, 0), [0, 50, 255]);
    expectPixel(picture.at(16, 0), [200, 200, 255]);
  });

  test.each([32, 21])("a red cell of %i pixels among green ones shows no green at any size", (cell) => {
    const { renderer, draw } = openScene(272);
    const colors = Array.from({ length: 9 }, (_, at) => (at === 4 ? "#f00" : "#0f0"));
    renderer.textures.set("sheet", cells(colors, 3, cell));
    for (const size of [256, 13.3, 4, 1]) {
      const picture = draw([
        batch({ x: 0.3, size, frame: [4] }, { mode, texture: "sheet", columns: 3, rows: 3 }),
      ]);
      expect(picture.measure(1).sum).toBe(0);
      expect(picture.measure(0).sum / size ** 2).toBeCloseTo(1, 1);
    }
  });

  test("a frame keeps its aspect, and the size is its width", () => {
    const { renderer, draw } = openScene();
    renderer.textures.set("tall", cells(["#fff", "#fff"], 2, 5, 15));
    const picture = draw([batch({ size: 10 }, { mode, texture: "tall", columns: 2 })]);
    expect(picture.measure()).toMatchObject({ width: 10, height: 30 });
  });
});

test("fine stripes drawn small are an even grey", () => {
  const { renderer, draw } = openScene();
  const stripes = Array.from({ length: 100 }, (_, at) => (at % 2 ? "#fff" : "#000"));
  renderer.textures.set("stripes", cells(stripes, 100, 1, 100));
  const picture = draw([batch({ size: 14 }, { texture: "stripes" })]);
  for (let x = -7; x < 7; x++) expectPixel(picture.at(x, 0), [128]);
});

test("alpha is applied once, and the colour of transparent texels does not show", () => {
  const { renderer, draw } = openScene();
  renderer.textures.set("half", new ImageData(Uint8ClampedArray.of(255, 0, 0, 128, 0, 255, 0, 0), 2, 1));
  const picture = draw([batch({ size: 32 }, { texture: "half" })]);
  expectPixel(picture.at(-14, 0), [128, 0, 0]);
  expect(picture.measure(1).sum).toBe(0);
});

test("a sheet wider than the device's limit is scaled down", () => {
  const { regl, renderer, draw } = openScene();
  renderer.textures.set("wide", cells(["#f00", "#0f0"], 2, regl.limits.maxTextureSize / 2, 64));
  const picture = draw([batch({ size: 640, frame: 1 }, { texture: "wide", columns: 2 })]);
  expectPixel(picture.at(0, 0), [0, 255, 0]);
});

test("a name can be set again, can shadow a built-in, and can be deleted", async () => {
  const { renderer, draw } = openScene();
  const particles = [batch()];
  renderer.textures.set("square", await createImageBitmap(cells(["#f00"], 1, 4)));
  expectPixel(draw(particles).at(0, 0), [255, 0, 0]);
  await renderer.textures.set(
    "square",
    Object.assign(new Image(), { src: cells(["#00f"], 1, 4).toDataURL() }),
  );
  expectPixel(draw(particles).at(0, 0), [0, 0, 255]);
  renderer.textures.delete("square");
  expectPixel(draw(particles).at(0, 0), [255, 255, 255]);
});

test("a URL is loaded, and nothing is drawn until then", async () => {
  const { draw } = openScene();
  const particles = [batch({}, { texture: cells(["#0f0"], 1, 4).toDataURL() })];
  expectPixel(draw(particles).at(0, 0), [0, 0, 0]);
  await expect.poll(() => draw(particles).at(0, 0)).toEqual([0, 255, 0, 255]);
});

test("an unknown name is reported once, spares other layers, and works once it is set", () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  const { renderer, draw } = openScene();
  const particles = [batch({ x: -16 }, { texture: "moth" }), batch({ x: 16 })];
  draw(particles);
  expect(draw(particles).measure().x).toBe(16);
  expect(logged.mock.calls).toEqual([[expect.stringContaining('textures.set("moth", image)')]]);
  renderer.textures.set("moth", cells(["#fff"], 1, 4));
  expect(draw(particles).measure().x).toBe(0);
});

test("a URL with no image is reported with the URL", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  const { renderer, draw } = openScene();
  const particles = [batch({}, { texture: "/no-such-image.png" })];
  await expect
    .poll(() => (draw(particles), logged.mock.calls.join()))
    .toMatch(/no image.*no-such-image\.png/);
  await expect(renderer.textures.set("leaf", "/nor-this.png")).rejects.toThrow(/"leaf".*nor-this\.png/);
});

test("a source that is no picture is refused", () => {
  const { textures } = openScene().renderer;
  expect(() => textures.set("leaf", null as never)).toThrow(/ImageData for "leaf", found null/);
  expect(() => textures.set("leaf", new OffscreenCanvas(0, 4))).toThrow(/"leaf".*0×4 pixels/);
});
