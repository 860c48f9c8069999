// The time of the first calls, in a fresh Node process and in a fresh page.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { chromium } from "playwright";
import { build, preview } from "vite";
import { findBrowser, ISOLATION, launchOptions } from "../scripts/browser.js";

/** The milliseconds of `createWorld`, `load`, and `play` with `update`, as `startup.ts` prints them. */
type Times = number[];

const FOLDER = "build/startup";

export function timesInNode(runs: number): Times[] {
  return Array.from(
    { length: runs },
    () => JSON.parse(execFileSync(process.execPath, ["build/bench/startup.js"]).toString()) as Times,
  );
}

/** None without a browser. */
export async function timesInChromium(runs: number): Promise<Times[]> {
  const path = findBrowser();
  if (!path) return [];
  const settings = { configFile: false, logLevel: "error" } as const;
  await build({
    ...settings,
    resolve: { alias: { sparkdrift: resolve("dist/index.js") } },
    build: {
      outDir: FOLDER,
      target: "es2022",
      rolldownOptions: { input: "bench/startup.ts", output: { entryFileNames: "startup.js" } },
    },
  });
  writeFileSync(`${FOLDER}/index.html`, "<!doctype html>");
  const server = await preview({
    ...settings,
    build: { outDir: FOLDER },
    preview: { host: "127.0.0.1", port: 0, headers: ISOLATION },
  });
  const browser = await chromium.launch(launchOptions(path));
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
