import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { ISOLATION } from "../scripts/browser.js";
import { ALIASES } from "../scripts/entries.js";
import { masthead } from "./gallery/masthead.js";
import { standalone } from "./gallery/standalone.js";

const ROOT = fileURLToPath(new URL(".", import.meta.url));
const PAGES = ["", ...readdirSync(ROOT)].map((folder) => join(ROOT, folder, "index.html")).filter(existsSync);

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [masthead, standalone],
  resolve: { alias: ALIASES },
  // A dependency that Vite finds only once the page has loaded makes it reload.
  optimizeDeps: { include: ["regl", "@assemblyscript/loader"] },
  server: { headers: ISOLATION },
  preview: { headers: ISOLATION },
  worker: { format: "es" },
  build: {
    outDir: "../build/site",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    rolldownOptions: { input: PAGES, checks: { moduleLevelDirective: false } },
  },
});
