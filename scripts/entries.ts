import { fileURLToPath } from "node:url";
import manifest from "../package.json" with { type: "json" };

/** The package's entry points, from its `exports`: what a user imports, and the source and output of each. */
export const ENTRIES = Object.entries(manifest.exports).flatMap(([subpath, target]) => {
  if (typeof target === "string") return [];
  const output = target.default.replace(/^\.\/dist\/|\.js$/g, "");
  const source = fileURLToPath(new URL(`../src/${output}.ts`, import.meta.url));
  // What a bundler takes, where a script tag has a build of its own.
  const bundled = "module" in target ? target.module.replace(/^\.\/dist\/|\.js$/g, "") : output;
  const production = "production" in target ? target.production : `./dist/${bundled}.js`;
  return [{ name: manifest.name + subpath.slice(1), output, bundled, production, source }];
});

/** For Vite, so that tests and examples import the source as users import the package. */
export const ALIASES = [
  ...ENTRIES,
  { name: "sparkdrift/schema.json", source: fileURLToPath(new URL("../build/schema.json", import.meta.url)) },
].map(({ name, source }) => ({ find: new RegExp(`^${name}$`), replacement: source }));
