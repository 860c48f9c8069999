import { encode } from "fast-png";
import { deflateSync, gzipSync } from "node:zlib";
// oxlint-disable-next-line import/no-unassigned-import -- Pixi reads `navigator` as it loads.
import "../../src/pixi/navigator.js";
import { BufferImageSource, Texture } from "pixi.js";
import { importEffect } from "sparkdrift/import";
import { expect, test } from "vitest";
import {
  corpus,
  DESIGNER,
  embedding,
  fixture,
  INTERLACED,
  LEGACY,
  pex,
  pixels,
  pixi,
  plist,
  tiff,
} from "./files.js";

const PICTURE = pixels(6, 4);
const PNG = encode(PICTURE);

async function textureOf(file, options) {
  const { effect, textures, warnings } = await importEffect(file, options);
  expect(warnings).toEqual([]);
  expect(Object.keys(textures)).toEqual([effect.sprite.texture]);
  return { effect, texture: textures[effect.sprite.texture] };
}

test.each([
  ["gzip", gzipSync],
  ["zlib", deflateSync],
  ["nothing", (bytes) => bytes],
])("an embedded PNG or TIFF that is packed by %s comes out whole", async (_name, pack) => {
  expect([...(await textureOf(embedding(pack(PNG)))).texture]).toEqual([...PNG]);
  expect((await textureOf(embedding(pack(tiff(PICTURE))))).texture).toEqual(PICTURE);
});

test.each([
  ["an RGBA PNG", PNG, true],
  ["a JPEG", fixture("picture.jpg"), false],
  [
    "a PNG of grey and alpha",
    encode({ width: 1, height: 1, channels: 2, data: Uint8Array.of(9, 99) }),
    false,
  ],
])("the alpha of %s counts twice only if Cocos premultiplies it", async (_name, bytes, isTwice) => {
  const { effect } = await textureOf(embedding(bytes));
  expect(effect.onPixel !== undefined).toBe(isTwice);
});

test.each(["lzw.tiff", "deflate.tiff"])("%s is decoded", async (name) => {
  expect((await textureOf(embedding(fixture(name)))).texture).toEqual(pixels(48, 40));
});

test("a premultiplied TIFF comes out straight", async () => {
  const file = tiff({ width: 1, height: 1, data: [51, 20, 0, 51] }, { 338: [3, 1, 1] });
  expect([...(await textureOf(embedding(file))).texture.data]).toEqual([255, 100, 0, 51]);
});

test("a TIFF with a palette keeps its alpha", async () => {
  const { data } = (await textureOf(embedding(fixture("palette-alpha.tiff")))).texture;
  const [red, green, blue] = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ];
  const wanted = [red, green, blue, blue, green, red].flatMap((color, index) => [...color, 255 - 51 * index]);
  expect([...data]).toEqual(wanted);
});

test("in a TIFF where 0 is white, an alpha of 0 is still clear", async () => {
  const file = tiff({ width: 2, height: 1, data: [0, 0, 55, 200] }, { 262: [3, 1, 0], 277: [3, 1, 2] });
  expect([...(await textureOf(embedding(file))).texture.data]).toEqual([
    255, 255, 255, 0, 200, 200, 200, 200,
  ]);
});

test("Cocos stretches a picture to a square, and Starling does not", async () => {
  const values = { ...DESIGNER, textureImageData: fixture("picture.jpg").toString("base64") };
  const { effect } = await textureOf(plist(values));
  expect([effect.render.aspect, effect.sprite.texture]).toEqual([1.5, expect.stringMatching(/\.jpg$/)]);
  expect((await textureOf(pex(values))).effect.render.aspect).toBeUndefined();
});

test("two files' pictures of one name get different names", async () => {
  const [a, b] = await Promise.all([0, 1].map((seed) => textureOf(embedding(tiff(pixels(2, 2, seed))))));
  expect(a.effect.sprite.texture).not.toBe(b.effect.sprite.texture);
});

test("a given texture comes before the embedded one, by name or from a function", async () => {
  const given = pixels(3, 3);
  for (const textures of [
    { "art/dot.webp": given },
    async (name) => (name === "dot.png" ? given : undefined),
  ])
    expect((await textureOf(embedding(PNG), { textures })).texture).toBe(given);
});

test.each([
  ["text that is not base64", plist({ ...DESIGNER, textureImageData: "#!?" })],
  ["gzip that is cut short", embedding(gzipSync(PNG).subarray(0, 40))],
  ["a PNG that is cut short", embedding(PNG.subarray(0, 60))],
  ["a TIFF that is cut short", embedding(tiff(PICTURE).subarray(0, 50))],
  ["no image", embedding(gzipSync("hello"))],
])("with %s embedded, the effect still plays, with a warning", async (_name, file) => {
  const { effect, textures, warnings } = await importEffect(file);
  expect([effect.sprite, textures]).toEqual([undefined, {}]);
  expect(warnings[0]).toMatch(/^textureImageData: the embedded image cannot be read/);
});

test("Pixi's scale multiplies the texture's width, which is assumed with a warning where it is not known", async () => {
  const file = { ...LEGACY, scale: { start: 0.5, end: 0.5 } };
  expect((await textureOf(file, { textures: { a: PNG } })).effect.size).toBe(3);
  expect(await importEffect(file, { textures: { a: { width: 10, height: 10 } } })).toEqual(
    expect.objectContaining({ effect: expect.objectContaining({ size: 5 }), textures: {}, warnings: [] }),
  );
  for (const textures of [undefined, { a: "https://example.com/a.png" }]) {
    const { effect, warnings } = await importEffect(file, { textures });
    expect([effect.size, warnings]).toEqual([32, [expect.stringContaining("assumed to be 64 pixels")]]);
  }
});

test("several textures become one sheet, with each in its own frame", async () => {
  const [red, green, blue] = [
    [255, 0, 0, 255],
    [0, 255, 0, 128],
    [0, 0, 255, 0],
  ];
  const wanted = [
    pixels(9, 2).data,
    PICTURE.data,
    [red, green, blue, blue, green, red].flat(),
    [7, 7, 7, 200],
  ];
  const grey = encode({ width: 1, height: 1, channels: 2, data: Uint8Array.of(7, 200) });
  const textures = { a: pixels(9, 2), b: PNG, c: fixture("palette.png"), d: grey };
  const { effect, texture } = await textureOf(pixi({ textureRandom: { textures: [..."abcd"] } }), {
    textures,
  });
  const cut = ({ x, y, width, height }) =>
    Array.from({ length: height }, (_, row) => {
      const start = ((y + row) * texture.width + x) * 4;
      return [...texture.data.subarray(start, start + width * 4)];
    }).flat();
  expect(effect.sprite.frames.map(cut)).toEqual(wanted.map((data) => [...data]));
  expect(effect.size).toBe(9);
});

test("a config may hold the textures of Pixi 8, wherever it names one", async () => {
  const texture = new Texture({ source: new BufferImageSource({ ...PICTURE, resource: PICTURE.data }) });
  for (const behaviors of [
    { textureSingle: { texture } },
    { textureRandom: { textures: [texture, texture] } },
    { animatedSingle: { anim: { framerate: 5, textures: [texture, { texture, count: 2 }] } } },
  ]) {
    const imported = await textureOf(pixi(behaviors));
    expect([imported.effect.size, imported.texture]).toEqual([PICTURE.width, PICTURE]);
  }
});

test("pictures that are too tall to stack within the limit lie side by side", async () => {
  const file = pixi({ textureRandom: { textures: ["a", "b"] } });
  const { texture } = await textureOf(file, { textures: { a: pixels(1100, 2049), b: pixels(1100, 2049) } });
  expect([texture.width, texture.height]).toEqual([2200, 2049]);
});

test.each([
  [{ a: PICTURE }, /no texture was given for "b", so "a" alone/],
  [{ a: PICTURE, b: "b.png" }, /cannot be put into one sheet .*"a" alone/],
  [{ a: PICTURE, b: INTERLACED }, /one sheet \(its pixels cannot be read here\)/],
])("where a sheet cannot be made, the first texture is drawn", async (textures, message) => {
  const { effect, warnings } = await importEffect(pixi({ textureRandom: { textures: ["a", "b"] } }), {
    textures,
  });
  expect([effect.sprite, warnings]).toEqual([{ texture: "a" }, [expect.stringMatching(message)]]);
});

for (const [name, bytes] of corpus("plist", "pex")) {
  if (!/(textureImageData<\/key>\s*<string>|data=")\w/.test(bytes) || name === "objc-ExplodingRing.plist")
    continue;
  test(`${name} gives its texture`, async () => {
    const { effect, textures } = await importEffect(bytes);
    expect(textures[effect.sprite.texture]).toBeDefined();
  });
}
