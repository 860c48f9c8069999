import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

function source(path: string): string {
  return fileURLToPath(new URL(`../src/${path}`, import.meta.url));
}

export default defineConfig({
  base: "./",
  resolve: {
    alias: [
      { find: /^sparkdrift$/, replacement: source("index.ts") },
      { find: /^sparkdrift\/regl$/, replacement: source("regl/index.ts") },
    ],
  },
  // A dependency that Vite finds only once the page has loaded makes it reload.
  optimizeDeps: { include: ["regl", "@assemblyscript/loader"] },
  // An isolated page gets a clock fine enough to time a small step.
  server: {
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
});
