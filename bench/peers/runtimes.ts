// Gives each case a process or a page of its own.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { chromium } from "playwright";
import { build } from "vite";
import { findBrowser, HOW_TO_GET_A_BROWSER, launchOptions } from "../../scripts/browser.js";
import { serveIsolated } from "../../scripts/serve.js";
import type { Case, Measurement } from "./measure.js";

export interface Runner {
  title: string;
  /** Fails after `limit` milliseconds. */
  run(benchmark: Case, limit: number): Promise<Measurement>;
  close(): Promise<void>;
}

const FOLDER = "build/peers";

/** One bundle for both runtimes, with the built package and a chunk for each engine. */
export async function bundle(): Promise<void> {
  await build({
    configFile: false,
    logLevel: "error",
    resolve: {
      alias: {
        sparkdrift: resolve("dist/index.js"),
        // Its main file is UMD, whose default export does not survive bundling.
        "proton-engine": resolve("bench/peers/node_modules/proton-engine/src/index.js"),
      },
    },
    define: { "process.env.NODE_ENV": '"production"' },
    build: {
      outDir: FOLDER,
      target: "es2022",
      minify: false,
      lib: { entry: ["bench/peers/process.ts", "bench/peers/page.ts"], formats: ["es"] },
      rolldownOptions: { external: /^node:/ },
    },
  });
  writeFileSync(`${FOLDER}/index.html`, '<!doctype html><script type="module" src="page.js"></script>');
}

async function startNode(): Promise<Runner> {
  return {
    title: `Node ${process.versions.node}`,
    async run(benchmark, timeout) {
      const { stdout } = await promisify(execFile)(
        process.execPath,
        [`${FOLDER}/process.js`, JSON.stringify(benchmark)],
        { timeout },
      ).catch((error: Error & { killed?: boolean }) =>
        Promise.reject(error.killed ? tooSlow(timeout) : error),
      );
      // Some engines print a greeting first.
      return JSON.parse(stdout.slice(stdout.lastIndexOf("\n") + 1)) as Measurement;
    },
    async close() {},
  };
}

export class TooSlow extends Error {}
const tooSlow = (limit: number): Error => new TooSlow(`not done in ${Math.round(limit / 1000)} s`);

async function startChromium(): Promise<Runner> {
  const path = findBrowser();
  if (!path) throw new Error(`No Chrome or Chromium was found. ${HOW_TO_GET_A_BROWSER}`);
  const options = launchOptions(path);
  const browser = await chromium.launch({
    ...options,
    args: [...(options.args ?? []), "--enable-precise-memory-info"],
  });
  const server = await serveIsolated(FOLDER);
  return {
    title: `Chromium ${browser.version()}`,
    async run(benchmark, limit) {
      // In a context of its own, and so in a process of its own.
      const page = await browser.newPage();
      let timer: NodeJS.Timeout | undefined;
      try {
        const inspector = await page.context().newCDPSession(page);
        await page.exposeFunction("sendToInspector", inspector.send.bind(inspector));
        await page.goto(server.resolvedUrls!.local[0]);
        return await Promise.race([
          page.evaluate((given) => window.measureCase(given), benchmark),
          new Promise<never>((_, reject) => (timer = setTimeout(() => reject(tooSlow(limit)), limit))),
        ]);
      } finally {
        clearTimeout(timer);
        await page.close();
      }
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

export const RUNTIMES = { node: startNode, chromium: startChromium };
