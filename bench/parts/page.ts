import { writeFileSync } from "node:fs";
import { build } from "vite";
import { findBrowser, launchBrowser } from "../../scripts/browser.js";
import { ALIASES } from "../../scripts/entries.js";
import { serveIsolated } from "../../scripts/serve.js";
import type { DotsResult, EngineName } from "../page/dots.js";
import { heading, row } from "../table.js";

const FOLDER = "build/dots";
const ENGINES: EngineName[] = ["tsParticles", "Sparkdrift"];

export async function dots(): Promise<void> {
  if (!findBrowser()) return;
  await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: ALIASES },
    build: {
      outDir: FOLDER,
      target: "es2022",
      rolldownOptions: {
        input: "bench/page/dots.ts",
        preserveEntrySignatures: "strict",
        output: { entryFileNames: "dots.js" },
      },
    },
  });
  writeFileSync(`${FOLDER}/index.html`, "<!doctype html>");
  const server = await serveIsolated(FOLDER);
  const browser = await launchBrowser();
  heading(
    "A frame of linked dots on the main thread, in milliseconds. Without a GPU, the copy into the element waits for " +
      "the drawing, while a 2D canvas is rasterised after the frame's callbacks and is not counted:",
    "engine",
    "dots",
    "callbacks",
    "without the copy",
    "tsParticles ÷ that",
  );
  try {
    let baseline: number | undefined;
    for (const name of ENGINES) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
      await page.goto(server.resolvedUrls!.local[0]);
      const { particles, frame, withoutCopy }: DotsResult = await page.evaluate(
        `import("/dots.js").then(({ measure }) => measure("${name}"))`,
      );
      await page.close();
      baseline ??= withoutCopy;
      row(name, particles, frame.toFixed(2), withoutCopy.toFixed(2), (baseline / withoutCopy).toFixed(1));
    }
  } finally {
    await browser.close();
    await server.close();
  }
}
