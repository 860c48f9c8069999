import { readdirSync, readFileSync } from "node:fs";

export const PAGES = [
  "README.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

/** What the manual takes as given, in a snippet that carries on from the text before it. */
const GIVEN = {
  effect: 'const effect: import("sparkdrift").Effect = { emit: { rate: 100 }, speed: 1 };',
  world: 'const world = await (await import("sparkdrift")).createWorld();',
  emitter: 'const emitter = (await (await import("sparkdrift")).createWorld()).play({});',
  canvas: 'const canvas = document.querySelector("canvas")!;',
  context: 'const context = new OffscreenCanvas(300, 150).getContext("2d")!;',
  terrain: "const terrain = { heightAt: (x: number, z: number) => x + z };",
};

function completed(code, isTyped) {
  const isDeclared = (name) =>
    new RegExp(`(const|let|function) (\\{[^}]*)?\\b${name}\\b|\\(${name}\\) [{=]`).test(code);
  const isUsed = (name) => new RegExp(`(?<![."\\w<])${name}[.,)]`).test(code.replace(/\/\/ .*/g, ""));
  const given = Object.entries(GIVEN).flatMap(([name, line]) =>
    isUsed(name) && !isDeclared(name) ? line : [],
  );
  const untyped = (line) => line.replace(/: (import\(.*?\)\.\w+|number)|!(?=;)/g, "");
  return [...(isTyped ? given : given.map(untyped)), code, "export {};"].join("\n");
}

export const snippets = PAGES.flatMap((page) =>
  [...readFileSync(page, "utf8").matchAll(/```(tsx?|jsx?)\n(.*?)```/gs)].map(
    ([, extension, code], index) => ({
      file: `${page.replace(/^docs\/|\.md$/g, "")}-${index + 1}.${extension}`,
      code: completed(code, extension.startsWith("ts")),
      isForNode: code.includes('"node:'),
    }),
  ),
);
