import { statSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Browser, type LaunchOptions } from "playwright";

export const HOW_TO_GET_A_BROWSER =
  "Install Chrome (https://www.google.com/chrome/) or Chromium (`apt-get install chromium` on Debian), " +
  "or set CHROME_PATH to the browser's executable.";

/** The headless shell comes first, as it has no browser window to paint. */
const COMMANDS = [
  "chromium-headless-shell",
  "google-chrome",
  "google-chrome-stable",
  "chromium",
  "chromium-browser",
  "chrome",
];

const ARGUMENTS = [
  // The software rasteriser gives the same pixels on every machine.
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // WebGPU on the same rasteriser. Without any one of these, its canvases are blank.
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  // Otherwise the rasteriser compiles each shader up to three times, which is a third of its work in the tests.
  "--disable-angle-features=warmUpPipelineCacheAtLink,supportsGraphicsPipelineLibrary,preferMonolithicPipelinesOverLibraries",
  "--disable-gpu-shader-disk-cache",
  "--disable-gpu-rasterization",
  "--force-color-profile=srgb",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

/** The parts of a machine that decide where its browser is. */
export interface Machine {
  env: Record<string, string | undefined>;
  platform: NodeJS.Platform;
  isFile(path: string): boolean;
}

const THIS_MACHINE: Machine = {
  env: process.env,
  platform: process.platform,
  isFile(path) {
    try {
      return statSync(path).isFile();
    } catch {
      return false;
    }
  },
};

function onPath({ env, platform }: Machine): string[] {
  const [separator, suffix] = platform === "win32" ? [";", ".exe"] : [":", ""];
  const folders = (env.PATH ?? "").split(separator).filter(Boolean);
  return COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command + suffix)));
}

function usualPlaces({ env, platform }: Machine): string[] {
  if (platform === "darwin") {
    return ["/", env.HOME ?? "/"].flatMap((root) =>
      ["Google Chrome", "Chromium"].map((app) => join(root, `Applications/${app}.app/Contents/MacOS/${app}`)),
    );
  }
  if (platform === "win32") {
    return [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].flatMap((root) =>
      root ? ["Google/Chrome", "Chromium"].map((app) => join(root, app, "Application/chrome.exe")) : [],
    );
  }
  return ["/opt/google/chrome", "/usr/bin", "/usr/local/bin", "/snap/bin"].flatMap((folder) =>
    COMMANDS.map((command) => join(folder, command)),
  );
}

/**
 * The path of Chrome or Chromium: CHROME_PATH, else the first on PATH, else one in its usual place.
 * Null when there is none, except in CI, where skipped tests would pass for a success.
 */
export function findBrowser(machine: Machine = THIS_MACHINE): string | null {
  const { CHROME_PATH, CI } = machine.env;
  if (CHROME_PATH) {
    if (machine.isFile(CHROME_PATH)) return CHROME_PATH;
    throw new Error(
      `CHROME_PATH is "${CHROME_PATH}", but there is no such file. ` +
        "Point it at the executable of Chrome or Chromium, or unset it.",
    );
  }
  const found = [...onPath(machine), ...usualPlaces(machine)].find((path) => machine.isFile(path));
  if (found) return found;
  if (CI && CI !== "false" && CI !== "0") {
    throw new Error(`CI is set and no Chrome or Chromium was found. ${HOW_TO_GET_A_BROWSER}`);
  }
  return null;
}

export function launchOptions(executablePath: string): LaunchOptions {
  return { executablePath, args: ARGUMENTS };
}

/** Starts a headless browser. Guard a test that calls it with `test.skipIf(!findBrowser())`. */
export async function launchBrowser(): Promise<Browser> {
  const path = findBrowser();
  if (!path) throw new Error(`No Chrome or Chromium was found. ${HOW_TO_GET_A_BROWSER}`);
  return chromium.launch(launchOptions(path));
}

/** The headers that give a page shared memory and a fine clock. */
export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
