// `import code from "./module.ts?standalone"` gives a module and its relative imports as readable JavaScript: its imports
// of the package, and a function named `level` that returns its exports. A snippet ends with that.
import { format } from "prettier";
import { build, type Plugin, type Rolldown } from "vite";

const QUERY = "?standalone";

async function bundle(entry: string): Promise<Rolldown.OutputChunk> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      minify: false,
      lib: { entry, formats: ["es"] },
      rolldownOptions: { external: /^sparkdrift/ },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0];
}

export const standalone: Plugin = {
  name: "standalone",
  enforce: "pre",
  async load(id) {
    if (!id.endsWith(QUERY)) return null;
    const { code, moduleIds } = await bundle(id.slice(0, -QUERY.length));
    for (const file of moduleIds) this.addWatchFile(file);
    const imports = /^import .*\n/gm;
    const body = code.replace(imports, "").replace(/^export /m, "return ");
    const text = `${code.match(imports)?.join("") ?? ""}\nfunction level() {${body}}`;
    return `export default ${JSON.stringify(await format(text, { parser: "babel", objectWrap: "collapse" }))};`;
  },
};
