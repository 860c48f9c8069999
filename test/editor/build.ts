// One build of the package and its editor, shared by the test files and kept until the source changes.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join, resolve } from "node:path";

const PREFIX = "editor-dist-";

function fingerprint() {
  const hash = createHash("sha256");
  const sources = ["src", "scripts"].flatMap((root) =>
    readdirSync(root, { recursive: true }).map((name) => join(root, name)),
  );
  for (const path of [
    ...sources.sort(),
    "vite.config.ts",
    "package.json",
    "package-lock.json",
    "build/schema.json",
  ])
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
  return hash.digest("hex").slice(0, 16);
}

/** Gives a new folder that holds the built package. */
export function installPackage() {
  const folder = mkdtempSync(resolve("build/editor-"));
  const [name, dist] = [PREFIX + fingerprint(), join(folder, "dist")];
  const shared = join("build", name);
  cpSync("package.json", join(folder, "package.json"));
  if (!existsSync(shared)) {
    for (const [root, output] of [
      [".", dist],
      ["src/editor", join(dist, "editor")],
    ])
      execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", "build", root, "--outDir", output], {
        env: { ...process.env, NODE_ENV: "production" },
      });
    for (const old of readdirSync("build").filter((each) => each.startsWith(PREFIX) && each !== name))
      rmSync(join("build", old), { recursive: true, force: true });
    try {
      renameSync(dist, shared);
    } catch (error) {
      // Another test file may have finished the same build first.
      if (!existsSync(shared)) throw error;
    }
  }
  cpSync(shared, dist, { recursive: true });
  return folder;
}
