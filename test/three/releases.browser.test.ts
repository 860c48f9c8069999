import { VERSION } from "pixi.js";
import { REVISION } from "three";
import { expect, test } from "vitest";
import manifest from "../../package.json";

test("each project of tests loads the releases that it is for", ({ task }) => {
  const { peerDependencies: oldest, devDependencies: newest } = manifest;
  const numbers = (range) => range.match(/\d+/g).map(Number);
  const project = task.file.projectName;
  if (project.startsWith("oldest hosts")) {
    expect([`>=0.${REVISION}.0`, `^${VERSION}`]).toEqual([oldest.three, oldest["pixi.js"]]);
  } else {
    expect(Number(REVISION)).toBe(project.startsWith("three r176") ? 176 : numbers(newest.three)[1]);
    expect(numbers(VERSION)[1]).toBeGreaterThanOrEqual(numbers(newest["pixi.js"])[1]);
  }
});
