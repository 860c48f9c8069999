import { readFileSync } from "node:fs";
import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };

export default defineConfig({
  build: {
    target: "es2022",
    minify: false,
    lib: { entry: { index: "src/index.ts", "regl/index": "src/regl/index.ts" }, formats: ["es"] },
    rolldownOptions: { external: Object.keys(manifest.dependencies) },
  },
  plugins: [
    {
      name: "schema",
      generateBundle() {
        this.emitFile({ type: "asset", fileName: "schema.json", source: readFileSync("build/schema.json") });
      },
    },
  ],
});
