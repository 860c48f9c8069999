// The package as a user gets it: built, and used from a folder of its own.
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { publint } from "publint";
import { createWorld } from "sparkdrift";
import * as OLDEST_THREE from "three-oldest";
import { build, preview } from "vite";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import manifest from "../../package.json";
import { reportApi } from "../../scripts/api-report.js";
import { findBrowser, ISOLATION, launchBrowser } from "../../scripts/browser.js";
import { ENTRIES } from "../../scripts/entries.js";
import { behavior } from "../../src/format/table/behaviors.js";
import { DESIGNER, fixture, LEGACY, plist } from "../import/files.js";
import { programme, sampler, scenes } from "../sampler.js";
import { firefox, openInFirefox } from "./firefox.js";
import { snippets } from "./snippets.js";

const folder = mkdtempSync(join(tmpdir(), "sparkdrift-"));
const installed = join(folder, "node_modules/sparkdrift");
const write = (name, text) => writeFileSync(join(folder, name), text);
const node = (...args) => {
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  return stdout + stderr;
};
const TSC = resolve("node_modules/typescript/bin/tsc");
const USERS_OWN = ["three", "pixi.js", "react", "react-dom", "@react-three", "@types"];
const SLOW = 120_000;

beforeAll(() => {
  cpSync(inject("dist"), join(installed, "dist"), { recursive: true });
  expect(node(TSC, "-p", resolve("tsconfig.build.json"), "--outDir", join(installed, "dist"))).toBe("");
  cpSync("package.json", join(installed, "package.json"));
  write("package.json", '{ "type": "module" }');
  for (const name of [...Object.keys(manifest.dependencies), ...USERS_OWN]) {
    mkdirSync(join(folder, "node_modules", name, ".."), { recursive: true });
    symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name), "junction");
  }
}, SLOW);

afterAll(() => rmSync(folder, { recursive: true }));

test("in plain Node every entry point imports, leaves nothing running, and the fountain plays on two threads", () => {
  const script = `
    ${ENTRIES.map(({ name }) => `import "${name}";`).join("\n")}
    import { createWorld } from "sparkdrift";
    import { createRequire } from "node:module";
    const { title } = createRequire(import.meta.url)("sparkdrift/schema.json");
    const world = await createWorld({ threads: 2 });
    world.play(${JSON.stringify(scenes.fountain)});
    for (let step = 0; step < 9; step++) world.update(0.1);
    console.log(JSON.stringify([title, world.count, world.stats.threads]));`;
  write("main.js", script);
  // Fiber's own build for Node requires three, which warns of that.
  expect(node("--disable-warning=THREE_CJS_DEPRECATED", "main.js")).toBe('["Sparkdrift effect",45000,2]\n');
});

test.each(ENTRIES)(
  "in plain Node, require gives all of $name and leaves no global behind",
  ({ name, output }) => {
    const script = `
    const globals = () => ["navigator", "window", "document"].filter((key) => key in globalThis).join();
    const before = globals();
    const names = Object.keys(require("${name}")).filter((key) => key !== "__esModule");
    import("./node_modules/sparkdrift/dist/${output}.js").then((whole) =>
      console.log(names.length > 0, String(names) === String(Object.keys(whole)), before === globals()),
    );`;
    write("main.cjs", script);
    expect(node("--no-warnings", "main.cjs")).toBe("true true true\n");
  },
);

test.each([
  ["three", false],
  ["fiber", false],
  ["three/webgpu", true],
])("whether %s loads code for WebGPU at once is %s", (entry, expected) => {
  const files = new Set([join(installed, "dist", entry, "index.js")]);
  let code = "";
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    code += text;
    for (const [, path] of text.matchAll(/(?:from|^import) "(\.[^"]+)"/gm)) files.add(join(file, "..", path));
  }
  expect([/from "three\/(webgpu|tsl)"/.test(code), code.includes("textureSampleLevel")]).toEqual([
    expected,
    expected,
  ]);
});

test("the manual uses nothing that the oldest three lacks", () => {
  const names = snippets.flatMap(({ code }) => code.match(/(?<=new THREE\.)\w+/g) ?? []);
  expect(names).toContain("WebGLRenderer");
  expect(names.filter((name) => !(name in OLDEST_THREE))).toEqual([]);
});

test("the library has none of the table's help, units, icons and starters", () => {
  const dist = join(installed, "dist");
  const code = readdirSync(dist)
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(join(dist, name), "utf8"))
    .join("");
  const schema = readFileSync(join(dist, "schema.json"), "utf8");
  const help = [...schema.matchAll(/"description": (".+"),?$/gm)].map(([, text]) => text);
  const icons = Object.values(behavior.variants).map(({ editor }) => `icon: "${editor?.icon}"`);
  expect(help.length).toBeGreaterThan(100);
  expect(code).toContain('axes: "world"');
  expect([...help, ...icons, 'unit: "', "starter:"].filter((text) => code.includes(text))).toEqual([]);
});

// A released name is a promise. After adding to the API, `npx vitest run test/package -u` writes the report again.
test(
  "the public API is the one in its report",
  () => expect(reportApi(join(installed, "dist"))).toMatchFileSnapshot("api-report.txt"),
  SLOW,
);

test(
  "publint and Are The Types Wrong find nothing",
  async () => {
    writeFileSync(join(installed, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
    const name = execFileSync("npm", ["pack", "--silent", "--pack-destination", folder], {
      cwd: installed,
      encoding: "utf8",
      shell: process.platform === "win32",
    });
    const tarball = new Uint8Array(readFileSync(join(folder, name.trim())));
    expect((await publint({ pack: { tarball: tarball.buffer }, level: "warning" })).messages).toEqual([]);
    const { problems, entrypoints } = await checkPackage(createPackageFromTarballData(tarball));
    // The package is ES modules alone, which `require` loads on every Node that it supports.
    expect(problems.filter(({ kind }) => kind !== "CJSResolvesToESM")).toEqual([]);
    for (const { name, output } of ENTRIES) {
      const { resolution } = entrypoints[name.replace(manifest.name, ".")].resolutions.node10;
      expect(resolution.fileName).toBe(`/node_modules/sparkdrift/dist/${output}.d.ts`);
    }
  },
  SLOW,
);

test(
  "the types accept the manual's snippets and a sound program, and refuse a misspelt key",
  () => {
    const program = `
    import { createWorld, defineBehavior, type Effect } from "sparkdrift";
    import { createStage } from "sparkdrift/regl";
    import { Color, Vector3 } from "three";
    import { Color as PixiColor } from "pixi.js";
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
    world
      .play({ params: { wind: { x: 1 } }, velocity: "wind", speed: [0, "wind.x"] })
      .setParams({ wind: new Vector3(), a: new Color(), b: new PixiColor(), c: 0xff8800 });
    // @ts-expect-error
    world.play({ behaviors: [{ type: "attractor", strenght: 1 }] });`;
    const files = [
      { file: "main.ts", code: program },
      ...snippets.filter(({ file }) => file.includes(".ts")),
    ];
    for (const { file, code } of files) write(file, code);
    const options =
      "--noEmit --strict --skipLibCheck --module nodenext --target es2022 --jsx react-jsx --types node";
    expect(node(TSC, ...files.map(({ file }) => file), ...options.split(" "))).toBe("");
  },
  SLOW,
);

/** Bundles a page with this script and serves it, cross-origin isolated, until the test ends. */
async function serve(script, answer = (_request, _response, next) => next()) {
  write("page.js", script);
  write(
    "index.html",
    '<!doctype html><link rel="icon" href="data:,"><div id="root"></div><canvas></canvas><script type="module" src="page.js"></script>',
  );
  const shared = { configFile: false, root: folder, logLevel: "error" };
  await build({ ...shared, build: { minify: false, target: "es2022", rolldownOptions: { onLog() {} } } });
  const plugins = [
    { name: "answers", configurePreviewServer: ({ middlewares }) => void middlewares.use(answer) },
  ];
  const server = await preview({
    ...shared,
    plugins,
    preview: { host: "127.0.0.1", port: 0, headers: ISOLATION },
  });
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

async function openInChromium(url) {
  const browser = await launchBrowser();
  await (await browser.newPage()).goto(url);
  return () => browser.close();
}

describe.each([
  ["Chromium", findBrowser(), openInChromium],
  ["Firefox", firefox ?? process.env.CI, openInFirefox],
])("%s", (_, isThere, open) => {
  test.skipIf(!isThere)(
    "gives the bytes that Node does, on one thread and on two",
    async () => {
      const effects = [scenes.fountain, scenes.fields, sampler];
      const inNode = await programme(createWorld, effects);
      expect(inNode.every(({ count }) => count > 50)).toBe(true);
      const script = `
      import { createWorld } from "sparkdrift";
      const results = [];
      for (const threads of [1, 2]) {
        let world;
        const create = async (options) => (world = await createWorld({ ...options, threads }));
        const hashes = await (${programme})(create, ${JSON.stringify(effects)}).catch(String);
        results.push([world?.stats.threads, hashes]);
      }
      await fetch("/result?" + encodeURIComponent(JSON.stringify(results)));`;
      let report;
      const reported = new Promise((resolve) => (report = resolve));
      const url = await serve(script, ({ url: path }, response, next) =>
        path.startsWith("/result?") ? response.end(() => report(decodeURIComponent(path.slice(8)))) : next(),
      );
      onTestFinished(await open(url));
      expect(JSON.parse(await reported)).toEqual([
        [1, inNode],
        [2, inNode],
      ]);
    },
    SLOW,
  );
});

test.skipIf(!findBrowser())(
  "the manual's snippets run without an error",
  async () => {
    const files = {
      "/emitter.json": JSON.stringify(LEGACY),
      "/particle.png": fixture("palette.png"),
      "/fire.plist": plist(DESIGNER),
    };
    const inPage = snippets.filter(({ isForNode }) => !isForNode);
    for (const { file, code } of inPage) write(file, code);
    const url = await serve(
      `window.snippets = [${inPage.map(({ file }) => `() => import("./${file}")`)}];`,
      ({ url: path }, response, next) => (path in files ? response.end(files[path]) : next()),
    );
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 300, height: 200 } });
    const errors = [];
    let current;
    page.on("pageerror", ({ message }) => errors.push(`${current}: ${message}`));
    page.on("console", (line) => line.type() === "error" && errors.push(`${current}: ${line.text()}`));
    for (const [index, { file }] of inPage.entries()) {
      await page.goto(url);
      current = file;
      const frame = "await new Promise(requestAnimationFrame);";
      await page
        .evaluate(`(async () => { await snippets[${index}](); ${frame.repeat(3)} })()`)
        .catch(({ message }) => errors.push(`${file}: ${message}`));
    }
    expect(inPage.length).toBeGreaterThan(10);
    expect(errors).toEqual([]);
  },
  SLOW,
);
