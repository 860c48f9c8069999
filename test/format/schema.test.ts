import Ajv from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeSchema } from "../../scripts/format/schema.js";
import { readEffect } from "../../src/format/read.js";
import { behavior } from "../../src/format/table/behaviors.js";
import { layeredEffect, singleLayerEffect } from "../../src/format/table/effect.js";
import { burstOf, play } from "../playing.js";
import { sampler, scenes } from "../sampler.js";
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

test("Ajv with the schema agrees with the library's own check", () => {
  const property = fc.property(mutants, (effect) => {
    let problem = "";
    try {
      readEffect(effect);
    } catch (error) {
      problem = error.message;
    }
    if (!SPANNING.test(problem)) expect(isValid(effect), problem).toBe(problem === "");
  });
  fc.assert(property, { seed: 6, numRuns: 1500 });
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
