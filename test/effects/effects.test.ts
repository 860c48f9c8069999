import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import * as ready from "sparkdrift/effects";
import { build } from "vite";
import { describe, expect, test } from "vitest";
import { isEmojiName } from "../../src/format/emoji.js";
import { PICTURE_NAMES } from "../../src/pictures/index.js";
import { isShapeName } from "../../src/shaders/shapes.js";
import { deviation, expectNear, mean, play } from "../playing.js";

const HZ = 20;
/** Half the width and height that the default cameras show of the plane z = 0, on 1280 by 720 pixels. */
const VIEWS = {
  "2d": [640, 360],
  "3d": [16 / 9, 1].map((side) => side * 10 * Math.tan((25 * Math.PI) / 180)),
};
/** Layers that stand for solid things or scenery, beside the opaque ones. */
const PROPS = [
  "logs",
  "stones",
  "pool",
  "cliffs",
  "gorge",
  "glass",
  "rim",
  "handle",
  "hull",
  "grass",
  "dusk",
  "void",
];
const manual = readFileSync("docs/effects.md", "utf8");

/** Plays an effect, nudging its emitter for the sake of trails, and reads each layer at several moments. */
async function film(effect, options = {}) {
  const { world, emitter, run } = await play(effect, options);
  const shots = [];
  world.viewport.pointer = { x: 0, y: 0 };
  // A one-shot's flashes are brief.
  for (const seconds of effect.meta.once ? [0.1, 0.1, 0.1, 0.2, 0.2, 0.8] : [0.1, 0.1, 0.3, 1, 1.5]) {
    emitter.moveTo({ x: (seconds * VIEWS[effect.meta.camera][0]) / 20 });
    run(seconds, HZ);
    // Links are not among the particles.
    const drawn = { counts: Int32Array.from(world.batches(), ({ count }) => count) };
    shots.push([...effect.layers.map(({ name }) => emitter.read(name)), drawn]);
  }
  world.dispose();
  return shots;
}

const bytesOf = (shots) =>
  Buffer.concat(
    shots
      .flat()
      .flatMap(Object.values)
      .filter(ArrayBuffer.isView)
      .map(({ buffer }) => Buffer.from(buffer)),
  );

function anotherValue(param) {
  if (typeof param === "string") return "#123456";
  return param.max - param.value > param.value - param.min ? param.max : param.min;
}

describe.each(Object.entries(ready))("%s", (name, effect) => {
  const { meta, params, layers } = effect;

  test("says what it is, here and in the manual", () => {
    expect(effect.name).toBe(name);
    expect(meta.title).toMatch(/^[A-Z]/);
    expect(meta.description).toMatch(/^[A-Z].+\.$/);
    expect(Object.keys(VIEWS)).toContain(meta.camera);
    for (const layer of layers) expect(layer.name).toBeTruthy();
    const row = manual.split("\n").find((line) => line.split("|")[1]?.includes(`\`${name}\``));
    expect(row, "a row in docs/effects.md").toContain(meta.camera.toUpperCase());
    for (const key of Object.keys(params)) expect(row).toContain(`\`${key}\``);
  });

  test("is plain JSON, and needs no file", () => {
    expect(JSON.parse(JSON.stringify(effect))).toStrictEqual(effect);
    const textures = layers.flatMap(({ sprite, trail }) => [sprite?.texture, trail?.texture]);
    const isBuiltIn = (it) => isShapeName(it) || PICTURE_NAMES.includes(it) || isEmojiName(it);
    expect(textures.filter((it) => it && !isBuiltIn(it))).toEqual([]);
  });

  test("uses every layer, in view of its camera", async () => {
    const shots = await film(effect);
    const [right, top] = VIEWS[meta.camera];
    const countInView = ({ x, y }) =>
      x.filter((_, at) => Math.abs(x[at]) < right && Math.abs(y[at]) < top).length;
    const unseen = layers.filter((_, index) => shots.every((shot) => countInView(shot[index]) === 0));
    expect(unseen.map((layer) => layer.name)).toEqual([]);
  });

  test("has params in a range, each of which changes it", async () => {
    const usual = bytesOf(await film(effect));
    expect(usual.equals(bytesOf(await film(effect)))).toBe(true);
    expect(Object.keys(params).length).toBeGreaterThan(0);
    for (const [key, param] of Object.entries(params)) {
      expect(typeof param === "string" || (param.min <= param.value && param.value <= param.max), key).toBe(
        true,
      );
      const changed = bytesOf(await film(effect, { params: { [key]: anotherValue(param) } }));
      expect(changed.equals(usual), key).toBe(false);
    }
  });

  test(meta.once ? "finishes by itself" : "goes on by itself, and completes after a stop", async () => {
    const { world, emitter, run } = await play(effect);
    let completions = 0;
    emitter.on("complete", () => completions++);
    run(8, 10);
    expect(emitter.finished).toBe(meta.once === true);
    emitter.stop();
    for (let second = 0; second < 40 && !emitter.finished; second++) run(1, 10);
    expect([emitter.finished, completions]).toEqual([true, 1]);
    world.dispose();
  });
});

// Those that fit themselves to the view are in page.test.ts.
test.each(Object.entries(ready).filter(([, effect]) => !JSON.stringify(effect).includes("viewWidth")))(
  "%s is the same when it is placed elsewhere and scaled",
  async (_, effect) => {
    const { meta, layers } = effect;
    const [plain, placed] = [await play(effect), await play(effect, { position: { x: 8 }, scale: 2 })];
    for (const { run } of [plain, placed]) run(0.1);
    // Means and spreads, since a swarm turns any rounding into other paths.
    const summary = (values) => [mean(values), deviation(values)];
    for (const layer of layers) {
      const [one, other] = [plain, placed].map(({ emitter }) => emitter.read(layer.name));
      if (one.count === 0) continue;
      const found = [
        other.x.map((x) => (x - 8) / 2),
        other.y.map((y) => y / 2),
        other.size.map((size) => size / 2),
      ];
      expectNear(found.map(summary), [one.x, one.y, one.size].map(summary), VIEWS[meta.camera][1] / 10);
    }
    for (const { world } of [plain, placed]) world.dispose();
  },
);

test.each([
  ["campfire", "stones", 15],
  ["campfire", "logs", 7],
  ["torch", "wrapping", 6],
  ["rocketExhaust", "fins", 4],
  ["rocketExhaust", "portholes", 2],
])("the %s's %s are renewed with no gap, each in its own place", async (name, layer, count) => {
  const { world, emitter, run } = await play(Object.values(ready).find((effect) => effect.name === name));
  for (let moment = 0; moment < 20; moment++) {
    run(0.3, 10);
    const { x, y, z } = emitter.read(layer);
    expect(new Set(Array.from(x, (_, at) => `${x[at]} ${y[at]} ${z[at]}`)).size).toBe(count);
  }
  world.dispose();
});

const FOR_GAMES = Object.entries(ready).filter(([name]) =>
  manual.split("## For games")[1].split("\n## ")[0].includes(`\`${name}\``),
);

test.each(FOR_GAMES)("%s keeps under 100 particles, within 5 metres of its emitter", async (_, effect) => {
  const metre = effect.dimensions === 2 ? 50 : 1;
  const { world, emitter, run } = await play(effect);
  for (let step = 0; step < 2 * HZ; step++) {
    run(1 / HZ, HZ);
    expect(emitter.count).toBeLessThan(100);
    for (const { name } of effect.layers) {
      const { x, y, z } = emitter.read(name);
      expect(Math.max(0, ...[...x, ...y, ...z].map(Math.abs)) / metre, name).toBeLessThan(5);
    }
  }
  world.dispose();
});

test.each(
  Object.entries(ready).filter(([name]) => /^(fountain|lightning|rain|sparks|waterfall)$/.test(name)),
)(
  "on a floor 3 units below the %s, what lies flat is neither buried nor in the floor's plane",
  async (_, effect) => {
    const { world, emitter, run } = await play(effect, { position: { y: 3 } });
    run(0.5, HZ);
    const heights = effect.layers.flatMap(({ render }, index) =>
      render?.mode === "flat" && render.axis?.y === 1 ? [...emitter.read(index).y] : [],
    );
    expect(heights.length).toBeGreaterThan(0);
    expect(Math.min(...heights)).toBeGreaterThan(0.004);
    world.dispose();
  },
);

test("the poured liquid rests below the rim of its glass", async () => {
  const { world, emitter, run } = await play(ready.pouringLiquid);
  run(8, 10);
  const { x, y } = emitter.read("liquid");
  const [rim] = emitter.read("rim").y;
  // The stream falls left of x = 0.8.
  const surface = Math.max(...y.filter((_, at) => x[at] > 0.8));
  expect(surface).toBeGreaterThan(rim - 2);
  expect(surface).toBeLessThan(rim);
  world.dispose();
});

test("a bundle holds only the effect that it imports", async () => {
  const source = `export { campfire } from ${JSON.stringify(resolve("src/effects/index.ts"))};`;
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    plugins: [
      {
        name: "app",
        enforce: "pre",
        resolveId: (id) => (id.endsWith("app.js") ? id : null),
        load: (id) => (id.endsWith("app.js") ? source : null),
      },
    ],
    // The published entry point is one file, so nothing may rest on whole modules being dropped.
    build: {
      write: false,
      lib: { entry: "app.js", formats: ["es"] },
      rolldownOptions: { treeshake: { moduleSideEffects: () => true } },
    },
  });
  const kept = Object.values(ready).filter(({ meta }) => output[0].code.includes(meta.description));
  expect(kept.map(({ name }) => name)).toEqual(["campfire"]);
});

test.each(Object.entries(ready))(
  "a world's wind leaves the props and scenery of %s alone",
  async (_, effect) => {
    const props = effect.layers.filter(
      ({ name, render }) => PROPS.includes(name) || render?.blend === "opaque",
    );
    const [calm, windy] = [await play(effect), await play(effect)];
    windy.world.addBehavior({ type: "wind", velocity: { x: 50 } });
    for (const { run } of [calm, windy]) run(0.5, 10);
    for (const { name } of props) expect(windy.emitter.read(name).x, name).toEqual(calm.emitter.read(name).x);
    for (const { world } of [calm, windy]) world.dispose();
  },
);
