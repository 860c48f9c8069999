// `npm run pictures`: renders the gallery's thumbnails and the README's pictures. See docs/gallery.md.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { createServer } from "vite";
import { PAGES } from "../examples/gallery/pages.js";
import * as ready from "../src/effects/index.js";
import { launchBrowser } from "./browser.js";
import { writeOutput } from "./output.js";
import type { Picture, Tile } from "./render-pictures-page.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { sheet: { type: "string" } } });

const THUMBNAIL = { width: 560, height: 350 };
const PAGE = { width: 1120, height: 700 };
/** Milliseconds that a page plays before its screenshot. */
const PAGE_MOMENT = 10_000;
const EDITOR = { width: 1440, height: 840 };
const README_EFFECTS = ["campfire", "galaxy", "fireworks", "portal", "aurora", "explosion"];

function grid(sources: string[], columns: number, width: number, height: number): Tile[] {
  return sources.map((source, index) => {
    return { source, x: width * (index % columns), y: height * Math.floor(index / columns), width, height };
  });
}

const root = fileURLToPath(new URL("../examples", import.meta.url));
const server = await createServer({
  root,
  logLevel: "warn",
  server: { host: "127.0.0.1", hmr: false, watch: null },
});
const browser = await launchBrowser();
try {
  await server.listen();
  const site = server.resolvedUrls!.local[0];
  const studio = await browser.newPage();
  studio.on("console", (message) => message.type() === "error" && console.error(message.text()));
  await studio.route(`${site}studio`, (route) => route.fulfill({ contentType: "text/html", body: "<body>" }));
  await studio.goto(`${site}studio`);
  const module = `import("/@fs/${fileURLToPath(new URL("render-pictures-page.ts", import.meta.url)).replaceAll("\\", "/")}")`;
  const scenes: string[] = await studio.evaluate(`${module}.then(({ names }) => names)`);

  async function save(path: string, tiles: Tile[], quality = 0.8): Promise<void> {
    const picture: Picture = { tiles, quality, type: path.endsWith(".png") ? "image/png" : "image/webp" };
    const url: string = await studio.evaluate(
      `${module}.then(({ render }) => render(${JSON.stringify(picture)}))`,
    );
    const bytes = Buffer.from(url.split(",")[1], "base64");
    writeOutput(path, bytes);
    console.log(`${path}: ${Math.round(bytes.length / 1000)} kB`);
  }

  async function screenshot(name: string): Promise<string> {
    const page = await browser.newPage({ viewport: PAGE });
    const query = name === "editor" ? "?effect=portal" : "";
    await page.goto(`${site}${name}/${query}`, { waitUntil: "networkidle", timeout: 120_000 });
    if (name === "benchmark") {
      await page.getByRole("button", { name: "Measure" }).click();
      await page.getByText("Done").waitFor({ timeout: 300_000 });
    } else await page.waitForTimeout(PAGE_MOMENT);
    const bytes = await page.screenshot({ timeout: 120_000 });
    await page.close();
    return `data:image/png;base64,${bytes.toString("base64")}`;
  }

  // The editor ships with those of the ready effects.
  async function editorAtWork(): Promise<string> {
    const page = await browser.newPage({ viewport: EDITOR });
    page.setDefaultTimeout(120_000);
    await page.goto(`${site}editor/?effect=campfire`);
    await page.getByRole("slider", { name: "Playhead" }).focus();
    for (const key of ["PageUp", "Home", ...Array<string>(15).fill("PageUp")]) await page.keyboard.press(key);
    await page.locator(".layer .name", { hasText: "smoke" }).click();
    await page.getByRole("tab", { name: "Material" }).click();
    await page.getByRole("button", { name: "Dissolve", exact: true }).click();
    await page.locator(".thumbnail[style*=blob]").first().waitFor();
    const bytes = await page.screenshot();
    await page.close();
    return `data:image/png;base64,${bytes.toString("base64")}`;
  }

  const thumbnail = (name: string): string =>
    `${name in ready ? "src/editor" : "examples"}/thumbnails/${name}.webp`;
  const pages = PAGES.map(({ name }) => name).filter((name) => existsSync(`${root}/${name}/index.html`));
  const jobs: Record<string, () => Promise<void>> = {
    hero: () => save(thumbnail("hero"), [{ source: "arena", width: 1440, height: 860 }], 0.72),
    banner: () =>
      save("docs/images/arena.webp", [{ source: "arena", width: 1600, height: 700, density: 1.5 }], 0.78),
    manual: async () => save("docs/images/editor.webp", [{ source: await editorAtWork(), ...EDITOR }]),
    async readme() {
      await save("docs/images/effects.webp", grid(README_EFFECTS, 3, 480, 360), 0.78);
      await save("docs/images/million.webp", [{ source: "million", width: 1120, height: 560 }], 0.6);
    },
  };
  for (const name of scenes) jobs[name] = () => save(thumbnail(name), [{ source: name, ...THUMBNAIL }]);
  for (const name of pages)
    jobs[name] = async () => save(thumbnail(name), [{ source: await screenshot(name), ...THUMBNAIL }]);

  const unknown = positionals.find((name) => !Object.hasOwn(jobs, name));
  if (unknown) throw new Error(`No picture is named "${unknown}". Expected ${Object.keys(jobs).join(", ")}.`);
  if (values.sheet)
    await save(
      values.sheet,
      grid(positionals.length ? positionals : scenes, 3, THUMBNAIL.width, THUMBNAIL.height),
    );
  else for (const name of positionals.length ? positionals : Object.keys(jobs)) await jobs[name]();
} finally {
  await browser.close();
  await server.close();
}
