import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Browser, Page } from "playwright";
import { createServer, type ViteDevServer } from "vite";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { findBrowser, launchBrowser } from "../../scripts/browser.js";

const PATIENCE = { timeout: 20_000 };

describe.skipIf(!findBrowser())("the playground", { timeout: 60_000 }, () => {
  let cacheDir: string;
  let server: ViteDevServer;
  let browser: Browser;
  let page: Page;
  const errors: string[] = [];

  beforeAll(async () => {
    cacheDir = await mkdtemp(join(tmpdir(), "sparkdrift-"));
    const root = fileURLToPath(new URL("../../examples", import.meta.url));
    server = await createServer({ root, cacheDir, logLevel: "error", server: { hmr: false, watch: null } });
    await server.listen();
    browser = await launchBrowser();
    // Reduced motion holds the camera still.
    page = await browser.newPage({ viewport: { width: 800, height: 700 }, reducedMotion: "reduce" });
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(server.resolvedUrls!.local[0]);
    await page.waitForSelector("body.ready");
  });

  afterEach(() => expect(errors).toEqual([]));

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    await rm(cacheDir, { recursive: true, force: true });
  });

  /** The number of clearly orange and clearly blue pixels in the next frame, and their mean x. */
  function look() {
    return page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const canvas = document.querySelector("canvas")!;
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d")!;
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
      const seen = { orange: { count: 0, x: 0 }, blue: { count: 0, x: 0 } };
      for (let at = 0; at < data.length; at += 4) {
        const warmth = data[at] - data[at + 2];
        // The haze behind the particles stays below this brightness.
        if (Math.abs(warmth) < 50 || Math.max(data[at], data[at + 2]) < 120) continue;
        const hue = warmth > 0 ? seen.orange : seen.blue;
        hue.x += (((at / 4) % canvas.width) - hue.x) / ++hue.count;
      }
      return seen;
    });
  }

  async function figure(id: string) {
    return Number((await page.textContent(`#${id}`))!.replaceAll(",", ""));
  }

  test("it opens on the sparks of the fields scene, at a count for a software rasteriser, with live times", async () => {
    await expect.poll(() => figure("draw"), PATIENCE).toBeGreaterThan(0);
    expect(await figure("simulate")).toBeGreaterThan(0);
    expect(await figure("live")).toBeGreaterThan(1000);
    expect(await figure("live")).toBeLessThan(250_000);
    const { orange, blue } = await look();
    expect(orange.count).toBeGreaterThan(Math.max(1000, blue.count));
  });

  test("dragging half a turn takes the blue collector to the other side of the sparks", async () => {
    const side = async () => look().then(({ blue, orange }) => blue.x - orange.x);
    expect(await side()).toBeGreaterThan(50);
    await page.mouse.move(20, 300);
    await page.mouse.down();
    await page.mouse.move(620, 300);
    await page.mouse.up();
    await expect.poll(side, PATIENCE).toBeLessThan(-50);
  });

  test("the slider sets the count, and goes to a million", async () => {
    expect(10 ** Number(await page.getAttribute("#count", "max"))).toBe(1_000_000);
    await page.getByLabel("Fountain").check();
    await page.locator("#count").fill("3.7");
    await expect.poll(() => figure("draw"), PATIENCE).toBeGreaterThan(0);
    expect(Math.abs((await figure("live")) - 5000)).toBeLessThan(250);
  });

  test("both engines draw the same blue fountain, and are then compared", async () => {
    await page.getByLabel("Plain").check();
    const wasm = await look();
    expect(wasm.blue.count).toBeGreaterThan(1000);
    expect(wasm.orange.count).toBe(0);
    await page.getByLabel("JavaScript").check();
    await expect.poll(() => page.textContent("#verdict"), PATIENCE).toMatch(/\d× the speed/);
    expect(Math.abs((await look()).blue.count / wasm.blue.count - 1)).toBeLessThan(0.15);
  });

  test("the wheel zooms out", async () => {
    const before = (await look()).blue.count;
    await page.mouse.move(100, 300);
    await page.mouse.wheel(0, 1000);
    await expect.poll(async () => (await look()).blue.count, PATIENCE).toBeLessThan(before / 2);
  });

  test("two fingers moving apart zoom in", async () => {
    const before = (await look()).blue.count;
    const input = await page.context().newCDPSession(page);
    const fingers = (gap: number) => [200 - gap, 200 + gap].map((x, id) => ({ x, y: 300, id }));
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
    await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(100) });
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(async () => (await look()).blue.count, PATIENCE).toBeGreaterThan(3 * before);
  });

  test("the glow spreads the light of billboards over more pixels", async () => {
    await page.getByLabel("Billboards").check();
    const plain = (await look()).blue.count;
    await page.getByLabel("Glow").check();
    expect((await look()).blue.count).toBeGreaterThan(1.2 * plain);
  });

  test("on a phone the panel lies within the screen, below the scene", async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    const panel = (await page.locator("#panel").boundingBox())!;
    expect(panel.x + panel.width).toBeLessThanOrEqual(360);
    expect(panel.y).toBeGreaterThan(370);
    expect(Math.abs((await look()).blue.x - 180)).toBeLessThan(10);
  });
});
