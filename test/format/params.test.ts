import fc from "fast-check";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { Expression, expressionsIn } from "../../src/format/expression/expression.js";
import { readBehavior, readEffect } from "../../src/format/read.js";
import { exceeds, largest, smallest } from "../../src/format/values.js";

const params = { low: 1, wind: { x: 1, y: 2 }, high: { value: 3, max: 9 }, tint: "red" };
const layerOf = (keys) => readEffect({ params, ...keys }).layers[0];

test("params of each type lie one after another", () => {
  expect(readEffect({ params: { ...params, up: new Vector3(0, 5, 6), still: {} } }).params).toMatchObject([
    { name: "low", type: "number", initial: [1], index: 0 },
    { name: "wind", type: "vector", initial: [1, 2, 0], index: 1 },
    { name: "high", type: "number", initial: [3], index: 4, min: -Infinity, max: 9 },
    { name: "tint", type: "color", initial: [1, 0, 0, 1], index: 5 },
    { name: "up", type: "vector", initial: [0, 5, 6], index: 9 },
    { name: "still", type: "vector", initial: [0, 0, 0], index: 12 },
  ]);
});

test("a vector param's name is the vector of its components, within the key's bounds", () => {
  const effectWith = (wind) => ({
    params,
    velocity: wind,
    direction: wind,
    shape: { type: "box", size: wind },
    behaviors: [{ type: "wind", velocity: wind, region: { type: "plane", normal: wind } }],
  });
  const checked = readEffect(effectWith("wind"));
  expect(checked).toEqual(readEffect(effectWith({ x: "wind.x", y: "wind.y", z: "wind.z" })));
  expect(checked.layers[0].shape.size.z).toMatchObject({ source: "wind.z", bounds: { min: 0 } });
});

test("a param's name in a range, a pick, a gradient, a trail, a light or brightness is a one-name expression", () => {
  const layer = layerOf({
    emit: { rate: [0, "high"] },
    speed: { pick: [1, "wind.x", "tint.r"] },
    color: {
      start: ["tint", "#000"],
      overLife: ["red", "tint"],
      overEnergy: { range: [0, 1], curve: [[0.5, "tint"]] },
    },
    alpha: ["low", 1],
    render: { brightness: "high" },
    trail: { color: "tint" },
    light: { color: "tint" },
  });
  const seen = expressionsIn(layer).map(({ path, form, tree, bounds }) => [path, form, tree.name, bounds]);
  expect(seen).toEqual([
    ["emit.rate[1]", "number", "high", { min: 0, max: 2 ** 30 }],
    ["speed.pick[1]", "number", "wind.x", {}],
    ["speed.pick[2]", "number", "tint.r", {}],
    ["color.start[0]", "color", "tint", {}],
    ["color.overLife[1]", "color", "tint", {}],
    ["color.overEnergy.curve[0][1]", "color", "tint", {}],
    ["alpha[0]", "number", "low", { min: 0, max: 1 }],
    ["render.brightness", "number", "high", { min: 0 }],
    ["trail.color", "color", "tint", {}],
    ["light.color", "color", "tint", {}],
  ]);
});

test("in a gradient a param hides the colour of its name", () => {
  const { overLife } = layerOf({ params: { red: "blue" }, color: { overLife: ["red", "blue"] } }).color;
  expect(overLife).toEqual([expect.any(Expression), "#0000ff"]);
});

test.each([
  [{ speed: [1, "2 * high"] }, /^speed\[1\]: only a number or a param's name may stand here/],
  [{ speed: [1, "2"] }, /^speed\[1\]: only a number or a param's name/],
  [{ speed: [1, "time"] }, /^speed\[1\]: .*"time" is not a number param, and only .*a param's name/],
  [{ speed: { pick: ["hihg"] } }, /^speed.pick\[0\]: .*Did you mean "high"\?/],
  [{ speed: [0, "tint"] }, /"tint" is a colour param/],
  [{ speed: [0, "wind.w"] }, /"wind.w" is not a number param/],
  [{ attributes: { own: 1 }, size: [0, "own"] }, /"own" is not a number param/],
  [{ attributes: { red: 1 }, color: ["red", "blue"] }, /^color\[0\]: .*"red" is not a colour param/],
  [{ color: ["low", "red"] }, /"low" is a number param.*Allowed: "tint"/],
  [{ color: { overLife: ["tint * 2"] } }, /^color.overLife\[0\]: only a colour or a param's name/],
  [
    {
      color: {
        overLife: [
          [1, "tint"],
          [0, "red"],
        ],
      },
    },
    /^color.overLife\[1\]\[0\]: expected keys in order/,
  ],
  [{ render: { brightness: "sin(time)" } }, /^render.brightness: only a number or a param's name/],
  [{ light: { color: "wind" } }, /^light.color: .*"wind" is a vector param/],
  [{ size: { overLife: [1, "low"] } }, /^size.overLife\[1\]: expected a number ≥ 0, found "low"/],
  [{ velocity: "wnid" }, /^velocity: .*"wnid" is not a vector param.*Did you mean "wind"\?/],
  [{ velocity: "low" }, /^velocity: .*"low" is a number param/],
  [{ velocity: "2 * wind" }, /^velocity: only { x, y, z } or a param's name/],
  [
    { shape: { type: "path", points: ["wind", {}] } },
    /^shape.points\[0\]: expected { x, y, z }, found "wind"/,
  ],
  [{ speed: "wind" }, /"wind" is a vector. Did you mean "wind.x"\?/],
  [{ color: "wind" }, /"wind" is a vector/],
  [{ onSpawn: ["wind.x = 1"] }, /"wind.x" cannot be assigned/],
  [{ params: { wind: { x: [0, 1] } } }, /^params.wind.x: expected a number/],
  [{ params: { wind: { x: 1, max: 2 } } }, /^params.wind.max: unknown key/],
  [{ params: { power: { valeu: 1 } } }, /^params.power.valeu: unknown key. Did you mean "value"\?/],
  [{ params: { power: { max: 1 } } }, /^params.power.value: expected a number, found nothing/],
  [
    { shape: { type: "sphere", radius: [1, "high"], innerRadius: [2, "low"] } },
    /at most the radius, 1, found 2$/,
  ],
  [{ sprite: { columns: 2, startFrame: ["low", 5] } }, /2 frames, from 0, found 5$/],
])("%j is refused with %s", (keys, message) => {
  expect(() => layerOf(keys)).toThrow(message);
});

test("a world's behaviour has no params", () => {
  expect(() => readBehavior({ type: "wind", velocity: "wind" })).toThrow(
    /^behavior.velocity: .*no vector params/,
  );
});

test("a value's bounds are open if it has a param, and only its plain numbers are known to exceed another's", () => {
  const items = fc.array(fc.oneof(fc.integer({ min: -9, max: 9 }), fc.constant("low")), {
    minLength: 1,
    maxLength: 4,
  });
  const valueOf = (list) =>
    layerOf({ speed: list.length === 1 ? list[0] : list.length === 2 ? list : { pick: list } }).speed;
  const property = fc.property(items, items, (a, b) => {
    const bounds = a.includes("low") ? [-Infinity, Infinity] : [Math.min(...a), Math.max(...a)];
    expect([smallest(valueOf(a)), largest(valueOf(a))]).toEqual(bounds);
    // A comparison with "low" is false.
    expect(exceeds(valueOf(a), valueOf(b))).toBe(a.some((x) => b.some((y) => x > y)));
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});
