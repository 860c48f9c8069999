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
  writeFileSync,
} from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";

const PREFIX = "editor-dist-";
/** Holds the id of the process whose turn it is to build. */
const TURN = "build/editor-build.pid";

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

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Vite refuses a second build of one project, so test files take turns. */
async function inTurn(task) {
  for (;;) {
    try {
      writeFileSync(TURN, String(process.pid), { flag: "wx" });
      break;
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
    }
    const holder = await readFile(TURN, "utf8").catch(() => "");
    if (holder && !isRunning(Number(holder))) rmSync(TURN, { force: true });
    await setTimeout(100);
  }
  try {
    task();
  } finally {
    rmSync(TURN, { force: true });
  }
}

/** Gives a new folder that holds the built package. */
export async function installPackage() {
  const folder = mkdtempSync(resolve("build/editor-"));
  const [shared, dist] = [join("build", PREFIX + fingerprint()), join(folder, "dist")];
  cpSync("package.json", join(folder, "package.json"));
  await inTurn(() => {
    if (existsSync(shared)) return;
    for (const [root, output] of [
      [".", dist],
      ["src/editor", join(dist, "editor")],
    ])
      execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", "build", root, "--outDir", output], {
        env: { ...process.env, NODE_ENV: "production" },
      });
    for (const old of readdirSync("build").filter((each) => each.startsWith(PREFIX)))
      rmSync(join("build", old), { recursive: true, force: true });
    renameSync(dist, shared);
  });
  cpSync(shared, dist, { recursive: true });
  return folder;
}
