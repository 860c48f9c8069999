import { createWorld } from "sparkdrift";
import { expect, test } from "vitest";
import { expectNear, expectUniform, highest, lowest, newborn, positions, share } from "../playing.js";

/** Three pixels: opaque red, none, and blue at a third of the alpha. */
const image = {
  type: "image",
  width: 3,
  height: 1,
  data: [255, 0, 0, 255, 0, 0, 0, 0, 0, 51, 255, 85],
  even: true,
};

test.each([100, 1000])("%i even births keep half their mean spacing apart", async (count) => {
  const points = positions(await newborn(count, { shape: { ...image, data: Array(12).fill(255) } }));
  const gaps = points.map((a, j) =>
    lowest(points.slice(0, j).map((b) => Math.hypot(a[0] - b[0], a[1] - b[1]))),
  );
  expect(lowest(gaps)).toBeGreaterThan(0.5 * Math.sqrt(3 / count));
});

test.each([400, 40000])("%i even births follow the alpha and the colours", async (count) => {
  const { x, y, r, g } = await newborn(count, { shape: { ...image, size: 6, useColor: true } });
  expectNear([share(x, (at) => at <= -1), share(x, (at) => at >= 1)], [0.75, 0.25], 0.01);
  expect(
    x.every((at, i) => (at < 0 ? r[i] === 1 && g[i] === 0 : r[i] === 0 && Math.abs(g[i] - 0.2) < 1e-6)),
  ).toBe(true);
  expectUniform(y.map((at) => at / 2 + 0.5));
  expect(new Set(Array.from(x, (at, i) => `${at} ${y[i]}`)).size).toBe(count);
});

test.each([
  [{}, 120, 110],
  [{ size: 240 }, 240, 220],
  [{ maxWidth: "viewWidth / 10" }, 80, (110 * 80) / 120],
  [{ size: 240, maxWidth: 500, maxHeight: 55 }, 60, 55],
])("without a canvas, text is a box, which %j fits", async (keys, width, height) => {
  const { x, y } = await newborn(3000, {
    shape: { type: "text", text: "four\n🎉", font: "50px serif", ...keys },
  });
  expectNear(
    [lowest(x), highest(x), lowest(y), highest(y)],
    [-width / 2, width / 2, -height / 2, height / 2],
    0.3,
  );
});

test("a blank text and a font without a size are refused", async () => {
  const world = await createWorld();
  expect(() => world.load({ shape: { type: "text", text: " " } })).toThrow("shape.text: the text is blank");
  expect(() => world.load({ shape: { type: "text", font: "Inter" } })).toThrow('such as "bold 100px Inter"');
});
