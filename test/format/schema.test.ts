import Ajv from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeSchema } from "../../scripts/format/schema.js";
import { readEffect } from "../../src/format/read.js";
import { behavior } from "../../src/format/table/behaviors.js";
import { layeredEffect, singleLayerEffect } from "../../src/format/table/effect.js";
import { burstOf, play } from "../playing.js";
import { sampler, scenes } from "../sampler.js";
import { colorFunctions } from "./color-texts.js";
import { mutants } from "./mutants.js";

const schema = JSON.parse(JSON.stringify(writeSchema(layeredEffect, singleLayerEffect)));
const isValid = new Ajv({ strictTypes: false }).compile(schema);

test("the schema accepts the sound effects", () => {
  expect([sampler, scenes.fields, scenes.fountain, {}].map((effect) => isValid(effect))).toEqual([
    true,
    true,
    true,
    true,
  ]);
});

/** The messages of the rules that span keys, which a schema cannot state. */
const SPANNING =
  /column \d+ of|at most the|for each|one of the|length 0|needs a|spans? a life|cycle|layer's name|unknown layer|first row|transparent/;

function problemOf(effect) {
  try {
    readEffect(effect);
    return "";
  } catch (error) {
    return error.message;
  }
}

test("Ajv with the schema agrees with the library's own check", () => {
  const property = fc.property(mutants, (effect) => {
    const problem = problemOf(effect);
    if (!SPANNING.test(problem)) expect(isValid(effect), problem).toBe(problem === "");
  });
  fc.assert(property, { seed: 6, numRuns: 1500 });
});

test("Ajv agrees on colours and params' names, wherever they stand", () => {
  const params = { low: 1, tint: "Red", wind: { x: 1 } };
  const words = [
    "low",
    "tint",
    "wind",
    "wind.x",
    "tint.r",
    "GOLD",
    "transparent",
    "#f80",
    "#f8",
    "#f80 * 2",
    "123",
    "000000",
    "1e0",
    "010",
    "2",
    "low + 1",
    "",
  ];
  const others = [1, { x: 1 }, { x: 1, max: 2 }, { value: 1 }, {}, null];
  const places = [
    (item) => ({ params: { ...params, own: item } }),
    (item) => ({ speed: [0, item], spin: { pick: [item] } }),
    (item) => ({ color: item }),
    (item) => ({ color: { start: [item, "red"], overLife: [[0, item]] } }),
    (item) => ({ size: { overLife: [item] } }),
    (item) => ({ trail: { color: item }, light: { color: item } }),
    (item) => ({ render: { brightness: item } }),
    (item) => ({ velocity: item }),
    (item) => ({ shape: { type: "path", points: [item, {}] } }),
  ];
  const items = [...words, ...others, ...fc.sample(colorFunctions, { seed: 7, numRuns: 100 })];
  const counts = { true: 0, false: 0 };
  for (const effect of items.flatMap((item) => places.map((place) => ({ params, ...place(item) })))) {
    const problem = problemOf(effect);
    if (SPANNING.test(problem)) continue;
    expect(isValid(effect), JSON.stringify(effect) + problem).toBe(problem === "");
    counts[problem === ""]++;
  }
  expect(Math.min(counts.true, counts.false)).toBeGreaterThan(100);
});

test("each behaviour's starter is valid", () => {
  const starters = schema.definitions.Behavior.allOf.flatMap(({ then }) => then.examples ?? []);
  expect(starters.length).toBeGreaterThan(10);
  expect(isValid({ behaviors: starters })).toBe(true);
});

test.each(Object.entries(behavior.variants))(
  "%s plays with nothing but its defaults",
  async (type, { keys }) => {
    const shape = keys.shape && { type: "sphere", position: { x: 50 } };
    const { emitter, run } = await play(burstOf(7, { speed: 1, behaviors: [{ type, shape }] }));
    run(0.5);
    expect(emitter.count).toBe(7);
  },
);
