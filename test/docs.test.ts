import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { play } from "./playing.js";

const examples = ["docs/guide.md", "docs/expressions.md", "docs/materials.md"].flatMap((page) =>
  [...readFileSync(page, "utf8").matchAll(/```json\n(.*?)```/gs)].map(([, json], index) => [
    page,
    index + 1,
    json,
  ]),
);

test.each(examples)("in %s, effect %i plays", async (_page, _number, json) => {
  const { world, run } = await play(JSON.parse(json));
  run(2.1);
  expect(world.count).toBeGreaterThan(5);
});
