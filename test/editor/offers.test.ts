import { createWorld } from "sparkdrift";
import { describe, expect, test } from "vitest";
import { reconcile } from "../../src/editor/document/conflicts.js";
import { getAt, pathText, setAt } from "../../src/editor/document/json.js";
import { RECIPES } from "../../src/editor/document/recipes.js";
import { starterBehavior, starterEffect } from "../../src/editor/document/starters.js";
import {
  asKind,
  asType,
  formFor,
  isRuledOut,
  isShortest,
  kindsOf,
  layerChoices,
  namesLayer,
  newItem,
  newValue,
} from "../../src/editor/inspector/offers.js";
import { BEHAVIOR, LAYER, variantOf } from "../../src/editor/schema/form.js";
import { readTyped, readTypedEnd } from "../../src/editor/schema/typed.js";
import { blank } from "../../src/editor/schema/values.js";
import { unusedKeys } from "../../src/format/unused-keys.js";

const world = await createWorld();
const BASE = ["layers", 0];
/** These come from a file, and have no rows. */
const FROM_FILES = ["positions", "indices", "normals", "uvs", "data"];

function errorOf(effect) {
  try {
    world.unload(world.load(effect));
  } catch (error) {
    return error.message;
  }
}

/** Each value that one click in a row writes, and then those of the rows below it. */
function* offersAt(effect, path, { form: whole, fallback, required }) {
  const given = getAt(effect, path);
  const value = given ?? fallback;
  const form = formFor(whole, value);
  const site = { effect, path, unit: 1 };
  const offer = (next) => ({ path, next, shown: value });
  if (given !== undefined && !required) yield offer(undefined);
  for (const kind of kindsOf(whole, value, path, effect.params))
    if (kind !== form) yield offer(asKind({ fallback }, value, kind, effect.params));
  if (namesLayer(path)) yield* layerChoices(effect, path).map(offer);
  else if (form.is === "flag") yield offer(value !== true);
  else if (form.is === "choice") yield* form.choices.map(offer);
  else if (["number", "text", "anything"].includes(form.is)) return;
  else if (value === undefined) yield offer(newValue(form, site));
  else if (form.is === "texture") yield* ["square", "smoke"].map(offer);
  else if (form.is === "record") yield offer({ ...value, named: blank(form.item) });
  else if (form.is === "list") yield offer([...value, newItem(form.item, value, site)]);
  else if (form.is === "tagged" && path.at(-2) !== "behaviors")
    yield* Object.keys(form.variants).map((type) => offer(asType(form, value, type, site)));
  if (value === undefined) return;
  const filled = setAt(effect, path, value);
  const keys = form.is === "tagged" ? variantOf(form, value.type).keys : form.is === "group" ? form.keys : {};
  for (const [name, key] of Object.entries(keys))
    if (!FROM_FILES.includes(name) && !isRuledOut(value, name)) yield* offersAt(filled, [...path, name], key);
  if (form.is === "list" || form.is === "record")
    for (const name of form.is === "list" ? value.keys() : Object.keys(value))
      yield* offersAt(filled, [...path, name], { form: form.item, required: isShortest(form, value) });
}

const edit = (effect, path, value) => reconcile(effect, setAt(effect, path, value), 0, 1).effect;

/** An offer is taken once for each key, owner's type, and kind of value before and after. All picks are alike. */
function idOf(effect, path, from, to) {
  const kind = (value) =>
    Array.isArray(value) ? "list" : typeof value === "object" ? (value.type ?? Object.keys(value)[0]) : value;
  const place = pathText(path)
    .replace(/\d+/g, "")
    .replace(/.*\.pick/, "");
  const owner = getAt(effect, path.slice(0, -1));
  const type = [owner?.type, to === true && owner?.shape?.type];
  return [place, type, kind(to), typeof from === "string" && typeof to === "number"].join(" ");
}

/** Takes every offer under one key of the layer, and each that appears by that, and gives the errors. */
function explore(start, key, tried) {
  const errors = [];
  const queue = [start];
  for (const effect of queue) {
    for (const { path, next, shown } of offersAt(effect, [...BASE, key], LAYER.keys[key])) {
      const id = idOf(effect, path, shown, next);
      if (tried.has(id)) continue;
      tried.add(id);
      const edited = edit(effect, path, next);
      const error = errorOf(edited);
      if (error) errors.push(`${pathText(path)} = ${JSON.stringify(next)}: ${error}`);
      else queue.push(edited);
    }
  }
  return errors;
}

const LAYER_KEYS = Object.keys(LAYER.keys).filter((key) => key !== "behaviors");

describe("nothing that the inspector offers gives an error", () => {
  const params = { amount: 0.1, tint: "gold", way: { y: 1 } };
  test.each([
    ["a new 3D effect, with params", { ...starterEffect(3), params }],
    [
      "a looping 2D mesh that lives for ever",
      {
        dimensions: 2,
        layers: [
          {
            life: "forever",
            loop: true,
            duration: 1,
            capacity: 9,
            whenFull: "replace",
            sprite: { columns: 2, frames: 2, startFrame: 1, fps: 4 },
            render: { mode: "mesh" },
          },
        ],
      },
    ],
  ])("on %s", (_, effect) => {
    const tried = new Set();
    expect(LAYER_KEYS.flatMap((key) => explore(effect, key, tried))).toEqual([]);
    expect(tried.size).toBeGreaterThan(500);
  });

  test("on any new behaviour", () => {
    const tried = new Set();
    const errors = Object.keys(BEHAVIOR.variants).flatMap((type) =>
      explore(
        setAt(starterEffect(3), [...BASE, "behaviors"], [starterBehavior(type, 1, {})]),
        "behaviors",
        tried,
      ),
    );
    expect(errors).toEqual([]);
  });

  test.each(Object.keys(RECIPES))("by the recipe %s, in any mode", (name) => {
    for (const mode of ["billboard", "stretched", "flat", "point", "mesh", "ribbon"])
      for (const life of [1, "forever"]) {
        const layer = RECIPES[name].apply({ life, render: { mode } });
        expect([errorOf(layer), unusedKeys(layer)]).toEqual([undefined, []]);
      }
  });
});

test("a new sub-emitter gets a layer of its own, and cannot be pointed back at a parent", () => {
  const lone = { emit: { bursts: [{ count: 2 }] }, life: 0.5 };
  const links = newValue(LAYER.keys.subEmitters.form, { effect: lone, path: ["subEmitters"], unit: 1 });
  const effect = edit(lone, ["subEmitters"], links);
  const emitter = world.play(effect);
  emitter.seek(0.6);
  expect(emitter.read("burst").count).toBe(2 * links[0].count);
  const three = { layers: [...effect.layers, { name: "free" }] };
  expect(layerChoices(three, ["layers", 1, "subEmitters", 0, "layer"])).toEqual(["free"]);
});

test.each([
  [{}, "loop", true, { loop: true, duration: 2 }],
  [{ loop: true, duration: 1 }, "duration", undefined, {}],
  [{ size: { start: 2, end: 3 } }, "life", "forever", { size: { start: 2 }, life: "forever" }],
  [{ loop: true }, "size", 2, { loop: true, size: 2 }],
  [
    { sprite: { texture: "a.png", columns: 4, frames: 3, fps: 9, filter: "nearest" } },
    "sprite.texture",
    "star",
    { sprite: { texture: "star", filter: "nearest" } },
  ],
  [
    { sprite: { texture: "a.png", frames: [{ x: 9, y: 0, width: 9, height: 9 }] } },
    "sprite.texture",
    "b.png",
    { sprite: { texture: "b.png" } },
  ],
  [
    { sprite: { texture: "smoke", columns: 2 } },
    "sprite.texture",
    "flame",
    { sprite: { texture: "flame", columns: 2 } },
  ],
  [
    { sprite: { texture: "🎉" } },
    "sprite.texture",
    "🎉🍋👩‍🚀",
    { sprite: { texture: "🎉🍋👩‍🚀", columns: 2, rows: 2, frames: 3, startFrame: "random", fps: 0 } },
  ],
])("in %j, setting %s to %j gives %j", (effect, path, value, result) => {
  expect(edit(effect, path.split("."), value)).toEqual(result);
});

test.each([
  ["life", "3..4", [3, 4]],
  ["life", "5", [1, 5]],
  ["life", "high", [1, "high"]],
  ["life", "2 * sin(time)", "2 * sin(time)"],
  ["life", "1..2 * high", "mix(1, 2 * high, random())"],
  ["life", "forever", "forever"],
  ["life", "", 1],
])("typed over the end of %s's range, %j is %j", (key, text, value) => {
  expect(readTypedEnd(text, [1, 2], 1, LAYER.keys[key].form, { high: 3 })).toEqual(value);
});

test("a range of colours can be typed, and what a key cannot take stays in its box", () => {
  expect(readTyped("red..#00f", LAYER.keys.color.form)).toEqual(["red", "#00f"]);
  const { form } = LAYER.keys.delay;
  expect(formFor(form, readTyped("1..2", form)).is).toBe("number");
});

test("a burst at or past the duration, which never fires, is warned of", () => {
  const effect = { duration: 1, life: 9, emit: { bursts: [0.99, 1, 2].map((time) => ({ time, count: 1 })) } };
  const emitter = world.play(effect);
  emitter.seek(3);
  expect(emitter.count).toBe(1);
  expect(unusedKeys(effect).map(({ path }) => path)).toEqual(["emit.bursts[1].time", "emit.bursts[2].time"]);
});

test("a gradient's control knows the format's limit", () => {
  const { form } = LAYER.keys.render.form.keys.gradient;
  const errors = [form.max, form.max + 1].map((length) =>
    errorOf({ render: { gradient: Array(length).fill("red") } }),
  );
  expect(errors).toEqual([undefined, expect.stringContaining("render.gradient")]);
});
