import { resolve } from "node:path";
import { build, type Plugin } from "vite";
import { assignSpreads } from "./assign-spreads.js";
import { inlineOffsets } from "./inline-offsets.js";
import { withoutHelp } from "./without-help.js";

const ENGINE = ["attach", "confetti"].map(
  (name) => `export * from ${JSON.stringify(resolve(`src/dom/${name}.ts`))};`,
);

/** Puts what `attach` and `confetti` load in one file, which spares a page a round trip. */
const oneEngine: Plugin = {
  name: "one-engine",
  enforce: "pre",
  resolveId: (id, importer) =>
    importer?.endsWith("/dom/index.ts") && /^\.\/(attach|confetti)\.js$/.test(id) ? "engine" : null,
  load: (id) => (id === "engine" ? ENGINE.join("\n") : null),
};

/** Builds `sparkdrift/element` for a script tag: minified, with its dependencies, and in few files. */
async function buildStandalone(outDir: string): Promise<void> {
  await build({
    configFile: false,
    logLevel: "error",
    plugins: [oneEngine, withoutHelp, inlineOffsets, assignSpreads],
    build: {
      target: "es2022",
      outDir,
      emptyOutDir: false,
      lib: { entry: { index: "src/element/index.ts" }, formats: ["es"] },
      rolldownOptions: { output: { minify: true } },
    },
  });
}

/** Adds it to the library's build. Bundlers take `element/shared.js`, whose chunks the other entry points share. */
export const standalone: Plugin = {
  name: "standalone",
  writeBundle: ({ dir = "dist" }) => buildStandalone(resolve(dir, "element")),
};
