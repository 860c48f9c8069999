import fc from "fast-check";
import { createWorld, defineBehavior, EffectError } from "sparkdrift";
import { expect, test } from "vitest";
import { readEffect } from "../../src/format/read.js";
import { fingerprint, play } from "../playing.js";
import { sampler, scenes } from "../sampler.js";
import { mutants } from "./mutants.js";

function refusal(effect) {
  try {
    readEffect(effect);
  } catch (error) {
    expect(error).toBeInstanceOf(EffectError);
    return error;
  }
  return expect.fail("the effect was accepted");
}

const acting = (behavior) => ({ behaviors: [behavior] });
const starts = (name, layer) => ({ name, subEmitters: [{ on: "death", layer }] });

test.each([
  [
    { layers: [{}, acting({ type: "attractor", strenght: 1 })] },
    "layers[1].behaviors[0].strenght",
    'unknown key for "attractor". Did you mean "strength"?',
  ],
  [{ layer: [] }, "layer", 'Did you mean "layers"?'],
  [{ colour: "#fff" }, "colour", 'Did you mean "color"?'],
  [{ emit: { banana: 1 } }, "emit.banana", 'Allowed: "rate", "bursts", "perDistance" or "total".'],
  [{ size: { strat: 1 } }, "size.strat", 'Did you mean "start"?'],
  [
    { layers: [{ emit: { rate: true } }] },
    "layers[0].emit.rate",
    /expected a number from 0 to 1073741824, a range \[min, max\].* found true/,
  ],
  [{ params: { heat: { value: 7, max: 5 } } }, "params.heat.value", "expected a number ≤ 5, found 7"],
  [{ color: "#ff880" }, "color", 'expected a hex colour such as "#ff8800", found "#ff880"'],
  [{ speed: NaN }, "speed", "found NaN"],
  [{ speed: [1, Infinity] }, "speed[1]", "found Infinity"],
  [{ speed: 1e39 }, "speed", "within ±1e+12"],
  [{ speed: [1, 2, 3] }, "speed", "expected a range [min, max], found a list of 3"],
  [{ speed: { pick: [] } }, "speed.pick", "1 or more"],
  [{ speed: null }, "speed", "found null"],
  [{ life: -1 }, "life", "expected a number ≥ 0, found -1"],
  [{ life: false }, "life", '"forever"'],
  [{ velocity: [1, 2, 3] }, "velocity", "expected { x, y, z }"],
  [{ direction: {} }, "direction", "length 0"],
  [{ color: "fiery" }, "color", "hex colour"],
  [{ size: { pcik: [1] } }, "size.pcik", 'Did you mean "pick"?'],
  [{ worldBehaviors: 0 }, "worldBehaviors", "true or false"],
  [{ alpha: 255 }, "alpha", "from 0 to 1"],
  [
    {
      size: {
        overLife: [
          [0.5, 1],
          [0.2, 1],
        ],
      },
    },
    "size.overLife[1][0]",
    "in order",
  ],
  [{ size: { overLife: [1, [0.2, 1]] } }, "size.overLife[1]", "expected a number"],
  [acting({ type: "gravty" }), "behaviors[0].type", 'unknown behaviour "gravty". Did you mean "gravity"?'],
  [acting({ type: "constructor" }), "behaviors[0].type", "unknown behaviour"],
  [acting({ rate: 1 }), "behaviors[0].type", "found nothing"],
  [acting({ type: "collider" }), "behaviors[0].shape", "found nothing"],
  [acting({ type: "attractor", falloff: "linear" }), "behaviors[0].radius", "needs a radius"],
  [acting({ type: "speedLimit", min: 3, max: 2 }), "behaviors[0].min", "at most the max"],
  [acting({ type: "vectorField", resolution: { x: 2 } }), "behaviors[0].vectors", "expected 6 numbers"],
  [
    acting({
      type: "collider",
      shape: {
        type: "heightfield",
        heights: [
          [0, 1],
          [0, 1, 2],
        ],
      },
    }),
    "behaviors[0].shape.heights[1]",
    "expected 2 heights",
  ],
  [{ shape: { type: "sphere", innerRadius: 2 } }, "shape.innerRadius", "at most the radius"],
  [
    { shape: { type: "mesh", positions: Array(9).fill(0), indices: [0, 1, 3] } },
    "shape.indices[2]",
    "3 vertices",
  ],
  [{ shape: { type: "image", width: 2, height: 1, data: [0, 0, 0, 0] } }, "shape.data", "expected 8 bytes"],
  [{ shape: { type: "image", width: 1, height: 1, data: [9, 9, 9, 0] } }, "shape.data", "wholly transparent"],
  [{ render: { blend: "add" } }, "render.blend", '"additive"'],
  [{ sprite: { columns: 2, frames: 3 } }, "sprite.frames", "2×1 cells"],
  [{ sprite: { columns: 2, startFrame: 2 } }, "sprite.startFrame", "2 frames"],
  [{ life: "forever", alpha: { overLife: [1, 0] } }, "alpha.overLife", '"forever"'],
  [{ life: "forever", size: { end: 2 } }, "size.end", '"forever"'],
  [{ life: "forever", sprite: { columns: 2 } }, "sprite.fps", '"forever"'],
  [{ loop: true }, "loop", '"duration"'],
  [{ emit: { rate: { overDuration: [0, 1] } } }, "emit.rate.overDuration", '"duration"'],
  [{ layers: [{}], life: 2 }, "life", 'Move it into one of "layers"'],
  [{ layers: [] }, "layers", "1 to 256"],
  [{ layers: [{ name: "a" }, { name: "a" }] }, "layers[1].name", "already"],
  [
    { layers: [{ name: "sparks" }, starts("rocket", "spraks")] },
    "layers[1].subEmitters[0].layer",
    'Did you mean "sparks"?',
  ],
  [
    { layers: [starts("a", "b"), starts("b", "c"), starts("c", "a")] },
    "layers[0].subEmitters[0].layer",
    "cycle: a → b → c → a",
  ],
  [starts("self", 0), "subEmitters[0].layer", "cycle: self → self"],
  [{ version: 2, whatever: 1 }, "version", /version 2.*Update the package/],
  [{ version: "1" }, "version", 'expected 1, found "1"'],
  ['{"__proto__": {"life": 1}}', "__proto__", "unknown key"],
  ['{"life": 1,', "", "not valid JSON"],
  ["", "", "not valid JSON"],
  ["effects/fire.json", "", "contents, not its name"],
  ["[]", "", "found a list"],
  [null, "", "found null"],
  [Promise.resolve({}), "", "an instance of Promise"],
  [new TextEncoder().encode("{}"), "", "decode them first"],
])("%j is refused at %j", (effect, path, message) => {
  const error = refusal(effect);
  expect(error.path).toBe(path);
  expect(error.message.startsWith(path)).toBe(true);
  expect(error.message).toMatch(message);
});

test("text may have a byte order mark and CRLF, and `meta` is kept", async () => {
  const text = `\uFEFF${JSON.stringify({ ...scenes.fields, meta: { by: ["é"] } }, null, "\t").replaceAll("\n", "\r\n")}`;
  expect((await createWorld()).load(text)).toMatchObject({ name: "fields", meta: { by: ["é"] } });
});

test("`document` has the shape of the input, with its scripts among the behaviours", () => {
  const { format } = defineBehavior("sink", { settings: { rate: 2 }, attributes: { wet: 0 } });
  const layer = { behaviors: [{ type: "sink" }, { type: "drag" }] };
  const [flat, layered] = [{ ...layer, meta: 1 }, { layers: [layer] }].map((each) =>
    readEffect(each, [format]),
  );
  const behaviors = [
    { type: "sink", rate: 2 },
    { type: "drag", rate: 1, space: "local" },
  ];
  for (const each of [flat.document, layered.document.layers[0]])
    expect([each.behaviors, each.attributes, each.worldBehaviors]).toEqual([behaviors, {}, true]);
  expect(flat.document).not.toHaveProperty("layers");
  expect(flat.document.meta).toBe(1);
  expect(flat.layers).toEqual(layered.layers);
  expect(flat.layers[0]).toMatchObject({ scripts: [behaviors[0]], attributes: { wet: 0 } });
});

test("another library's vector fits, whatever else it carries", () => {
  class Point {
    _observer = {};
    get x() {
      return 2;
    }
  }
  expect(readEffect({ velocity: new Point() }).layers[0].velocity).toEqual({ x: 2, y: 0, z: 0 });
});

test("a loaded effect is a copy, and an object plays as it is now", async () => {
  const effect = { size: 1 };
  const { world } = await play(effect);
  const loaded = world.load(effect);
  effect.size = 2;
  const sizes = [loaded, effect, world.load(effect)].map((each) => {
    const emitter = world.play(each);
    emitter.burst(1);
    return emitter.read().size[0];
  });
  expect(sizes).toEqual([1, 2, 2]);
});

test("a damaged effect either plays soundly or throws an EffectError, and the world runs on unharmed", async () => {
  const [calm, harried] = [
    await play(sampler, { seed: 1 }),
    await play(sampler, { seed: 1 }, { maxParticles: 1e5 }),
  ];
  const spare = await createWorld({ seed: 1, maxParticles: 2000 });
  let refused = 0;
  const property = fc.property(mutants, (effect) => {
    try {
      harried.world.load(effect);
    } catch (error) {
      expect(error).toBeInstanceOf(EffectError);
      refused++;
      return;
    }
    const emitter = spare.play(effect);
    spare.update(0.1);
    const { x, vx, size, a, frame } = emitter.read();
    expect([x, vx, size, a, frame].every((column) => column.every(Number.isFinite))).toBe(true);
    spare.unload(effect);
    expect(spare.count).toBe(0);
  });
  for (const { run } of [calm, harried]) run(0.5);
  fc.assert(property, { seed: 4, numRuns: 400 });
  for (const { run } of [calm, harried]) run(0.5);
  expect(refused).toBeGreaterThan(100);
  expect(refused).toBeLessThan(380);
  expect(fingerprint(harried.emitter.read())).toBe(fingerprint(calm.emitter.read()));
});
