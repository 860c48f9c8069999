import { join } from "node:path";
import { expect, test } from "vitest";
import { findBrowser, type Machine } from "../../scripts/browser.js";

function machine(env: Machine["env"], files: string[], platform: NodeJS.Platform = "linux"): Machine {
  return { env, platform, isFile: (path) => files.some((file) => join(file) === join(path)) };
}

test("CHROME_PATH comes before PATH, and PATH before the usual places", () => {
  const files = ["/chosen/browser", "/tools/chromium", "/opt/google/chrome/chrome"];
  expect(findBrowser(machine({ CHROME_PATH: files[0], PATH: "/tools" }, files))).toBe(files[0]);
  expect(findBrowser(machine({ PATH: "/empty:/tools" }, files))).toBe(join(files[1]));
  expect(findBrowser(machine({}, files))).toBe(join(files[2]));
});

test.each([
  ["darwin", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
  ["win32", "C:/Program Files/Google/Chrome/Application/chrome.exe"],
] as const)("finds Chrome in its usual place on %s", (platform, path) => {
  expect(findBrowser(machine({ PROGRAMFILES: "C:/Program Files" }, [path], platform))).toBe(join(path));
});

test("a CHROME_PATH that points at nothing is an error, even with another browser at hand", () => {
  expect(() => findBrowser(machine({ CHROME_PATH: "/gone" }, ["/usr/bin/chromium"]))).toThrow(
    'CHROME_PATH is "/gone", but there is no such file',
  );
});

test("a missing browser is an error only in CI", () => {
  expect(findBrowser(machine({}, []))).toBeNull();
  expect(() => findBrowser(machine({ CI: "true" }, []))).toThrow(/CI is set.*Install Chrome/);
});
