// Installs the package in fresh projects, from a tarball or a git URL, and runs each in a browser.
// It needs the network, for the installs. Name projects after `--` to try those alone. A git URL gives the last commit.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./browser.js";
import { serveIsolated } from "./serve.js";
import { PROJECTS } from "./trial-projects.js";

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROJECTS);
const unknown = wanted.find((name) => !Object.hasOwn(PROJECTS, name));
if (unknown)
  throw new Error(`There is no project "${unknown}". Give any of: ${Object.keys(PROJECTS).join(", ")}.`);

/** How many of the page's 2D canvases, in shadow roots too, have something on them. */
function countPainted(): number {
  const roots = [document, ...Array.from(document.querySelectorAll("spark-drift"), (one) => one.shadowRoot)];
  const canvases = roots.flatMap((one) => [
    ...(one?.querySelectorAll<HTMLCanvasElement>("canvas[aria-hidden]") ?? []),
  ]);
  return canvases.filter((canvas) =>
    canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
  ).length;
}

const git = (...args: string[]): string => execFileSync("git", args, { encoding: "utf8" }).trim();
const root = mkdtempSync(join(tmpdir(), "sparkdrift-"));
execFileSync("npm", ["pack", "--pack-destination", root], { stdio: "pipe" });
const sources = {
  tarball: join(root, readdirSync(root)[0]),
  git: `git+${pathToFileURL(git("rev-parse", "--git-common-dir"))}#${git("rev-parse", "HEAD")}`,
};
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
const browser = await launchBrowser();
try {
  for (const name of wanted) {
    const { source, tools, command, files, served, hasStage, canvases } = PROJECTS[name];
    const cwd = join(root, name);
    const write = (path: string, text: string): void => {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    };
    write("package.json", '{ "private": true, "type": "module" }');
    for (const [path, text] of Object.entries(files)) write(path, text);
    execFileSync("npm", ["install", sources[source], ...tools], { cwd, stdio: "pipe" });
    if (command) execFileSync("npx", command, { cwd, env, stdio: "pipe" });
    const server = await serveIsolated(served, cwd);
    const page = await browser.newPage({ viewport: { width: 400, height: 700 } });
    const errors: string[] = [];
    page.on("pageerror", ({ message }) => errors.push(message));
    page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    try {
      await page.goto(server.resolvedUrls!.local[0]);
      await page.waitForFunction(`(${countPainted})() === ${canvases}`, null, { polling: 200 });
      if (hasStage) await page.waitForFunction("window.result?.threads === 2 && result.litPixels >= 20");
    } catch (error) {
      errors.push((error as Error).message);
    }
    await page.close();
    await server.close();
    if (errors.length > 0)
      throw new Error(`The ${name} project does not run as it should. ${errors.join("\n")}`);
    console.log(`${name}, from a ${source === "git" ? "git URL" : source}: runs`);
  }
} finally {
  await browser.close();
  rmSync(root, { recursive: true });
}
