import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import { ALIASES, ENTRIES } from "../../scripts/entries.js";

/** What the snippets import. */
const PACKAGES = ENTRIES.filter(({ name }) => /^sparkdrift(\/(regl|filters|effects|element))?$/.test(name));

/** Builds the site, and the package beside it, and serves both from a folder, as a static host would. */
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
  let pages = 0;
  return {
    origin,
    url: `${origin}site/`,
    /** Gives the address of a user's page with this HTML, where an import map stands in for a bundler. */
    async publish(html) {
      const name = `${pages++}.html`;
      const head = `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`;
      await writeFile(join(folder, name), `<!doctype html><meta charset="utf-8">${head}${html}`);
      return origin + name;
    },
    async close() {
      await server.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
