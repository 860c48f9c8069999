import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import { ALIASES, ENTRIES } from "../../scripts/entries.js";

/** What the snippets import. */
const PACKAGES = ENTRIES.filter(({ name }) => /^sparkdrift(\/(regl|filters|effects))?$/.test(name));

/**
 * Builds the site, and the package beside it, and serves both from a folder, as a static host would.
 * `blankPage` is a user's page: a canvas and an import map.
 */
export async function serveSite() {
  const folder = await mkdtemp(join(tmpdir(), "sparkdrift-"));
  const shared = { root: "examples", logLevel: "error" };
  await build({ ...shared, build: { outDir: join(folder, "site") } });
  const entry = Object.fromEntries(PACKAGES.map(({ output, source }) => [output, source]));
  await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: ALIASES },
    build: { outDir: join(folder, "package"), lib: { entry, formats: ["es"] } },
  });
  const server = await preview({
    ...shared,
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const origin = server.resolvedUrls.local[0];
  const imports = Object.fromEntries(
    PACKAGES.map(({ name, output }) => [name, `${origin}package/${output}.js`]),
  );
  await writeFile(
    join(folder, "blank.html"),
    `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script><canvas></canvas>`,
  );
  return {
    origin,
    url: `${origin}site/`,
    blankPage: `${origin}blank.html`,
    async close() {
      await server.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/** A canvas in the next frame: the share of its pixels that differ from its commonest, and a hash of them all. */
export function look(page, selector = "canvas") {
  return page
    .locator(selector)
    .first()
    .evaluate(async (canvas) => {
      // The page's own callback comes first, so the picture is still in the drawing buffer.
      await new Promise(requestAnimationFrame);
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", {
        willReadFrequently: true,
      });
      context.drawImage(canvas, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      const counts = new Map();
      let [hash, most] = [0, 0];
      for (const pixel of pixels) {
        counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
        most = Math.max(most, counts.get(pixel));
        hash = Math.imul(hash ^ pixel, 0x01000193) + (hash >>> 15);
      }
      return { drawn: 1 - most / pixels.length, hash, width: canvas.width };
    });
}
