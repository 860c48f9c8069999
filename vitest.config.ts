import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { playwright } from "@vitest/browser-playwright";
import type { Plugin } from "vite";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { findBrowser, HOW_TO_GET_A_BROWSER, launchOptions } from "./scripts/browser.js";
import { ALIASES } from "./scripts/entries.js";

const BROWSER_TESTS = "test/**/*.browser.test.ts";
/** These share a page, as loading three and Pixi for each file would take a fifth of their time. */
const HOST_TESTS = "test/{three,pixi,drawing}/**/*.browser.test.ts";
const PACKAGE_TESTS = [
  "test/editor/{editor,files,making}.test.ts",
  "test/{dom/script-tag,package/package}.test.ts",
];

/** Tests of the simulation that mock no module and measure no heap. They can share a process, and its optimised kernel. */
const SHARING = readdirSync("test", { recursive: true, encoding: "utf8" })
  .map((file) => `test/${file.replaceAll("\\", "/")}`)
  .filter((file) => /^test\/(assembly|compiler|effects|format|world)\/[^.]+\.test\.ts$/.test(file))
  .filter((file) => !/vi\.(mock|doMock|stubGlobal)|node:v8|pixi/.test(readFileSync(file, "utf8")));

/** Turns each browser test file into one skipped test, so that the summary counts what did not run. */
const skipBrowserTests: Plugin = {
  name: "skip-browser-tests",
  enforce: "pre",
  load: (id) =>
    id.endsWith(".browser.test.ts")
      ? 'import { test } from "vitest"; test.skip("needs Chrome or Chromium");'
      : null,
};

const path = findBrowser();
if (!path)
  console.warn(`No Chrome or Chromium was found, so browser tests are skipped. ${HOW_TO_GET_A_BROWSER}`);

/** `standIns` gives, for a package, the npm alias of another release to load in its place. */
function browserProject(
  name: string,
  files: { include: string[]; exclude?: string[]; isolate?: boolean },
  standIns: Record<string, string> = {},
): TestProjectInlineConfiguration {
  const test = { name, ...files };
  if (!path) return { extends: true, plugins: [skipBrowserTests], test };
  return {
    extends: true,
    resolve: { alias: Object.entries(standIns).map(([find, replacement]) => ({ find, replacement })) },
    // A dependency that Vite discovers in the middle of a run reloads the page under the test.
    optimizeDeps: {
      include: [
        "@exodus/bytes/encoding-browser.js",
        "@pixi/core",
        "@pixi/display",
        "@pixi/particle-emitter",
        "@rgrove/parse-xml",
        "@tsparticles/engine",
        "fast-png",
        "tsparticles",
        "fflate",
        "image-meta",
        "jsonc-parser",
        "tiff",
        "regl",
        "regl/dist/regl.min.js",
        "@assemblyscript/loader",
        "fast-check",
        "canvas-confetti",
        "json-stringify-pretty-compact",
        "pixi.js",
        "three",
        "three/webgpu",
        "three/tsl",
        ...["EffectComposer", "RenderPass", "OutputPass"].map(
          (pass) => `three/addons/postprocessing/${pass}.js`,
        ),
        "@react-three/fiber",
        "react",
        "react/jsx-dev-runtime",
        "react-dom/client",
      ],
    },
    test: {
      ...test,
      setupFiles: ["test/after-each-file.ts"],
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
    // The default is a second, and a busy machine can take longer than that for one frame.
    expect: { poll: { timeout: 30_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: [BROWSER_TESTS, ...PACKAGE_TESTS, ...SHARING],
        },
      },
      {
        extends: true,
        test: { name: "built package", include: PACKAGE_TESTS, globalSetup: "test/build-package.ts" },
      },
      { extends: true, test: { name: "simulation", include: SHARING, isolate: false } },
      browserProject("browser", { include: [BROWSER_TESTS], exclude: [HOST_TESTS] }),
      browserProject("hosts", { include: [HOST_TESTS], isolate: false }),
      // With a reversed depth buffer, r170 does not draw its own meshes. It is too old for sparkdrift/three/webgpu.
      browserProject(
        "oldest hosts",
        {
          include: [HOST_TESTS],
          isolate: false,
          // The last are of our shaders' arithmetic, in which a host has no part.
          exclude: [
            "**/reversed-depth.*",
            "test/three/webgpu.*",
            "test/drawing/{blades,bright-colors,meshes,mirror}.*",
          ],
        },
        {
          three: "three-oldest",
          "pixi.js": "pixi-oldest",
        },
      ),
      // Its reversed depth buffer works in a way of its own.
      browserProject(
        "three r176",
        { include: ["test/three/{reversed-depth,releases}.browser.test.ts"] },
        { three: "three-r176" },
      ),
    ],
  },
});
