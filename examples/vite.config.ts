import { defineConfig } from "vite";
import { ALIASES } from "../scripts/entries.js";

export default defineConfig({
  base: "./",
  resolve: { alias: ALIASES },
  // A dependency that Vite finds only once the page has loaded makes it reload.
  optimizeDeps: { include: ["regl", "@assemblyscript/loader"] },
  // An isolated page gets a clock fine enough to time a small step.
  server: {
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
});
