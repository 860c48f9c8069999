import { availableParallelism } from "node:os";
import { playwright } from "@vitest/browser-playwright";
import type { Plugin } from "vite";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { findBrowser, HOW_TO_GET_A_BROWSER, launchOptions } from "./scripts/browser.js";
import { ALIASES } from "./scripts/entries.js";

const BROWSER_TESTS = "test/**/*.browser.test.ts";

/** Turns each browser test file into one skipped test, so that the summary counts what did not run. */
const skipBrowserTests: Plugin = {
  name: "skip-browser-tests",
  enforce: "pre",
  load: (id) =>
    id.endsWith(".browser.test.ts")
      ? 'import { test } from "vitest"; test.skip("needs Chrome or Chromium");'
      : null,
};

function browserProject(): TestProjectInlineConfiguration {
  const test = { name: "browser", include: [BROWSER_TESTS] };
  const path = findBrowser();
  if (!path) {
    console.warn(`No Chrome or Chromium was found, so browser tests are skipped. ${HOW_TO_GET_A_BROWSER}`);
    return { extends: true, plugins: [skipBrowserTests], test };
  }
  return {
    extends: true,
    // A dependency that Vite discovers in the middle of a run reloads the page under the test.
    optimizeDeps: {
      include: [
        "@pixi/core",
        "@pixi/display",
        "@pixi/particle-emitter",
        "@rgrove/parse-xml",
        "fast-png",
        "fflate",
        "image-meta",
        "tiff",
        "regl",
        "@assemblyscript/loader",
        "fast-check",
        "json-stringify-pretty-compact",
        "pixi.js",
        "three",
        "three/webgpu",
        ...["EffectComposer", "RenderPass", "OutputPass"].map(
          (name) => `three/addons/postprocessing/${name}.js`,
        ),
        "@react-three/fiber",
        "react",
        "react/jsx-dev-runtime",
        "react-dom/client",
      ],
    },
    test: {
      ...test,
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        provider: playwright({ launchOptions: launchOptions(path) }),
        instances: [{ browser: "chromium" }],
      },
    },
  };
}

export default defineConfig({
  resolve: { alias: ALIASES },
  test: {
    // The default leaves a core idle, which on two doubles the time.
    maxWorkers: Math.max(availableParallelism() - 1, 2),
    testTimeout: 90_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: "node", include: ["test/**/*.test.ts"], exclude: [BROWSER_TESTS] } },
      browserProject(),
    ],
  },
});
