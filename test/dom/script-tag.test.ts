// The file for a script tag, on a static site with a strict content security policy.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { decode, encode } from "fast-png";
import { preview } from "vite";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { findBrowser, launchBrowser } from "../../scripts/browser.js";

const POLICY =
  "default-src 'self'; img-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'";
const FILES = {
  "page.css": "body { margin: 0; background: white } spark-drift { height: 40px; --brand: #e4002b }",
  "square.json": JSON.stringify({
    dimensions: 2,
    emit: { bursts: [{ count: 1 }] },
    life: "forever",
    size: 30,
    color: "var(--brand)",
    sprite: { texture: "square" },
  }),
  "config.json": JSON.stringify({
    particles: {
      number: { value: 3, density: { enable: false } },
      size: { value: 200 },
      color: { value: "#00ff00" },
    },
  }),
  // Its image is beside it, and not beside the page.
  "lib/sprite.json": JSON.stringify({
    emit: { bursts: [{ count: 1 }] },
    life: 99,
    size: 9,
    sprite: { texture: "blue.png" },
  }),
  "lib/blue.png": encode({ width: 1, height: 1, data: Uint8Array.of(0, 0, 255, 255) }),
  "main.js": `import { attach, confetti } from "./lib/index.js";
    const { emitter, collideWith, dispose } = await attach(document.body, "square.json");
    emitter.setParams({});
    collideWith(document.body);
    await confetti({ particleCount: 2, ticks: 2 });
    await new Promise((resolve) => emitter.on("complete", resolve));
    dispose();
    document.title = "done";`,
};

describe.skipIf(!findBrowser())("one script tag", () => {
  const folder = mkdtempSync(join(tmpdir(), "sparkdrift-"));
  let server, browser;

  beforeAll(async () => {
    cpSync(join(inject("dist"), "element"), join(folder, "lib"), { recursive: true });
    for (const [name, contents] of Object.entries(FILES)) writeFileSync(join(folder, name), contents);
    const settings = { host: "127.0.0.1", port: 0, headers: { "Content-Security-Policy": POLICY } };
    server = await preview({
      configFile: false,
      appType: "mpa",
      build: { outDir: folder },
      preview: settings,
    });
    browser = await launchBrowser();
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(folder, { recursive: true });
  });

  async function open(body, prelude?) {
    const head = '<link rel="icon" href="data:,"><link rel="stylesheet" href="page.css">';
    const script = '<script type="module" src="lib/index.js"></script>';
    writeFileSync(join(folder, "index.html"), `<!doctype html>${head}${script}${body}`);
    const page = await browser.newPage({ viewport: { width: 80, height: 40 } });
    onTestFinished(() => page.close());
    const [scripts, logged] = [[], []];
    page.on(
      "request",
      (request) => request.url().endsWith(".js") && scripts.push(request.url().split("/").pop()),
    );
    // Chromium warns that a software GPU is slow.
    page.on("console", (line) => /GL Driver/.test(line.text()) || logged.push(line.text()));
    page.on("pageerror", ({ message }) => logged.push(message));
    if (prelude) await page.addInitScript(prelude);
    await page.goto(server.resolvedUrls.local[0]);
    const pixels = async () => {
      const { data, channels } = decode(await page.screenshot());
      return Array.from({ length: 80 * 40 }, (_, at) => [...data.subarray(at * channels, at * channels + 3)]);
    };
    const middle = () => expect.poll(async () => (await pixels())[20 * 80 + 40], { timeout: 30_000 });
    return { page, scripts, logged, pixels, middle };
  }

  test("a page with no effect fetches one file, of under 3 kB", async () => {
    const { page, scripts } = await open("");
    await page.waitForFunction(() => customElements.get("spark-drift"));
    expect(scripts).toEqual(["index.js"]);
    expect(gzipSync(readFileSync(join(folder, "lib/index.js"))).length).toBeLessThan(3000);
  });

  test("a plain effect is on the screen after one more, with no violation of the policy", async () => {
    const { middle, scripts, logged } = await open('<spark-drift src="square.json"></spark-drift>');
    await middle().toEqual([228, 0, 43]);
    expect([scripts.length, logged]).toEqual([2, []]);
  });

  test("a file's images are beside it", async () => {
    const { middle } = await open('<spark-drift src="lib/sprite.json"></spark-drift>');
    await middle().toEqual([0, 0, 255]);
  });

  test("a ready effect for pages comes without the others", async () => {
    const { page, scripts } = await open('<spark-drift effect="linked-dots" paused></spark-drift>');
    await page.waitForFunction(() => document.querySelector("spark-drift").emitter);
    expect(scripts.map((name) => name.split(/[-.]/)[0])).toEqual(["index", "engine", "for", "extras"]);
  });

  test("any other, with pictures and materials, takes five files", async () => {
    const { pixels, scripts, logged } = await open('<spark-drift effect="campfire" paused></spark-drift>');
    const flames = async () => (await pixels()).filter(([r, , b]) => r > b + 80).length;
    await expect.poll(flames).toBeGreaterThan(20);
    expect([scripts.length, logged]).toEqual([5, []]);
  });

  test("a particles.js config fetches the importer, which is one more file", async () => {
    const { middle, scripts } = await open('<spark-drift src="config.json"></spark-drift>');
    await middle().toEqual([0, 255, 0]);
    expect(scripts.map((name) => name.split(/[-.]/)[0])).toEqual(["index", "engine", "import"]);
  });

  test("a missing file is an error that names it", async () => {
    const { logged } = await open('<spark-drift src="none.json"></spark-drift>');
    await expect.poll(() => logged.join()).toMatch(/none\.json could not be fetched: status 404/);
  });

  test.each([
    ["WebGL", "HTMLCanvasElement.prototype.getContext = () => null"],
    ["SIMD", "WebAssembly.validate = () => false"],
  ])("without %s there is one warning, and the page's own code runs to its end", async (name, prelude) => {
    const body = '<spark-drift src="square.json"></spark-drift><script type="module" src="main.js"></script>';
    const { page, logged } = await open(body, prelude);
    await expect.poll(() => page.title()).toBe("done");
    expect([logged, await page.locator("canvas").count()]).toEqual([[expect.stringContaining(name)], 0]);
  });
});
