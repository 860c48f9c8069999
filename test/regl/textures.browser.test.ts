import { afterEach, describe, expect, test, vi } from "vitest";
import { EMOJI_FONTS } from "../../src/pictures/emoji.js";
import { dot, open } from "./staging.js";
import { batch, cells, expectPixel, MODES, openScene } from "./scene.js";

afterEach(() => void vi.restoreAllMocks());

describe.each(MODES)("%s", (mode) => {
  test("an image is upright, and a positive rotation turns it counter-clockwise", () => {
    const { renderer, draw } = openScene();
    renderer.textures.set("quarters", cells(["#f00", "#0f0", "#00f", "#fff"], 2, 16));
    const style = { mode, texture: "quarters" };
    const upright = draw([batch({ size: 32 }, style)]);
    expectPixel(upright.at(-8, 8), [255, 0, 0]);
    expectPixel(upright.at(8, 8), [0, 255, 0]);
    const turned = draw([batch({ size: 32, rotation: [90] }, style)]);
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
    const style = { mode, texture: "sheet", columns: 5, rows: 5 };
    const image = draw([batch({ x: [-16, 0, 16], frame: [4.9999, 5, 24] }, style)]);
    expectPixel(image.at(-16, 0), [200, 0, 255]);
    expectPixel(image.at(0, 0), [0, 50, 255]);
    expectPixel(image.at(16, 0), [200, 200, 255]);
  });

  test.each([32, 21])("a red cell of %i pixels among green ones shows no green at any size", (cell) => {
    const { renderer, draw } = openScene(272);
    const colors = Array.from({ length: 9 }, (_, at) => (at === 4 ? "#f00" : "#0f0"));
    renderer.textures.set("sheet", cells(colors, 3, cell));
    for (const size of [256, 13.3, 4, 1]) {
      const image = draw([
        batch({ x: 0.3, size, frame: [4] }, { mode, texture: "sheet", columns: 3, rows: 3 }),
      ]);
      expect(image.measure(1).sum).toBe(0);
      expect(image.measure(0).sum / size ** 2).toBeCloseTo(1, 1);
    }
  });

  test("a frame keeps its aspect, and the size is its width", () => {
    const { renderer, draw } = openScene();
    renderer.textures.set("tall", cells(["#fff", "#fff"], 2, 5, 15));
    const image = draw([batch({ size: 10 }, { mode, texture: "tall", columns: 2 })]);
    expect(image.measure()).toMatchObject({ width: 10, height: 30 });
  });
});

test("fine stripes drawn small are an even grey", () => {
  const { renderer, draw } = openScene();
  const stripes = Array.from({ length: 100 }, (_, at) => (at % 2 ? "#fff" : "#000"));
  renderer.textures.set("stripes", cells(stripes, 100, 1, 100));
  const image = draw([batch({ size: 14 }, { texture: "stripes" })]);
  for (let x = -7; x < 7; x++) expectPixel(image.at(x, 0), [128]);
});

test("alpha is applied once, and the colour of transparent texels does not show", () => {
  const { renderer, draw } = openScene();
  renderer.textures.set("half", new ImageData(Uint8ClampedArray.of(255, 0, 0, 128, 0, 255, 0, 0), 2, 1));
  const image = draw([batch({ size: 32 }, { texture: "half" })]);
  expectPixel(image.at(-14, 0), [128, 0, 0]);
  expect(image.measure(1).sum).toBe(0);
});

test("a sheet wider than the device's limit is scaled down", () => {
  const { regl, renderer, draw } = openScene();
  renderer.textures.set("wide", cells(["#f00", "#0f0"], 2, regl.limits.maxTextureSize / 2, 64));
  const image = draw([batch({ size: 640, frame: 1 }, { texture: "wide", columns: 2 })]);
  expectPixel(image.at(0, 0), [0, 255, 0]);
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

test("a source that is no image is refused", () => {
  const { textures } = openScene().renderer;
  expect(() => textures.set("leaf", null as never)).toThrow(/ImageData for "leaf", found null/);
  expect(() => textures.set("leaf", new OffscreenCanvas(0, 4))).toThrow(/"leaf".*0×4 pixels/);
});

const FRAMED = [{ mode: "billboard" }, { mode: "point" }, { mode: "flat", axis: "normal" }];

describe.each(FRAMED)("frames of a $mode", (form) => {
  test("blendFrames fades each into the next, and the last into the first", () => {
    const { renderer, draw } = openScene();
    renderer.textures.set("sheet", cells(["#f00", "#0f0", "#00f", "#fff"], 2, 8));
    const style = { ...form, texture: "sheet", columns: 2, rows: 2, frameCount: 3 };
    const values = { x: [-16, 0, 16], frame: [0.25, 1, 2.75], uz: 1 };
    const blended = draw([batch(values, { ...style, blendFrames: true })]);
    expectPixel(blended.at(-16, 0), [191, 64, 0]);
    expectPixel(blended.at(0, 0), [0, 255, 0]);
    expectPixel(blended.at(16, 0), [191, 0, 64]);
    expectPixel(draw([batch(values, style)]).at(16, 0), [0, 0, 255]);
  });

  test("the nearest filter keeps the edge between two texels hard", () => {
    const { renderer, draw } = openScene();
    renderer.textures.set("art", cells(["#f00", "#0f0"], 2, 1, 2));
    const pixels = (filter: string) =>
      draw([batch({ size: 32, uz: 1 }, { ...form, texture: "art", filter })]);
    expectPixel(pixels("nearest").at(-1, 0), [255, 0, 0]);
    expectPixel(pixels("nearest").at(0, 0), [0, 255, 0]);
    expectPixel(pixels("linear").at(0, 0), [(255 * 15) / 32, (255 * 17) / 32, 0]);
  });

  test("rectangles keep their proportions and their own pivots, and show nothing of their neighbours", () => {
    const { renderer, draw } = openScene();
    renderer.textures.set("atlas", cells(["#0f0", "#f00", "#0f0"], 3, 20));
    const rectangles = [
      { x: 20, y: 0, width: 20, height: 20 },
      { x: 30, y: 2, width: 10, height: 4 },
    ];
    const style = { ...form, texture: "atlas", rectangles, frameCount: 2, pivot: { x: 0, y: -0.5 } };
    const [large, small] = [0, 1].map((frame) => draw([batch({ size: 20, frame, uz: 1 }, style)]));
    expect(large.measure()).toMatchObject({ width: 20, height: 20, y: 10 });
    expect(small.measure()).toMatchObject({ width: 10, height: 4, x: 0, y: 2 });
    expect(large.measure(1).sum + small.measure(1).sum).toBe(0);
  });
});

test("a rectangle that leaves its texture is reported, and is transparent there", () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  const { renderer, draw } = openScene();
  renderer.textures.set("atlas", cells(["#fff"], 1, 8));
  const rectangles = [{ x: 4, y: 4, width: 8, height: 8 }];
  expect(draw([batch({}, { texture: "atlas", rectangles })]).measure()).toMatchObject({
    sum: 16,
    x: -2,
    y: 2,
  });
  expect(logged.mock.calls).toEqual([[expect.stringMatching(/Frame 0 reaches \(12, 12\).*"atlas" is 8×8/)]]);
});

test("a built-in image needs no registering: the ring is hollow", () => {
  const image = openScene().draw([batch({ size: 60 }, { texture: "ring" })]);
  expect(image.at(0, 0)[0]).toBeLessThan(10);
  expect(image.measure().width).toBeGreaterThan(40);
});

test("a texture may be a file's bytes or raw pixels", async () => {
  const { renderer, draw } = openScene();
  const png = async (color: string) => (await fetch(cells([color], 1, 4).toDataURL())).blob();
  const sources = [
    [await png("#f00"), [255, 0, 0]],
    [await (await png("#0f0")).arrayBuffer(), [0, 255, 0]],
    [new Uint8Array(await (await png("#00f")).arrayBuffer()), [0, 0, 255]],
    [{ width: 1, height: 1, data: Uint8Array.of(255, 255, 0, 128) }, [128, 128, 0]],
  ] as const;
  for (const [source, expected] of sources) {
    await renderer.textures.set("mine", source);
    expectPixel(draw([batch({}, { texture: "mine" })]).at(0, 0), [...expected]);
  }
  await expect(renderer.textures.set("mine", new Uint8Array(16))).rejects.toThrow(
    /"mine".*not an image file/,
  );
  expect(() => renderer.textures.set("mine", { width: 2, height: 2, data: new Uint8Array(12) })).toThrow(
    /need 16 bytes of RGBA, found 12/,
  );
});

test("a worker loads a URL, and hears when it has arrived", async () => {
  const script = `import { TextureLibrary } from "${new URL("../../src/drawing/textures.ts", location.origin + new URL(import.meta.url).pathname)}";
    const url = "${cells(["#0f0"], 1, 4).toDataURL()}";
    const library = new TextureLibrary(() => postMessage([...library.find(url).sheet({ columns: 1, rows: 1 }, 64).data.slice(0, 4)]));
    library.find(url);`;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), {
    type: "module",
  });
  const { data } = await new Promise<MessageEvent>((onmessage, onerror) =>
    Object.assign(worker, { onmessage, onerror }),
  );
  worker.terminate();
  expect(data).toEqual([0, 255, 0, 255]);
});

test("emoji are a texture, with one in each cell, as a 2D canvas draws them", async () => {
  const { stage, capture } = await open();
  const pen = new OffscreenCanvas(128, 128).getContext("2d")!;
  pen.font = `${0.74 * 128}px ${EMOJI_FONTS}`;
  ["❤", "☺"].forEach((emoji, startFrame) => {
    pen.clearRect(0, 0, 128, 128);
    pen.fillText(emoji, 4, 96);
    const ink = pen
      .getImageData(0, 0, 128, 128)
      .data.reduce((sum, byte, at) => sum + (at % 4 === 3 ? byte : 0), 0);
    const emitter = stage.play({ ...dot(64), sprite: { texture: "❤☺", columns: 2, fps: 0, startFrame } });
    // At half the size, a quarter of the area.
    expect(capture().measure(3).sum / (ink / 255 / 4)).toBeCloseTo(1, 1);
    emitter.kill();
  });
});
