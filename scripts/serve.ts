import { preview, type PreviewServer } from "vite";
import { ISOLATION } from "./browser.js";

/** Serves a built folder on a free port of this machine, cross-origin isolated. */
export function serveIsolated(folder: string, root?: string): Promise<PreviewServer> {
  return preview({
    configFile: false,
    root,
    logLevel: "error",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0, headers: ISOLATION },
  });
}
