// `npm run bench:draw`: what drawing costs, in headless Chromium. A number after `--` replaces the 100,000 particles.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { build, type Rolldown } from "vite";
import { launchBrowser } from "../../scripts/browser.js";
import { ALIASES } from "../../scripts/entries.js";
import { heading, row } from "../table.js";
import type { Setting } from "./counts.js";
import type { HostResult } from "./hosts.js";
import type { FilterName, Result } from "./page.js";

const SIDE = 512;
const particles = Number(process.argv[2] ?? 100_000);
if (!(particles >= 1000)) throw new Error(`Expected 1000 or more particles, found "${process.argv[2]}".`);

const entry = fileURLToPath(new URL("page.ts", import.meta.url));
const [{ output }] = (await build({
  configFile: false,
  logLevel: "error",
  resolve: { alias: ALIASES },
  build: { lib: { entry, formats: ["iife"], name: "bench" }, write: false, minify: false },
})) as Rolldown.RolldownOutput[];

// WebGPU needs a secure context, which a blank page is not.
const server = createServer((_, response) => response.end("<!doctype html>")).listen(0, "127.0.0.1");
await once(server.unref(), "listening");

const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.addScriptTag({ content: output[0].code });
  const measure = (setting: Setting, filter?: FilterName): Promise<Result> =>
    page.evaluate(`bench.measure(...${JSON.stringify([setting, filter])})`);

  heading(
    `A frame of ${SIDE}×${SIDE} pixels:`,

    "scene",
    "emitters",
    "particles",
    "draw calls",
    "bytes a particle",
    "GL queries",
    "ms to issue",
    "ms to finish",
  );
  for (const scene of ["fountain", "fields"] as const) {
    for (const emitters of [1, 1000]) {
      const result = await measure({ scene, emitters, particles, side: SIDE });
      const { drawCalls, bytesPerParticle, queries, issue, finish } = result;
      const alive = Math.round(result.particles).toLocaleString("en");
      row(
        scene,
        emitters,
        alive,
        drawCalls,
        bytesPerParticle.toFixed(1),
        queries,
        issue.toFixed(1),
        finish.toFixed(0),
      );
    }
  }

  heading(
    "The fountain in other renderers:",
    "renderer",
    "emitters",
    "draw calls",
    "bytes a particle",
    "ms to issue",
    "ms to finish",
  );
  for (const name of await page.evaluate<string[]>("bench.HOST_NAMES")) {
    for (const emitters of [1, 1000]) {
      const setting: Setting = { scene: "fountain", emitters, particles, side: SIDE };
      const { drawCalls, bytesPerParticle, issue, finish } = await page.evaluate<HostResult>(
        `bench.measureHost(...${JSON.stringify([name, setting])})`,
      );
      row(name, emitters, drawCalls, bytesPerParticle.toFixed(1), issue.toFixed(1), finish.toFixed(0));
    }
  }

  heading(
    "Filters, over 100 particles:",
    "filter",
    "draw calls",
    "GL queries",
    "ms to issue",
    "ms to finish",
  );
  let device = "";
  for (const filter of [undefined, "bloom", "blur", "ssao", "afterimage", "distortion"] as const) {
    const result = await measure({ scene: "fountain", emitters: 1, particles: 100, side: SIDE }, filter);
    row(
      filter ?? "none",
      result.drawCalls,
      result.queries,
      result.issue.toFixed(1),
      result.finish.toFixed(1),
    );
    ({ device } = result);
  }
  console.log(`\nChromium ${browser.version()}, ${device}`);
} finally {
  await browser.close();
  server.close();
}
