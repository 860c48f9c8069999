// The time of the first calls, in a fresh Node process and in a fresh page.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "vite";
import { findBrowser, launchBrowser } from "../scripts/browser.js";
import { serveIsolated } from "../scripts/serve.js";
import { outputOf } from "./compare.js";

/** The milliseconds of `createWorld`, `load`, and `play` with `update`, as `startup.ts` prints them. */
type Times = number[];

const FOLDER = "build/startup";

export function timesInNode(runs: number): Times[] {
  return Array.from({ length: runs }, () => outputOf<Times>("startup"));
}

/** None without a browser. */
export async function timesInChromium(runs: number): Promise<Times[]> {
  if (!findBrowser()) return [];
  await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: { sparkdrift: resolve("dist/index.js") } },
    build: {
      outDir: FOLDER,
      target: "es2022",
      rolldownOptions: { input: "bench/startup.ts", output: { entryFileNames: "startup.js" } },
    },
  });
  writeFileSync(`${FOLDER}/index.html`, "<!doctype html>");
  const server = await serveIsolated(FOLDER);
  const browser = await launchBrowser();
  const times: Times[] = [];
  try {
    while (times.length < runs) {
      // In a context of its own, and so with its own process and no cached code.
      const page = await browser.newPage();
      await page.goto(server.resolvedUrls!.local[0]);
      // The browser is still busy with opening the page.
      await page.waitForTimeout(500);
      const printed = page.waitForEvent("console", (message) => message.type() === "log");
      await page.addScriptTag({ url: "startup.js", type: "module" });
      times.push(JSON.parse((await printed).text()) as Times);
      await page.close();
    }
  } finally {
    await browser.close();
    await server.close();
  }
  return times;
}
