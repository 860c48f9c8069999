import { defineBehavior } from "sparkdrift";
import { expect, test } from "vitest";
import { Expression, nodesOf } from "../../src/format/expression/expression.js";
import { readEffect } from "../../src/format/read.js";
import { expectNear, newborn } from "../playing.js";

const layerOf = (effect, scripts) => readEffect(effect, scripts).layers[0];

test("every place that takes a colour takes CSS's, and holds hex once checked", () => {
  const effectIn = (red, clear, blue, green) => ({
    params: { tint: blue },
    color: {
      start: [red, blue],
      end: { pick: [green, clear] },
      overLife: [red, green],
      overSpeed: { range: [0, 1], curve: [[0.5, blue]] },
    },
    trail: { color: [clear, red] },
    light: { color: green },
  });
  const css = effectIn("ReD", "transparent", "rgb(0 0 100% / 0.2)", "hsla(120deg, 100%, 50%, 1)");
  expect(readEffect(css)).toEqual(readEffect(effectIn("#ff0000", "#00000000", "#0000ff33", "#00ff00")));
});

test.each(["orange", " Orange ", "(orange)", "rgb(255, 165, 0)", " rgb(255 165 0)", "(#ffa500)"])(
  "the lone colour %j is hex text, and no expression",
  (color) => {
    const { document, layers } = readEffect({ color, trail: { color: "orange" } });
    expect([layers[0].color, document.color, layers[0].trail.color]).toEqual(Array(3).fill("#ffa500"));
  },
);

test("colours in an expression are colour nodes, and `tan` is a function only when it is called", () => {
  const { tree } = layerOf({ color: "mix(red, rgb(0 128 255), t) + tan * tan(t)" }).color;
  expect(nodesOf(tree).flatMap(({ hex }) => hex ?? [])).toEqual(["#ff0000", "#0080ff", "#d2b48c"]);
});

test("a particle gets the mix of two CSS colours", async () => {
  const { r, g, b, a } = await newborn(1, { color: "mix(red, hsl(240 100% 50% / 20%), 0.25)" });
  expectNear([r[0], g[0], b[0], a[0]], [0.75, 0, 0.25, 0.75 + 0.25 * 0.2], 1e-6);
});

test("a param, an attribute or a script's attribute hides the colour of exactly its name", () => {
  const script = defineBehavior("shade", { attributes: { gold: 0 } });
  const hiding = [
    { params: { gold: "#00f" } },
    { params: { gold: 0.5 } },
    { attributes: { gold: 0.5 } },
    { behaviors: [{ type: "shade" }] },
  ];
  for (const keys of hiding) {
    expect(layerOf({ ...keys, color: "gold" }, [script.format]).color.tree.name).toBe("gold");
    expect(layerOf({ ...keys, color: "Gold" }, [script.format]).color).toBe("#ffd700");
  }
  const { layers } = readEffect({ layers: [{ attributes: { gold: 1 } }, { color: "gold" }] });
  expect(layers[1].color).toBe("#ffd700");
});

test("a script's colour setting takes CSS, in its default and in a file", () => {
  const { format } = defineBehavior("paint", {
    settings: { from: { type: "color", default: "navy" }, to: { type: "color" } },
  });
  const { scripts } = layerOf({ behaviors: [{ type: "paint", to: "rgb(1 2 3)" }] }, [format]);
  expect(scripts).toEqual([{ type: "paint", from: "#000080", to: "#010203" }]);
});

test.each(["112233", "123", "ff8800", "11223344", "1e5", "1e99", "12ab34", "0b1", "002", "FFF", "face"])(
  "%j is refused with the # that it lacks",
  (digits) => {
    for (const effect of [
      { color: digits },
      { color: { start: ` ${digits} ` } },
      { color: ["red", digits] },
      { color: { overLife: [digits] } },
      { light: { color: digits } },
      { params: { tint: digits } },
    ])
      expect(() => readEffect(effect)).toThrow(`Did you mean "#${digits}"?`);
  },
);

test.each([
  ["0", 0],
  ["000", 0],
  ["0000", 0],
  ["000000", 0],
  ["00000000", 0],
  ["0.5", 0.5],
  ["1", 1],
  ["1e0", 1],
])("%j is an opaque grey of %d", async (color, grey) => {
  const { r, g, b, a } = await newborn(1, { color });
  expect([...r, ...g, ...b, ...a]).toEqual([grey, grey, grey, 1]);
});

test("where no expression may stand, zeros lack their # too", () => {
  for (const effect of [{ color: ["red", "000"] }, { light: { color: "000" } }, { params: { tint: "000" } }])
    expect(() => readEffect(effect)).toThrow('Did you mean "#000"?');
});

test.each([
  { color: "1" },
  { color: "0.5" },
  { color: "10" },
  { color: "1e-1" },
  { color: "123 / 255" },
  { color: "a" },
  { color: "face", params: { face: "red" } },
  { color: "bad", attributes: { bad: 1 } },
])("%j is an expression", (effect) => {
  expect(layerOf(effect).color).toBeInstanceOf(Expression);
});

test.each([
  [{ color: "oragne" }, /^color: .*found "oragne". Did you mean "orange"\?$/],
  [{ color: "mix(red, bleu, t)" }, /^color: column 10 .*Did you mean "blue"\?$/],
  [{ color: "red * tiem" }, /unknown name "tiem". Did you mean "time"\?$/],
  [{ color: "tnit", params: { tint: "red" } }, /Did you mean "tint"\?$/],
  [{ color: { overLife: ["red", "yelow"] } }, /^color.overLife\[1\]: .*Did you mean "yellow"\?$/],
  [{ params: { tint: "yelow" } }, /^params.tint: .*Did you mean "yellow"\?$/],
  [{ color: "constructor" }, /a CSS name, rgb\(\) or hsl\(\), found "constructor".$/],
  [{ color: "rgb(1, 2)" }, /^color: expected a colour of plain numbers.*found "rgb\(1, 2\)"/],
  [{ color: "hsl(120, 1, 0.5)" }, /"hsl\(30, 100%, 50%\)"/],
  [{ color: "2 * rgb(t, 0, 0)" }, /column 5 .*a colour of plain numbers/],
  [{ color: "rgb(sin(t), 0, 0)" }, /column 1 .*a colour of plain numbers/],
  [{ size: "red" }, /unknown name "red"/],
  [{ size: "rgb(1 2 3)" }, /expected a number, found the colour/],
])("%j is refused with %s", (effect, message) => {
  expect(() => readEffect(effect)).toThrow(message);
});
