import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { defineConfig } from "vite";
import { assignSpreads } from "./scripts/assign-spreads.js";
import { ENTRIES } from "./scripts/entries.js";
import { inlineOffsets } from "./scripts/inline-offsets.js";
import { withoutHelp } from "./scripts/without-help.js";

export default defineConfig({
  build: {
    target: "es2022",
    minify: false,
    lib: {
      entry: {
        ...Object.fromEntries(ENTRIES.map(({ output, source }) => [output, source])),
        "pixi/node": "src/pixi/node.ts",
        // A file of its own, or it would run after the imports of the entry that holds it.
        "pixi/navigator": "src/pixi/navigator.ts",
        cli: "src/cli/main.ts",
      },
      formats: ["es"],
    },
    rolldownOptions: { external: (id) => !/^[./\0]/.test(id) && !isAbsolute(id) },
  },
  plugins: [
    withoutHelp,
    inlineOffsets,
    assignSpreads,
    {
      name: "schema",
      generateBundle() {
        this.emitFile({ type: "asset", fileName: "schema.json", source: readFileSync("build/schema.json") });
      },
    },
  ],
});
