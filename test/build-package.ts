// Builds the package and its editor once, for the tests that use them as a user does. They `inject("dist")`.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const VITE = "node_modules/vite/bin/vite.js";

export default function setup(project) {
  const dist = mkdtempSync(join(tmpdir(), "sparkdrift-dist-"));
  for (const [root, output] of [
    [".", dist],
    ["src/editor", join(dist, "editor")],
  ])
    execFileSync(process.execPath, [VITE, "build", root, "--outDir", output, "--emptyOutDir"], {
      env: { ...process.env, NODE_ENV: "production" },
    });
  project.provide("dist", dist);
  return () => rmSync(dist, { recursive: true });
}
