import { expect, test } from "vitest";
import { Appearance } from "../../src/drawing/appearance.js";
import { imageOf } from "../../src/drawing/textures.js";
import { readEffect } from "../../src/format/read.js";
import { importEffect } from "sparkdrift/import";
import { programOf } from "../../src/shaders/program.js";
import { createWorld, EffectError } from "sparkdrift";

function refusal(effect): EffectError {
  try {
    readEffect(effect);
  } catch (error) {
    if (error instanceof EffectError) return error;
    throw error;
  }
  throw new Error("The effect was accepted.");
}

const sum = (count: number, term: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => term(index)).join("+");

test.each([
  ["r = facnig", 5, 'Did you mean "facing"?'],
  ["x = u", 1, 'Allowed: "u", "v", "r", "g", "b"'],
  ["heat = u", 1, '"heat" cannot be assigned'],
  ["r = tint", 5, 'Did you mean "tint.r"?'],
  ["r = sample(maks, u, v).r", 12, 'unknown texture "maks". Did you mean "mask"?'],
  ["r = sample(mask, u, v)", 5, "a sample is a colour"],
  ["r = sample(mask, u, v).x", 24, 'expected "r", "g", "b" or "a"'],
  ["r = sample(mask, u).r", 5, "found 2 arguments"],
  ["r = sample(1, u, v).r", 12, "expected the name of one of the layer's"],
  ["r = mask", 5, 'unknown name "mask"'],
  [" u += a", 2, "the sprite has been read by now"],
  [`r = ${sum(13, () => "u*random()")}`, 7 + 12 * 11, "may read 12 values"],
  [`r = ${sum(17, () => "noise(u,1)")}`, 5 + 16 * 11, "sample and noise 16 times"],
])("%s is refused at column %i", (formula, column, message) => {
  const layer = { attributes: { heat: 0 }, textures: { mask: "noise" }, onPixel: [formula] };
  const error = refusal({ params: { tint: "#fff" }, layers: [layer] });
  expect([error.path, error.column]).toEqual(["layers[0].onPixel[0]", column]);
  expect(error.message).toContain(message);
});

test.each([
  [{ size: "sample(mask, 0, 0).r", textures: { mask: "noise" } }, 'only "onPixel" can sample'],
  [{ onUpdate: ["r = u"] }, 'unknown name "u"'],
  [{ textures: { a: "ring", b: "ring", c: "ring", d: "ring", e: "ring" } }, "textures: expected"],
  [{ onPixel: Array(8).fill(`r = ${sum(40, () => "2")}`) }, "may have 256 numbers"],
  [{ onPixel: Array(32).fill(`r = ${sum(40, () => "r")}`) }, "may have 768 operations"],
  [{ render: { gradient: Array(17).fill("#fff") } }, "render.gradient: expected"],
  [
    { params: { p: "red", q: "red", s: "red" }, render: { gradient: ["p", "q", "s"], dissolve: {} } },
    "render.dissolve: a material may read 12",
  ],
])("a mistake or a limit is named: %#", (effect, message) => {
  expect(refusal(effect).message).toContain(message);
});

async function drawn(effect) {
  const world = await createWorld();
  world.play({ emit: { bursts: [{ count: 1 }] }, ...effect });
  world.update(0.01);
  const [batch] = world.batches();
  const images = (batch.style.pixelProgram?.textures ?? []).map(() => imageOf("square"));
  const appearance = new Appearance(batch, { sprite: "soft", images }, 64);
  const { key, variant } = appearance.pipeline({ technique: "color", fog: null, depth: null });
  const { vertex, fragment } = programOf(variant);
  world.dispose();
  return { batch, key, text: vertex + fragment };
}

const material = (name: string, [first, second]: number[], color: string) => ({
  params: { [name]: first },
  attributes: { [`${name}Own`]: second },
  textures: { [`${name}Map`]: `${name}.png` },
  sprite: { scroll: { x: first, y: second }, tile: { x: second } },
  render: { gradient: [color, "#fff"], dissolve: { amount: second, edge: second, edgeColor: color } },
  onPixel: [
    `r = sample(${name}Map, u * ${first}, v * ${second}).g * ${name} + pow(u, ${second}) * ${name}Own`,
  ],
});

test("effects that differ only in numbers and names share a shader, which holds neither", async () => {
  const one = await drawn(material("zebra", [1, 1], "#000"));
  const other = await drawn(material("okapi", [-731.25, 0], "#f80"));
  expect([other.key, other.text]).toEqual([one.key, one.text]);
  expect(other.text).not.toMatch(/okapi|731/);
});

test("the longest gradient fits, beside the other keys", () => {
  const { render, ...rest } = material("zebra", [1, 1], "#000");
  const { layers } = readEffect({ ...rest, render: { ...render, gradient: Array(16).fill("#fff") } });
  expect(layers[0].material.program.textures).toEqual(["zebra.png", "noise"]);
});

test("a layer without a material has no inputs, and no code for one", async () => {
  const { batch, text } = await drawn({ textures: { unused: "noise" }, size: { start: 1, end: 0 } });
  expect([batch.pixelInputs, batch.style.pixelProgram, batch.sizeCurve[0]]).toEqual([undefined, null, 1]);
  expect(text).not.toMatch(/pixelInputs|bounded|readSprite/);
});

test("many formulas of one name take one input", () => {
  const { layers } = readEffect({ onPixel: [`r = ${sum(20, (index) => `u * sin(t * ${index})`)}`] });
  expect(layers[0].material.inputs.filter(({ is }) => is === "formula")).toHaveLength(1);
});

test("an opened file brings its material's textures", async () => {
  const effect = { textures: { mask: "mask.png" }, render: { dissolve: { texture: "cracks.png" } } };
  const picture = { width: 1, height: 1, data: new Uint8Array(4) };
  const { textures } = await importEffect(JSON.stringify(effect), { textures: () => picture });
  expect(Object.keys(textures).sort()).toEqual(["cracks.png", "mask.png"]);
});
