import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchWorld } from "../../src/editor/document/check.js";
import { MOST_CHARACTERS, pack, unpack } from "../../src/editor/document/history.js";
import { setAt } from "../../src/editor/document/json.js";
import {
  duplicateLayer,
  moveLayer,
  removeLayer,
  renameLayer,
  toggleVisibility,
} from "../../src/editor/document/layers.js";
import { rewrite } from "../../src/editor/document/rewrite.js";
import {
  beginGesture,
  current,
  editAt,
  editText,
  endGesture,
  openDocument,
  redo,
  resumeDocument,
  undo,
  useDocument,
} from "../../src/editor/document/store.js";
import { parseJson } from "../../src/import/text.js";
import { textOf } from "../../src/editor/files/link.js";
import { colorAt } from "../../src/editor/inspector/gradient.js";
import { playable } from "../../src/editor/preview/playable.js";
import { lengthOf, spanOf } from "../../src/editor/preview/timing.js";

const open = (effect) => openDocument({ id: "test", file: "test.json", text: JSON.stringify(effect) });
const edited = (text, path, value) =>
  rewrite(
    text,
    JSON.parse(text.replace("\uFEFF", "")),
    setAt(JSON.parse(text.replace("\uFEFF", "")), path, value),
  );

test("an edit changes its own characters and no others", () => {
  const text = '\uFEFF{\r\n\t"life" : [1.0,2e0],\r\n\r\n\t"size":3\r\n}';
  expect(edited(text, ["size"], 4)).toBe(text.replace("3", "4"));
  expect(edited(text, ["life", 0], 5)).toBe(text.replace("1.0", "5"));
  expect(edited(text, ["size"], undefined)).toBe('\uFEFF{\r\n\t"life" : [1.0,2e0]\r\n}');
  expect(edited('{\n\t"life": 1.0\n}', ["spin"], 2)).toBe('{\n\t"life": 1.0,\n\t"spin": 2\n}');
});

test("any rewritten text parses to the new value", () => {
  const json = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)));
  const path = fc.array(fc.constantFrom("a", "b", "__proto__", 0, 1), { maxLength: 3 });
  const property = fc.property(
    json,
    json,
    path,
    fc.option(json, { nil: undefined }),
    fc.constantFrom(0, 2, "\t"),
    (a, b, keys, value, indent) => {
      const before = { a: [a, { b }, b], b: { a } };
      const after = setAt(before, ["a", ...keys], value);
      expect(JSON.stringify(JSON.parse(rewrite(JSON.stringify(before, null, indent), before, after)))).toBe(
        JSON.stringify(after),
      );
    },
  );
  fc.assert(property, { seed: 8, numRuns: 500 });
});

const COMMENTED = `// Fire
{ // all of it
  // Seconds
  "life": 1, // short
  /* wide */ "size": [2 /* from */, 3,], // "a, b"
  // The end
}`;

test("comments stay with their keys, and those that an edit removes are told", () => {
  const edit = (path, value) => {
    openDocument({ id: "test", file: "test.json", text: COMMENTED });
    editAt(path, value);
    return [current().text, current().lostComments];
  };
  expect(edit(["size", 0], 4)).toEqual([COMMENTED.replace("2", "4"), []]);
  expect(edit(["spin"], 5)).toEqual([COMMENTED.replace("  // The", '  "spin": 5,\n  // The'), []]);
  expect(edit(["life"], undefined)).toEqual([
    COMMENTED.replace('  // Seconds\n  "life": 1, // short\n', ""),
    ["// Seconds", "// short"],
  ]);
  undo();
  duplicateLayer(0);
  expect(current().text).toContain('    {\n      // Seconds\n      "life": 1, // short\n');
  moveLayer(0, 1);
  expect([current().lostComments, current().good.layers[1]]).toEqual([[], { life: 1, size: [2, 3] }]);
});

test("any edit of a text with comments anywhere parses to the new value", () => {
  const tokens = '{ "a" : [ 1 , { "b" : 2 } , ] , "b" : { "a" : 3 } }'.split(" ");
  const gap = fc.constantFrom("", " ", "\n", "// , ]\n", "/* // */", " /* \n */ // x\r\n");
  const gaps = fc.array(gap, { minLength: tokens.length, maxLength: tokens.length });
  const path = fc.array(fc.constantFrom("a", "b", "layers", 0, 1), { maxLength: 2 });
  const value = fc.constantFrom(undefined, 7, [{ b: { a: 3 } }, 1], { c: 1, b: 2 });
  const property = fc.property(
    gaps,
    fc.constantFrom("a", "b", "layers"),
    path,
    value,
    (between, key, keys, next) => {
      const text = tokens.map((token, at) => between[at] + token).join("");
      const before = parseJson(text);
      const after = setAt(before, [key, ...keys], next);
      expect(parseJson(rewrite(text, before, after))).toEqual(after);
    },
  );
  fc.assert(property, { seed: 8, numRuns: 1000 });
});

test("a draft's steps come back in order, with the last good effect, and within a bound", () => {
  const texts = ['{"size":1}', '{"size":22}', '{"size":"pwoer"}', "{", '{"size":2}'];
  const origin = { id: "kept", file: "kept.json", text: texts[0] };
  const steps = texts.map((text) => ({ origin, text, visibility: [] }));
  const now = steps.pop();
  resumeDocument(now, unpack(now, structuredClone(pack(now, steps.toReversed()))).reverse(), []);
  expect(steps.map(() => (undo(), [current().text, current().good.size]))).toEqual([
    [texts[3], 22],
    [texts[2], 22],
    [texts[1], 22],
    [texts[0], 1],
  ]);
  expect(useDocument.getState().future).toHaveLength(4);
  const large = [..."abcdef"].map((letter) => ({ ...now, text: letter.repeat(MOST_CHARACTERS / 4) }));
  expect(pack(now, large)).toHaveLength(4);
});

test("an edit beside a large mesh neither loads nor rewrites it, and misses no error", () => {
  const positions = Array.from({ length: 9 * 900 }, (_, at) => (at * at) % 97);
  const text = (bounce, size) => `{ "name": "[${positions}]", /* [${positions}] */ "behaviors": [
    { "type": "collider", "shape": { "type": "mesh", "positions": [ ${positions} ] }, "bounce": ${bounce} }
  ], "size": ${size} }`;
  openDocument({ id: "mesh", file: "mesh.json", text: text(0.5, 1) });
  const load = vi.spyOn(scratchWorld, "load");
  onTestFinished(() => load.mockRestore());
  const opened = current();
  editAt(["behaviors", 0, "bounce"], 0.25);
  editAt(["size"], 22);
  expect([current().text === text(0.25, 22), current().problem]).toEqual([true, undefined]);
  expect(load.mock.calls.map(([{ behaviors }]) => behaviors[0].shape.positions.length)).toEqual([9, 9]);
  expect(pack(current(), [opened])).toMatchObject([{ middle: '5 }\n  ], "size": 1', tail: 2 }]);
  for (const [key, value] of [
    ["indices", [0, 1, 2700]],
    ["positions", positions.slice(1)],
    ["radius", 1],
  ]) {
    editAt(["behaviors", 0, "shape", key], value);
    expect(current().problem.path).toContain(`behaviors[0].shape.${key}`);
    undo();
  }
});

test("undo and redo walk every text in turn, and a gesture is one step", () => {
  open({ size: 1 });
  editAt(["size"], 2);
  beginGesture();
  for (const size of [3, 4, 5]) editAt(["size"], size);
  endGesture();
  editText("{");
  const walk = (step) => [1, 2, 3].map(() => (step(), current().text));
  expect(walk(undo)).toEqual(['{"size":5}', '{"size":2}', '{"size":1}']);
  expect(walk(redo)).toEqual(['{"size":2}', '{"size":5}', "{"]);
});

test("a bad edit is kept with its error, beside the last good effect", () => {
  open({ size: 1 });
  editAt(["size"], "2 * pwoer");
  expect(current()).toMatchObject({
    json: { size: "2 * pwoer" },
    good: { size: 1 },
    problem: { path: "size", column: 5 },
  });
  editText('{"size": 2,,}');
  editAt(["life"], 3);
  expect(current()).toMatchObject({ text: '{"size": 2,,}', good: { size: 1 }, problem: { offset: 11 } });
});

const chain = {
  layers: [
    {
      name: "a",
      emit: { rate: 60 },
      life: 0.2,
      speed: 1,
      subEmitters: [
        { on: "death", layer: "b" },
        { on: "birth", layer: 2 },
      ],
      trail: {},
    },
    { name: "b", speed: [1, 2] },
    { name: "c" },
  ],
};
const links = (index) => current().good.layers[index].subEmitters.map(({ layer }) => layer);

test("sub-emitters and hiding follow their layers through every change to the list", () => {
  open(chain);
  toggleVisibility(2, "hidden");
  moveLayer(2, 0);
  expect([links(1), current().visibility.indexOf("hidden")]).toEqual([["b", 0], 0]);
  renameLayer(2, "a");
  expect(links(1)).toEqual(["a 2", 0]);
  removeLayer(0);
  expect(links(0)).toEqual(["a 2"]);
  expect(current().problem).toBeUndefined();
});

test("a lone layer moves into a list when it gets a second", () => {
  open({ dimensions: 2, params: { p: 1 }, size: "p" });
  duplicateLayer(0);
  expect(current().good).toEqual({
    dimensions: 2,
    params: { p: 1 },
    layers: [{ size: "p" }, { name: "layer", size: "p" }],
  });
});

test("a hidden layer is not drawn, and changes no other layer's particles", async () => {
  const [whole, soloed] = await Promise.all(
    [[], [undefined, "solo"]].map(async (visibility) => {
      const world = await createWorld();
      const emitter = world.play(playable(chain, visibility, []), { seed: 1 });
      emitter.seek(0.5);
      return { particles: emitter.read("b"), batches: world.batches().length };
    }),
  );
  expect(soloed.particles.count).toBe(18);
  expect(soloed.particles).toEqual(whole.particles);
  expect(soloed.batches).toBe(1);
});

test("the timeline has each burst, and lasts until the last child dies", () => {
  const parent = {
    delay: 1,
    life: [1, 2],
    emit: { bursts: [{ time: 0.5, count: 1, cycles: 3, interval: 0.25 }] },
    subEmitters: [{ on: "death", layer: 1 }],
  };
  const effect = { layers: [parent, { life: 3 }] };
  expect(spanOf(effect, 0, 10).bursts.map(({ time }) => time)).toEqual([1.5, 1.75, 2]);
  expect(lengthOf(effect)).toBe(2 + 2 + 3 + 0.5);
});

test("a link that is cut short, or inflates past the limit, is refused by its cause", async () => {
  const link = (text) => `#effect=${deflateRawSync(text).toString("base64url")}`;
  expect(await textOf(link('{"name":"火"}'))).toBe('{"name":"火"}');
  await expect(textOf(link(JSON.stringify(chain)).slice(0, -9))).rejects.toThrow("cut short");
  await expect(textOf(link(" ".repeat(17 * 2 ** 20)))).rejects.toThrow("more than 16 MB");
});

test.each([
  ["#000", "#c86428", "#32190a"],
  ["#ff000000", "#ff0000c8", "#ff000032"],
  ["#0000", "#000", "#00000040"],
])("a key added a quarter of the way from %s to %s is %s", (start, end, between) => {
  expect(
    colorAt(
      [
        [0.5, start],
        [1, end],
      ],
      0.625,
    ),
  ).toBe(between);
});

test("a material's textures on another site are held back until it is allowed", () => {
  const url = "https://example.test/mask.png";
  const effect = { textures: { mask: url }, render: { dissolve: { texture: url } } };
  vi.stubGlobal("location", new URL("http://localhost/"));
  onTestFinished(() => void vi.unstubAllGlobals());
  const held = { textures: { mask: "soft" }, render: { dissolve: { texture: "soft" } } };
  expect(playable(effect, [], [])).toEqual(held);
  expect(playable(effect, [], ["https://example.test"])).toEqual(effect);
});
