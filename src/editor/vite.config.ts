// Builds the editor by itself into the package, for `sparkdrift edit`. Its libraries are bundled here alone.
import { defineConfig } from "vite";
import { ALIASES } from "../../scripts/entries.js";

export default defineConfig({
  base: "./",
  resolve: { alias: ALIASES },
  build: {
    target: "es2022",
    outDir: "../../dist/editor",
    emptyOutDir: true,
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 2000,
    // React libraries say "use client", which means nothing in a page.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
