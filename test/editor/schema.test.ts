import { createWorld } from "sparkdrift";
import * as ready from "sparkdrift/effects";
import { describe, expect, test } from "vitest";
import { starterBehavior, starterMagnet, starterRegion } from "../../examples/editor/document/starters.js";
import { BEHAVIOR, LAYER, readForm } from "../../examples/editor/schema/form.js";
import { convert, fit, optionFor, retype } from "../../examples/editor/schema/values.js";
import { writeSchema } from "../../scripts/format/schema.js";
import { group, key, value, vector } from "../../src/format/kinds.js";
import { behavior } from "../../src/format/table/behaviors.js";

const world = await createWorld();
const loads = (effect) => expect(() => world.load(effect), JSON.stringify(effect)).not.toThrow();

test("a behaviour that is new to the table gets its controls, units and help", () => {
  const geyser = group(
    undefined,
    { position: key(vector, "", {}), radius: key(value({ min: 0 }), "Of its mouth.", 2) },
    { doc: "Erupts." },
  );
  const top = group("Top", { behavior: key({ ...behavior, variants: { geyser } }, "") });
  const schema = JSON.parse(JSON.stringify(writeSchema(top, top)));
  const { help, keys } = readForm(schema.then, schema.definitions).keys.behavior.form.variants.geyser;
  expect(help).toBe("Erupts.");
  expect(keys.position.form.is).toBe("vector");
  expect(keys.radius).toMatchObject({ label: "Radius", unit: "u", help: "Of its mouth.", fallback: 2 });
  expect(keys.radius.form.options.map(({ is }) => is)).toEqual(["number", "range", "group", "expression"]);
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
