import { createWorld } from "sparkdrift";
import * as ready from "sparkdrift/effects";
import { describe, expect, test } from "vitest";
import { starterBehavior, starterMagnet, starterRegion } from "../../src/editor/document/starters.js";
import { BEHAVIOR, LAYER, readForm } from "../../src/editor/schema/form.js";
import { convert, fit, greatest, optionFor, retype, typical } from "../../src/editor/schema/values.js";
import { writeIcons } from "../../scripts/format/icons.js";
import { writeSchema } from "../../scripts/format/schema.js";
import { group, key, value, vector } from "../../src/format/kinds.js";
import { behavior } from "../../src/format/table/behaviors.js";

const world = await createWorld();
const loads = (effect) => expect(() => world.load(effect), JSON.stringify(effect)).not.toThrow();

test("a behaviour that is new to the table gets its controls, units, help and starter", () => {
  const geyser = group(
    undefined,
    { position: key(vector, "", {}), radius: key(value({ min: 0 }), { unit: "u", doc: "Of its mouth." }, 2) },
    { doc: "Erupts.", editor: { icon: "droplets", starter: { radius: 3 } } },
  );
  const top = group("Top", { behavior: key({ ...behavior, variants: { geyser } }, "") });
  const schema = JSON.parse(JSON.stringify(writeSchema(top, top)));
  const { help, keys, example } = readForm(schema.then, schema.definitions).keys.behavior.form.variants
    .geyser;
  expect(help).toBe("Erupts.");
  expect(example).toEqual({ type: "geyser", radius: 3 });
  expect(keys.position.form.options.map(({ is }) => is)).toEqual(["vector", "param"]);
  expect(keys.radius).toMatchObject({ label: "Radius", unit: "u", help: "Of its mouth.", fallback: 2 });
  expect(keys.radius.form.options.map(({ is }) => is)).toEqual(["number", "range", "group", "expression"]);
});

test.each([
  ["gravity", { y: -200 }],
  ["drag", {}],
  ["wind", { velocity: { x: 100 } }],
  ["turbulence", { strength: 150, frequency: 0.012 }],
  ["attractor", { position: { x: 7 }, falloff: "linear", strength: 600, radius: 200 }],
  ["collider", { shape: { type: "sphere", position: { x: 7 }, radius: 30 } }],
])("a new %s is its starter, scaled by each key's unit to a length of 50", (type, keys) => {
  expect(starterBehavior(type, 50, { x: 7 })).toEqual({ type, ...keys });
});

test("a table entry may name any Lucide icon, which alone is imported, and a wrong name fails the build", () => {
  const iconsOf = (icon) =>
    writeIcons({ ...behavior, variants: { geyser: group(undefined, {}, { editor: { icon } }) } });
  expect(iconsOf("life-buoy")).toContain('import { LifeBuoy, type LucideIcon } from "lucide-react"');
  expect(() => iconsOf("life-bouy")).toThrow(/geyser.*"life-bouy".*Did you mean "LifeBuoy"/);
  expect(() => iconsOf("create-lucide-icon")).toThrow(/unknown Lucide icon/);
});

test("every value of every ready effect has a control that fits it", () => {
  const misfits = (whole, given, path) => {
    const form = optionFor(whole, given);
    if (!fit(form, given)) return [path];
    const keys = form.keys ?? form.variants?.[given.type ?? form.defaultType].keys;
    if (!keys && form.is !== "list" && form.is !== "record") return [];
    return Object.entries(given).flatMap(([name, item]) =>
      keys && name === "type" ? [] : misfits(keys?.[name].form ?? form.item, item, `${path}.${name}`),
    );
  };
  const layers = Object.entries(JSON.parse(JSON.stringify(ready))).flatMap(([name, effect]) =>
    effect.layers.map((layer) => [name, layer]),
  );
  expect(layers.flatMap(([name, layer]) => misfits(LAYER, layer, name))).toEqual([]);
  expect(misfits(LAYER, { size: { overLife: [true] } }, "")).toEqual([".size.overLife"]);
});

describe.each([2, 3])("in %i dimensions", (dimensions) => {
  test("everything that the Add menu makes loads", () => {
    const behaviors = Object.keys(BEHAVIOR.variants).map((type) => starterBehavior(type, 80, { x: 1 }));
    for (const each of [...behaviors, ...starterMagnet(80, {}), starterRegion(80, {})])
      loads({ dimensions, behaviors: [each] });
  });

  test("a shape can become any other", () => {
    const [birth, solid] = [LAYER.keys.shape.form, BEHAVIOR.variants.collider.keys.shape.form];
    const changes = (form) =>
      Object.keys(form.variants).flatMap((from) =>
        Object.keys(form.variants).map((to) => retype(form, retype(form, {}, from), to)),
      );
    expect(retype(solid, { type: "sphere", radius: 40 }, "box")).toEqual({
      type: "box",
      size: { x: 80, y: 80, z: 80 },
    });
    for (const shape of changes(birth)) loads({ dimensions, shape });
    for (const shape of changes(solid)) loads({ dimensions, behaviors: [{ type: "collider", shape }] });
  });
});

describe("with params", () => {
  const params = { low: 2, high: { value: 6 }, tint: "teal", wind: { x: 3 } };
  const optionOf = (key, is) => LAYER.keys[key].form.options.find((option) => option.is === is);

  test.each([
    ["speed", ["low", "high"], "group", { pick: ["low", "high"] }],
    ["speed", ["low", 9], "expression", "mix(low, 9, random())"],
    ["speed", ["high", 9], "number", 6],
    ["speed", "wind.x", "range", ["wind.x", "wind.x"]],
    ["color", ["tint", "rgb(1 2 3)"], "color", "teal"],
    ["color", "Gold", "range", ["Gold", "Gold"]],
    ["velocity", { y: 1 }, "param", "wind"],
    ["velocity", "wind", "vector", { x: 3 }],
  ])("%s %j as a %s is %j", (key, from, is, to) => {
    expect(convert(from, optionOf(key, is), params)).toEqual(to);
  });

  test("handles and the timeline draw a range by its params' defaults", () => {
    expect([typical(["low", "high"], params, 0), greatest(["wind.x", "high"], params, 0)]).toEqual([4, 6]);
  });
});

test.each(["life", "size", "color", "alpha", "speed"])(
  "%s can change from any kind of value to any other",
  (name) => {
    const { form, fallback } = LAYER.keys[name];
    for (const from of form.options) {
      for (const to of form.options) {
        const converted = convert(convert(fallback, from), to);
        expect(optionFor(form, converted)).toBe(to);
        loads({ [name]: converted });
      }
    }
  },
);
