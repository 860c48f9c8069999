import { expect, test } from "vitest";
import { BACK_ENDS, worldOf } from "./hosts.js";

test.each(BACK_ENDS)("%s draws a thin slanting link evenly, from end to end", async (_, open) => {
  const world = await worldOf({
    dimensions: 2,
    emit: { bursts: [{ count: 2 }] },
    onSpawn: ["x = 48 * id - 24", "y = 14 * id - 7"],
    render: { mode: "none" },
    links: { distance: 250, color: "#0f0" },
  });
  const picture = await (await open(world)).draw();
  const column = (x, channel) =>
    Array.from({ length: 64 }, (_, y) => picture.data[4 * (64 * y + x) + channel] / 255).reduce(
      (a, b) => a + b,
    );
  // A column of pixels cuts a line of width 1 for 50 / 48, and its alpha is 1 - 50 / 250.
  for (let x = 10; x < 54; x++) expect(Math.abs(column(x, 1) - (0.8 * 50) / 48)).toBeLessThan(0.06);
  expect([column(6, 1), column(57, 1), column(32, 0)]).toEqual([0, 0, 0]);
});
