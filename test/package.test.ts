// The package as a user gets it: built, and used from a folder of its own.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createWorld } from "sparkdrift";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findBrowser, launchBrowser } from "../scripts/browser.js";
import { programme, sampler, scenes } from "./sampler.js";

const folder = mkdtempSync(join(tmpdir(), "sparkdrift-"));
const installed = join(folder, "node_modules/sparkdrift");
const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
const TSC = resolve("node_modules/typescript/bin/tsc");

beforeAll(async () => {
  const manifest = readFileSync("package.json", "utf8");
  await build({ logLevel: "error", build: { outDir: join(installed, "dist"), emptyOutDir: true } });
  node(TSC, "-p", resolve("tsconfig.build.json"), "--outDir", join(installed, "dist"));
  writeFileSync(join(installed, "package.json"), manifest);
  for (const name of Object.keys(JSON.parse(manifest).dependencies)) {
    mkdirSync(join(folder, "node_modules", name, ".."), { recursive: true });
    symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name), "junction");
  }
});

afterAll(() => rmSync(folder, { recursive: true }));

test("in plain Node every entry point imports, leaves nothing running, and the fountain plays", () => {
  const script = `
    import * as core from "sparkdrift";
    import * as regl from "sparkdrift/regl";
    import { createRequire } from "node:module";
    const { title } = createRequire(import.meta.url)("sparkdrift/schema.json");
    const world = await core.createWorld();
    world.play(${JSON.stringify(scenes.fountain)});
    world.update(0.1);
    console.log(JSON.stringify([Object.keys(core), Object.keys(regl), title, world.count]));`;
  writeFileSync(join(folder, "main.mjs"), script);
  expect(JSON.parse(node("main.mjs"))).toEqual([
    ["EffectError", "createWorld", "defineBehavior"],
    ["createRenderer", "createStage"],
    "Sparkdrift effect",
    5000,
  ]);
});

test("the types accept a sound program and refuse a misspelt key", () => {
  const program = `
    import { createWorld, defineBehavior, type Effect } from "sparkdrift";
    import { createStage } from "sparkdrift/regl";
    const effect: Effect = { life: [1, 2], behaviors: [{ type: "gravity", y: -1 }] };
    const sink = defineBehavior("sink", {
      settings: { rate: 1, to: { type: "vector" } },
      attributes: { wet: 0 },
      onUpdate: ({ y, wet }, { start }, { rate, to }) => void (y[start] = wet[start] * rate + to.y),
    });
    const world = await createWorld({ behaviors: [sink] });
    export const wet: Float32Array = world.play({ size: "2 * x", behaviors: [sink.use({ rate: 2 })] }).read<"wet">().wet;
    export const x: Float32Array = world.play(effect).read().x;
    world.addBehavior({ type: "collector", shape: { type: "sphere" } }).set({ shape: { radius: 2 } });
    (await createStage(document.querySelector("canvas"))).play(effect).on("death", (event) => event.vx);
    // @ts-expect-error
    world.play({ behaviors: [{ type: "attractor", strenght: 1 }] });`;
  writeFileSync(join(folder, "main.mts"), program);
  expect(node(TSC, "main.mts", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022")).toBe(
    "",
  );
});

test.skipIf(!findBrowser())("Chromium gives the bytes that Node does", async () => {
  writeFileSync(join(folder, "page.js"), 'export { createWorld } from "sparkdrift";');
  const lib = { entry: join(folder, "page.js"), formats: ["iife"], name: "sparkdrift" };
  const [{ output }] = await build({
    configFile: false,
    root: folder,
    logLevel: "error",
    build: { lib, write: false },
  });
  const effects = [scenes.fountain, scenes.fields, sampler];
  const inNode = await programme(createWorld, effects);
  expect(inNode.every(({ count }) => count > 50)).toBe(true);

  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: output[0].code });
    expect(await page.evaluate(`(${programme})(sparkdrift.createWorld, ${JSON.stringify(effects)})`)).toEqual(
      inNode,
    );
  } finally {
    await browser.close();
  }
});
