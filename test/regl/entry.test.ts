import { expect, test } from "vitest";

test("the entry point imports in plain Node, and offers two functions", async () => {
  const entry = await import("sparkdrift/regl");
  expect(Object.keys(entry).toSorted()).toEqual(["createRenderer", "createStage"]);
  await expect(entry.createStage(null)).rejects.toThrow(/expected an OffscreenCanvas or a <canvas> element/);
});
