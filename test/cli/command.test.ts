import { decode, encode } from "fast-png";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createWorld } from "sparkdrift";
import { importEffect } from "sparkdrift/import";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { check } from "../../src/cli/check.js";
import { convert } from "../../src/cli/convert.js";
import { likelyMistakes } from "../../src/cli/mistakes.js";
import { DESIGNER, embedding, LEGACY, pixels, pixi, plist, tiff } from "../import/files.js";

const PICTURE = pixels(6, 4);
let folder, printed;

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "sparkdrift-"));
  printed = "";
  for (const stream of ["log", "error"])
    vi.spyOn(console, stream).mockImplementation((line) => (printed += `${line}\n`));
});

afterEach(() => {
  vi.restoreAllMocks();
  fs.rmSync(folder, { recursive: true });
});

const at = (name) => join(folder, name);
const everything = () =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => name.includes("."))
    .sort();
const effectAt = (name) => JSON.parse(fs.readFileSync(at(name), "utf8"));

function save(name, contents) {
  fs.mkdirSync(dirname(at(name)), { recursive: true });
  fs.writeFileSync(at(name), contents.constructor === Object ? JSON.stringify(contents) : contents);
  return at(name);
}

test.each([
  [{ emit: { rate: 100 }, life: 2 }, /peak 200 particles in the first 60 s\n/],
  [{ emit: { rate: 10 }, life: 300 }, /peak 600 particles in the first 60 s, and still rising/],
  [{ delay: 90, emit: { bursts: [{ count: 7 }] } }, /peak 7 particles, over after 91 s/],
  [{ emit: { perDistance: 3 } }, /peak 0 particles: none is born/],
  [
    {
      layers: [{ emit: { bursts: [{ count: 3 }] }, subEmitters: [{ on: "death", layer: 1, count: 50 }] }, {}],
    },
    /peak 150 particles, over after 2 s/,
  ],
])("check finds the peak of %j by playing", async (effect, report) => {
  expect(await check.run([save("a.json", effect), "--strict"])).toBe(0);
  expect(printed).toMatch(report);
});

test.each([
  [
    { alpha: [1, 0] },
    'alpha: [1, 0] is a range, drawn once for each particle, not a fade. For a fade, write { "start": 1, "end": 0 }',
  ],
  [{ layers: [{}, { size: [4, 0] }] }, "layers[1].size: [4, 0] is a range"],
  [{ alpha: { start: 0, overLife: [0, 1, 0] } }, "alpha: it is always 0"],
  [{ rotation: [0, 6.28] }, "rotation: 6.28 looks like radians, but angles are degrees. Did you mean 360?"],
  [{ life: [800, 1200] }, "life: [800,1200] looks like milliseconds"],
  [
    { duration: 1, emit: { bursts: [{ time: 1, count: 1 }] } },
    "emit.bursts[0].time: it does nothing at or after the layer's duration",
  ],
  [{ life: "forever", emit: { rate: 1 } }, "life: births never end"],
  [{ dimensions: 2, velocity: { z: 1 } }, "velocity.z: it does nothing"],
  [
    { layers: [{ render: { smooth: true } }] },
    'layers[0].render.smooth: it does nothing unless render.mode is "ribbon".',
  ],
  [{ sprite: { texture: "art/lost.png" } }, 'sprite.texture: "art/lost.png" is not in'],
])("check warns of %j, which fails only with --strict", async (effect, warning) => {
  const file = save("a.json", effect);
  expect([await check.run([file]), await check.run(["--strict", file])]).toEqual([0, 1]);
  expect(printed).toContain(`${file}: warning: ${warning}`);
  // Once in each of the two runs.
  expect(printed.split(`warning: ${warning.split(":")[0]}:`)).toHaveLength(3);
});

test("check leaves ranges and fades that are meant alone", async () => {
  const effect = {
    alpha: { start: 0, end: 1 },
    size: [0, 2],
    rotation: [0, 360],
    sprite: { texture: "smoke" },
  };
  expect(await check.run([save("a.json", effect), "--strict"])).toBe(0);
});

test("check reports every file, whatever its extension, and fails if one does", async () => {
  const files = [save("bad.json", { lief: 1 }), at("none.json"), folder, save("cocos.json", plist(DESIGNER))];
  expect(await check.run(files)).toBe(1);
  expect(printed).toMatch(
    /bad.json: error: lief: .*"life".*no such file.*is a folder.*cocos.json: plist effect, peak/s,
  );
});

test("convert writes the effect, and an embedded TIFF as a PNG", async () => {
  const text = embedding(tiff(PICTURE));
  await convert.run([save("fire.plist", text), "-o", at("out")]);
  const effect = effectAt("out/fire.json");
  expect(effect).toEqual((await importEffect(text)).effect);
  expect([...decode(fs.readFileSync(at(`out/${effect.sprite.texture}`))).data]).toEqual([...PICTURE.data]);
});

test("convert never takes the place of its input", async () => {
  await convert.run([save("fire.json", LEGACY), "--force", "--texture", save("dot.png", encode(PICTURE))]);
  expect(effectAt("fire.json")).toEqual(LEGACY);
  expect(effectAt("fire.sparkdrift.json")).toMatchObject({
    sprite: { texture: "dot.png" },
    size: { start: [3, 6] },
  });
});

test.each(["out/a.json", "out/dot.png"])(
  "convert writes nothing when %s exists, unless it is forced",
  async (name) => {
    save("dot.png", encode(PICTURE));
    const args = [
      save("a.plist", plist({ ...DESIGNER, textureFileName: "dot.png" })),
      "-o",
      at("out/a.json"),
    ];
    save(name, "mine");
    await expect(convert.run(args)).rejects.toThrow(/exists. Nothing was written/);
    expect([everything(), fs.readFileSync(at(name), "utf8")]).toEqual([["a.plist", "dot.png", name], "mine"]);
    await convert.run([...args, "--force"]);
    expect(effectAt("out/a.json").sprite.texture).toBe("dot.png");
    expect(fs.readFileSync(at("out/dot.png"))).toEqual(fs.readFileSync(at("dot.png")));
  },
);

test("a link in the output folder is not written through", async () => {
  const kept = save("kept.txt", "mine");
  fs.mkdirSync(at("out"));
  fs.symlinkSync(kept, at("out/a.json"));
  await convert.run([save("a.plist", plist(DESIGNER)), "-o", at("out"), "--force"]);
  expect([fs.readFileSync(kept, "utf8"), effectAt("out/a.json").capacity]).toEqual(["mine", 200]);
});

test.each(["../up.png", "..\\..\\up.png", "..", "a.json", "C:\\art\\nul", "FOLDER/whole.png"])(
  "a texture called %s stays in the output folder",
  async (name) => {
    const file = save(
      "in/a.plist",
      embedding(encode(PICTURE), { textureFileName: name.replace("FOLDER", folder) }),
    );
    await convert.run([file, "-o", at("deep/out/")]);
    const { texture } = effectAt("deep/out/a.json").sprite;
    expect(texture).toMatch(/^[\w-]+\.png$/);
    expect(everything()).toEqual(["deep/out/a.json", `deep/out/${texture}`, "in/a.plist"].sort());
  },
);

test("textures are looked for in the file's folder, and nowhere else", async () => {
  save("outside.png", encode(PICTURE));
  save("in/art/dot.png", encode(PICTURE));
  for (const [stem, texture] of [
    ["a", "../outside.png"],
    ["b", "art/dot.png"],
  ])
    await convert.run([save(`in/${stem}.json`, pixi({ textureSingle: { texture } })), "-o", at("out")]);
  expect([effectAt("out/a.json").sprite, effectAt("out/b.json").sprite]).toEqual([
    undefined,
    { texture: "dot.png" },
  ]);
  expect(fs.readdirSync(at("out"))).toEqual(["a.json", "b.json", "dot.png"]);
});

test("as a program, it exits with 1 for a fault and 2 for a misuse", () => {
  const run = (...args) =>
    spawnSync(process.execPath, ["--import", "tsx", "src/cli/main.ts", ...args], { encoding: "utf8" });
  expect(run("convert", save("a.json", "{"))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^sparkdrift: .*cut short.\n$/),
  });
  expect(run("check", "--fast")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("sparkdrift check FILE..."),
  });
});

test("a range with a param is not judged by its one number", () => {
  const effect = { params: { high: 1, wind: { z: 1 } }, dimensions: 2, alpha: [0, "high"], velocity: "wind" };
  expect(likelyMistakes(effect)).toEqual([]);
  expect(likelyMistakes({ ...effect, alpha: [0, 0] })).toEqual([expect.stringContaining("always 0")]);
});

test("check, load and play all refuse ten minutes' prewarm of 2,000 birds, before any is born", async () => {
  const birds = {
    emit: { bursts: [{ count: 2000 }] },
    life: "forever",
    prewarm: 600,
    behaviors: [{ type: "flock" }],
  };
  const refusal = "prewarm: this would take more than 2e+9 particle steps";
  const world = await createWorld();
  expect(() => world.load(birds)).toThrow(refusal);
  expect(() => world.play(birds)).toThrow(refusal);
  expect(world.stats.born).toBe(0);
  expect(await check.run([save("birds.json", birds)])).toBe(1);
  expect(printed).toContain(`birds.json: error: ${refusal}`);
});

test("a particles.js file with comments converts, with its image and what a click does", async () => {
  save("img/dot.png", encode(PICTURE));
  const file = save(
    "dots.json",
    '// dots\n{ "particles": { "shape": { "type": "image", "image": { "src": "img/dot.png" } }, } }',
  );
  expect(await check.run([file, "--strict"])).toBe(0);
  expect(await convert.run([file, "-o", at("out")])).toBe(0);
  const { layers, meta } = effectAt("out/dots.json");
  expect([layers[0].textures.image, meta.page.click.births]).toEqual(["dot.png", { particles: 4 }]);
  expect(everything()).toContain(join("out", "dot.png"));
});
