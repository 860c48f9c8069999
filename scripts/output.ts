import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Replaces a file in one move, so that a running dev server never reads half of it. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, content);
  renameSync(draft, path);
}

export function writeSource(path: string, source: string): void {
  writeOutput(path, `// Written by \`npm run generate\`; changes here are lost.\n${source}\n`);
}
