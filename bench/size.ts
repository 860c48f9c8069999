import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Rolldown } from "vite";
import { ENTRIES } from "../scripts/entries.js";

/** The bytes, minified and gzipped, that an app which has this source downloads at its start. */
export async function gzippedSize(source: string): Promise<number> {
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
      rolldownOptions: { input: "app", external: ["three", "pixi.js"], preserveEntrySignatures: "strict" },
    },
  })) as Rolldown.RolldownOutput;
  const eager = output.flatMap((file) => (file.type === "chunk" && !file.isDynamicEntry ? [file.code] : []));
  return gzipSync(eager.join(""), { level: 9 }).length;
}
