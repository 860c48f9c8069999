import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Rolldown } from "vite";
import { ENTRIES } from "../scripts/entries.js";

/**
 * The bytes, minified and gzipped, that an app which has this source downloads at its start: its entry and all that this
 * imports. With `later`, also the dynamic import of that name.
 */
export async function gzippedSize(source: string, later?: string): Promise<number> {
  const { output } = (await build({
    configFile: false,
    logLevel: "error",
    resolve: {
      alias: ENTRIES.map(({ name, production }) => ({
        find: new RegExp(`^${name}$`),
        replacement: resolve(production),
      })),
    },
    plugins: [
      {
        name: "app",
        resolveId: (id) => (id === "app" ? "\0app" : null),
        load: (id) => (id === "\0app" ? source : null),
      },
    ],
    build: {
      write: false,
      target: "es2022",
      modulePreload: false,
      rolldownOptions: {
        input: "app",
        external: ["three", "pixi.js", "react"],
        preserveEntrySignatures: "strict",
      },
    },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === "chunk");
  const isLater = ({ isDynamicEntry, name }: Rolldown.OutputChunk): boolean =>
    isDynamicEntry && name.split("-")[0] === later;
  if (later && !chunks.some(isLater)) throw new Error(`The app has no dynamic import named "${later}".`);
  const fetched = new Set(chunks.filter((chunk) => chunk.isEntry || isLater(chunk)));
  for (const { imports } of fetched)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) fetched.add(chunk);
  return [...fetched].reduce((bytes, { code }) => bytes + gzipSync(code, { level: 9 }).length, 0);
}
