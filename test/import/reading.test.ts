import { createWorld, defineBehavior, EffectError } from "sparkdrift";
import { ImportError, importEffect } from "sparkdrift/import";
import { describe, expect, test } from "vitest";
import { corpus, DESIGNER, fixture, LEGACY, list, pex, pixi, plist } from "./files.js";

const json = (value) => JSON.stringify(value, undefined, 2);
const OWN = { name: "étincelle", emit: { rate: 10 }, life: [1, 2] };
const FILES = {
  sparkdrift: json(OWN),
  pixi: json(
    pixi({
      moveSpeed: { speed: list([0, 50], [1, 10]) },
      spawnShape: { type: "torus", data: { radius: 5 } },
    }),
  ),
  "pixi-legacy": json(LEGACY),
  plist: plist({ ...DESIGNER, configName: "étincelle" }),
  pex: pex(DESIGNER),
};
const SAVED = {
  "as UTF-8": (text) => Buffer.from(text),
  "with a byte-order mark": (text) => Buffer.from(`\uFEFF${text}`),
  "as text with a byte-order mark": (text) => `\uFEFF${text}`,
  "with CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "after blank lines": (text) => `\n\n${text}`,
  "as UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "as big-endian UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "in an ArrayBuffer": (text) => new TextEncoder().encode(text).buffer,
};

describe.each(Object.entries(FILES))("a %s file", (format, text) => {
  test.each(Object.entries(SAVED))("%s gives the same", async (_how, save) => {
    expect(await importEffect(save(text))).toEqual({ ...(await importEffect(text)), format });
  });

  test("that is cut short is refused as such", async () => {
    await expect(importEffect(text.slice(0, text.length * 0.6))).rejects.toThrow(/cut short/);
  });
});

test.each(["sparkdrift", "pixi", "pixi-legacy"])(
  "a %s file may have comments and trailing commas",
  async (format) => {
    const typed = `// [fire\n${FILES[format].replace(/(?<![{[,])(?=\n *[}\]])/g, ', /* "} */')} // end`;
    expect(() => JSON.parse(typed)).toThrow(SyntaxError);
    expect(await importEffect(typed)).toStrictEqual(await importEffect(JSON.parse(FILES[format])));
  },
);

test("a file in a one-byte encoding opens, and says that letters were lost", async () => {
  const { effect, warnings } = await importEffect(Buffer.from(json(OWN), "latin1"));
  expect(effect.life).toEqual(OWN.life);
  expect(warnings).toEqual([expect.stringMatching(/not UTF-8/)]);
});

test("our own file comes back as it is, from text or parsed", async () => {
  for (const file of [json(OWN), OWN])
    expect(await importEffect(file)).toEqual({
      effect: OWN,
      textures: {},
      format: "sparkdrift",
      warnings: [],
    });
});

test("a mistake in our own file keeps its path, though the key is one of Pixi's", async () => {
  const error = await importEffect('{ "lifetime": 2 }').catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ImportError);
  expect(error.cause).toBeInstanceOf(EffectError);
  expect(error.message).toMatch(/^lifetime: .*"life"/);
});

test("our own file may use the script behaviours that are given", async () => {
  const file = { behaviors: [{ type: "sink" }] };
  await expect(importEffect(file)).rejects.toThrow(/sink/);
  const behaviors = [defineBehavior("sink", { onUpdate() {} })];
  expect((await importEffect(file, { behaviors })).effect).toEqual(file);
});

test("numbers and flags may be text", async () => {
  const quoted = (value) =>
    JSON.stringify(value, (_, each) => (/number|boolean/.test(typeof each) ? ` ${each}` : each));
  const legacy = { ...LEGACY, noRotation: false, addAtBack: true };
  expect(await importEffect(quoted(legacy))).toEqual(await importEffect(legacy));
  expect(await importEffect(plist(JSON.parse(quoted(DESIGNER))))).toEqual(
    await importEffect(plist(DESIGNER)),
  );
});

test("Particle Designer's JSON is read as its plist is", async () => {
  expect(await importEffect(json(DESIGNER))).toEqual(await importEffect(plist(DESIGNER)));
});

test("a binary plist gives what the same XML does", async () => {
  const result = await importEffect(fixture("binary.plist"));
  expect(result.effect).toMatchObject({ name: "étincelle ✨", capacity: 70000, life: 0.75, speed: -12.5 });
  const fromXml = await importEffect(fixture("xml.plist"));
  expect(result).toEqual(fromXml);
  expect(Object.keys(result.textures)).toHaveLength(1);
});

test("the misspellings that tools write are understood, and others are named", async () => {
  const values = { ...DESIGNER, tangentialAccelVariance: 9, emitterType: 0 };
  const text = plist({ ...values, "// a comment": "" })
    .replace("finishColorVarianceAlpha", "finishCOlorVarianceAlpha")
    .replace("tangentialAccelVariance", "tangentialAccelVariation")
    .replace("emitterType", "particleType");
  expect(await importEffect(text)).toEqual(await importEffect(plist(values)));
  expect((await importEffect(text.replace("gravityy", "gravitty"))).warnings).toContainEqual(
    expect.stringMatching(/^gravitty: unknown key, left out. Did you mean "gravity[xy]"/),
  );
});

// prettier-ignore
test.each([
  ["", /empty/],
  ["{}", /empty object/],
  ["[1, 2]", /found a list of 2/],
  ["fire.plist", /contents, not its name/],
  [Buffer.from(json(OWN), "utf16le"), /UTF-16.*Save it as UTF-8/],
  ['{ "__proto__": { "life": 1 } }', /^__proto__: unknown key/],
  [42, /found 42/],
  ['{\n"life": 1\n"size": 2 }', /not valid JSON: comma expected on line 3\.$/],
  ["<html><body/></html>", /root of the XML, found "html"/],
  [plist({ frames: "", metadata: "" }), /not a particle emitter.*"frames"/],
  [fixture("palette.png"), /found an image/],
  [Buffer.from("PK\x03\x04"), /Unpack it/],
  [String(fixture("binary.plist")), /pass its bytes/],
  [fixture("binary.plist").subarray(0, 300), /damaged or cut short/],
  [plist({ ...DESIGNER, speed: "1,5" }), /^speed: expected a number with a decimal point, found "1,5"/],
  [plist({ ...DESIGNER, emitterType: 2 }), /^emitterType: expected 0 \(gravity\) or 1 \(radius\)/],
  [plist({ ...DESIGNER, maxParticles: undefined }), /^maxParticles: expected a number, found nothing/],
  [{ ...LEGACY, lifetime: undefined }, /^lifetime: expected/],
  [{ ...LEGACY, color: { start: "red" } }, /^color.start: expected a colour/],
  [pixi({ spawnShape: { type: "star" } }), /^behaviors\[0\].config.type: .*found "star"/],
])("refusal %# names its cause", async (file, message) => {
  const error = await importEffect(file).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ImportError);
  expect(error.message).toMatch(message);
});

test("a misspelt option is refused", async () => {
  await expect(importEffect(OWN, { texture: {} })).rejects.toThrow('Did you mean "textures"');
});

// prettier-ignore
test.each([
  [pixi({ wobble: {} }), /^behaviors\[0\].type: .*"wobble"/],
  [pixi({ blendMode: { blendMode: "lighten" } }), /blendMode: "lighten"/],
  [pixi({ movePath: { path: "alert(x)", speed: list([0, 1]) } }), /path: .*unknown function "alert"/],
  [pixi({ moveSpeed: { speed: list([0, 0], [1, 5]) } }), /speed: .*stays where it is/],
  [pixi({ alphaStatic: { alpha: 1, glow: 2 } }), /^behaviors\[0\].config.glow: unknown key/],
  [pixi({}, { emit: false }), /^emit: /],
  [pixi({}, { emitterLifetime: 0.001 }), /^emitterLifetime: .*nothing is ever emitted/],
  [{ ...LEGACY, spawnType: "star" }, /^spawnType: "star"/],
  [plist({ ...DESIGNER, blendFuncSource: 776 }), /^blendFuncSource: 776/],
  [plist({ ...DESIGNER, blendFuncSource: 1 }), /^blendFuncSource: .*alpha does not dim/],
  [plist({ ...DESIGNER, particleLifespan: 0, particleLifespanVariance: 0 }), /^particleLifespan: no particle/],
  [pex({ ...DESIGNER, yCoordFlipped: 1 }), /^yCoordFlipped: .*yUp/],
])("warning %# names its key", async (file, message) => {
  expect((await importEffect(file)).warnings).toContainEqual(expect.stringMatching(message));
});

test.each([
  [770, 1, "additive"],
  [770, 771, "alpha"],
  [1, 771, "alpha"],
  [770, 772, "additive"],
  [775, 1, { src: "oneMinusDstColor", dst: "one" }],
])("GL's factors %i and %i become %j", async (blendFuncSource, blendFuncDestination, blend) => {
  const { effect } = await importEffect(plist({ ...DESIGNER, blendFuncSource, blendFuncDestination }));
  expect(effect.render.blend).toEqual(blend);
});

test.each([
  ["Cocos", plist, 0],
  ["Starling", pex, 100],
])(
  "in radius mode, %s particles circle the right place once the emitter has moved",
  async (_tool, write, centre) => {
    const { effect } = await importEffect(write({ ...DESIGNER, emitterType: 1, maxRadius: 5, minRadius: 5 }));
    const world = await createWorld({ seed: 1 });
    const emitter = world.play(effect);
    world.update(0.1);
    emitter.teleport({ x: 100 });
    world.update(0.01);
    const { x, y } = emitter.read();
    expect(Math.hypot(x[0] - centre, y[0])).toBeCloseTo(5, 3);
  },
);

test.each([
  plist({ ...DESIGNER, radialAcceleration: -300 }),
  pixi({ movePath: { path: "x * x / 50", speed: list([0, 90], [0.5, 20], [1, 70]) } }),
])("an imported effect follows its emitter's place, turn and scale", async (file) => {
  const { effect } = await importEffect(file);
  const world = await createWorld();
  const plain = world.play(effect, { seed: 1 });
  const moved = world.play(effect, { seed: 1, position: { x: 300, y: 40 }, rotation: { z: 90 }, scale: 2 });
  for (let frame = 0; frame < 30; frame++) world.update(1 / 60);
  const [a, b] = [plain.read(), moved.read()];
  expect(b.x[0]).toBeCloseTo(300 - 2 * a.y[0], 1);
  expect(b.y[0]).toBeCloseTo(40 + 2 * a.x[0], 1);
});

for (const [name, bytes] of corpus("pixi-legacy", "pixi-v5", "plist", "pex")) {
  test(`${name} has no key that is not understood, and its effect opens again as our own`, async () => {
    const { effect, warnings } = await importEffect(bytes);
    expect(warnings.join()).not.toContain("unknown key");
    expect(await importEffect(json(effect))).toMatchObject({ format: "sparkdrift", effect });
  });
}
