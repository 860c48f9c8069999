import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { defineConfig } from "vite";
import { assignSpreads } from "./scripts/assign-spreads.js";
import { ENTRIES } from "./scripts/entries.js";
import { inlineOffsets } from "./scripts/inline-offsets.js";
import { standalone } from "./scripts/standalone.js";
import { withoutHelp } from "./scripts/without-help.js";

export default defineConfig({
  build: {
    target: "es2022",
    minify: false,
    lib: {
      entry: {
        ...Object.fromEntries(ENTRIES.map(({ bundled, source }) => [bundled, source])),
        "regl/production": "src/regl/production.ts",
        // A file of its own, which a bundler drops with its regl where only `createRenderer` is used.
        "regl/unchecked-stage": "src/regl/unchecked-stage.ts",
        "pixi/node": "src/pixi/node.ts",
        "pixi/navigator": "src/pixi/navigator.ts",
        cli: "src/cli/main.ts",
      },
      formats: ["es"],
    },
    rolldownOptions: {
      // The imports of pixi/node must run in their order, which bundling does not keep.
      external: (id, importer) =>
        /pixi[\\/]node\.ts$/.test(importer ?? "") || (!/^[./\0]/.test(id) && !isAbsolute(id)),
      makeAbsoluteExternalsRelative: false,
      // The one directive is at the top of an entry point, where it is kept.
      onLog: (level, log, report) => (log.code === "MODULE_LEVEL_DIRECTIVE" ? undefined : report(level, log)),
    },
  },
  plugins: [
    withoutHelp,
    inlineOffsets,
    assignSpreads,
    standalone,
    {
      name: "schema",
      generateBundle() {
        this.emitFile({ type: "asset", fileName: "schema.json", source: readFileSync("build/schema.json") });
      },
    },
  ],
});
