// Installs the packed package in fresh Vite, webpack and no-bundler projects, and runs each in a browser.
// It needs the network, for the installs.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser } from "./browser.js";
import { serveIsolated } from "./serve.js";

const APP = `
import { campfire } from "sparkdrift/effects";
import { bloom } from "sparkdrift/filters";
import { createStage } from "sparkdrift/regl";

const canvas = document.querySelector("canvas");
const stage = await createStage(canvas, { filters: [bloom()], threads: 2, autoStart: false });
stage.play(campfire);
stage.world.update(0.1);
stage.render();
const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
copy.drawImage(canvas, 0, 0);
const lit = copy.getImageData(0, 0, canvas.width, canvas.height).data.filter((byte, at) => at % 4 === 0 && byte > 128);
window.result = { threads: stage.world.stats.threads, litPixels: lit.length };`;

/** As the guide has it. regl has no ES module, so its script is wrapped in one. */
const IMPORT_MAP = `
<script src="node_modules/regl/dist/regl.min.js"></script>
<script type="importmap">{ "imports": {
  "sparkdrift/regl": "./node_modules/sparkdrift/dist/regl/index.js",
  "sparkdrift/effects": "./node_modules/sparkdrift/dist/effects/index.js",
  "sparkdrift/filters": "./node_modules/sparkdrift/dist/filters/index.js",
  "@assemblyscript/loader": "./node_modules/@assemblyscript/loader/index.js",
  "regl": "data:text/javascript,export default createREGL"
} }</script>`;

const PROJECTS = {
  vite: { tools: ["vite"], command: ["vite", "build"], head: "", script: "src/index.js", served: "dist" },
  webpack: {
    tools: ["webpack", "webpack-cli"],
    command: ["webpack", "--mode=production"],
    head: "",
    script: "main.js",
    served: "dist",
  },
  "no bundler": { tools: [], command: undefined, head: IMPORT_MAP, script: "src/index.js", served: "." },
};

const root = mkdtempSync(join(tmpdir(), "sparkdrift-"));
execFileSync("npm", ["pack", "--pack-destination", root], { stdio: "pipe" });
const tarball = join(root, readdirSync(root)[0]);
const browser = await launchBrowser();
try {
  for (const [name, { tools, command, head, script, served }] of Object.entries(PROJECTS)) {
    const cwd = join(root, name.replace(" ", "-"));
    mkdirSync(join(cwd, "src"), { recursive: true });
    writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
    writeFileSync(join(cwd, "src/index.js"), APP);
    const html = `<!doctype html>${head}<canvas></canvas><script type="module" src="${script}"></script>`;
    writeFileSync(join(cwd, "index.html"), html);
    execFileSync("npm", ["install", tarball, ...tools], { cwd, stdio: "pipe" });
    if (command) execFileSync("npx", command, { cwd, stdio: "pipe" });
    // webpack writes no page.
    if (!existsSync(join(cwd, served, "index.html"))) writeFileSync(join(cwd, served, "index.html"), html);
    const server = await serveIsolated(served, cwd);
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.error(`${name}: ${error.message}`));
    await page.goto(server.resolvedUrls!.local[0]);
    const result = (await (await page.waitForFunction("window.result")).jsonValue()) as Record<
      string,
      number
    >;
    await page.close();
    await server.close();
    console.log(name, result);
    if (result.threads !== 2 || result.litPixels < 20)
      throw new Error(`The ${name} project does not run as it should.`);
  }
} finally {
  await browser.close();
  rmSync(root, { recursive: true });
}
