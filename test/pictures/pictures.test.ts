import fc from "fast-check";
import { expect, test } from "vitest";
import { generateImage, PICTURE_NAMES } from "../../src/pictures/index.js";
import { highest, lowest, mean } from "../playing.js";

/** The cells of a sheet, each as a list of pixels with x and y from −1 to 1, y up. */
function cellsOf(name, columns = 1, rows = 1) {
  const { width, data } = generateImage(name, columns, rows);
  const side = width / columns;
  return Array.from({ length: columns * rows }, (_, cell) =>
    Array.from({ length: side * side }, (_, index) => {
      const [u, v] = [index % side, Math.floor(index / side)];
      const at = 4 * ((Math.floor(cell / columns) * side + v) * width + (cell % columns) * side + u);
      const [x, y] = [(2 * u + 1) / side - 1, 1 - (2 * v + 1) / side];
      const isRim = Math.min(u, v) === 0 || Math.max(u, v) === side - 1;
      return {
        x,
        y,
        isRim,
        grey: data[at] / 255,
        warmth: (data[at] - data[at + 2]) / 255,
        alpha: data[at + 3] / 255,
      };
    }),
  );
}

const coverage = (pixels) => mean(pixels.map(({ alpha }) => alpha));
const centre = (pixels, axis) => mean(pixels.map((pixel) => pixel[axis] * pixel.alpha)) / coverage(pixels);
const difference = (one, other) => mean(one.map(({ alpha }, at) => Math.abs(alpha - other[at].alpha)));

test("the names are those that effects rely on", () => {
  expect(PICTURE_NAMES.join(" ")).toBe(
    "ring spark star smoke wisp flame fireball snowflake leaf bird fish insect bubble noise",
  );
});

test.each(["fire", "toString"])("%s is refused by name", (name) => {
  expect(() => generateImage(name, 1, 1)).toThrow(
    `There is no built-in image named "${name}". Expected one of ring,`,
  );
});

test("noise is opaque, and differs no more across its seams than between its other neighbours", () => {
  const [pixels] = cellsOf("noise");
  const side = Math.sqrt(pixels.length);
  const gap = (one, other, stride) =>
    mean(
      Array.from({ length: side }, (_, at) =>
        Math.abs(pixels[one + at * stride].grey - pixels[other + at * stride].grey),
      ),
    );
  expect(coverage(pixels)).toBe(1);
  expect(gap(0, side - 1, side)).toBeLessThan(1.5 * gap(0, 1, side));
  expect(gap(0, side * (side - 1), 1)).toBeLessThan(1.5 * gap(0, side, 1));
});

test.each(PICTURE_NAMES.filter((name) => name !== "noise"))(
  "every cell of %s is drawn, and no edge cuts it",
  (name) => {
    for (const pixels of cellsOf(name, 2, 2)) {
      expect(coverage(pixels)).toBeGreaterThan(0.02);
      expect(highest(pixels.map(({ alpha }) => alpha))).toBeGreaterThan(0.6);
      expect(highest(pixels.filter(({ isRim }) => isRim).map(({ alpha }) => alpha))).toBeLessThan(0.1);
    }
  },
);

test("any grid gives the same square cells each time, within about a quarter of a million pixels", () => {
  const cells = fc.integer({ min: 1, max: 256 });
  fc.assert(
    fc.property(fc.constantFrom(...PICTURE_NAMES), cells, cells, (name, columns, rows) => {
      const { width, height, data } = generateImage(name, columns, rows);
      const side = width / columns;
      expect([side % 1, height, data.length]).toEqual([0, side * rows, 4 * width * height]);
      expect((side - 1) ** 2 * columns * rows).toBeLessThan(512 * 512);
      expect(Buffer.from(data).equals(Buffer.from(generateImage(name, columns, rows).data))).toBe(true);
    }),
    { seed: 1, numRuns: 4, examples: [["flame", 256, 256]] },
  );
});

test.each(["smoke", "wisp", "leaf", "snowflake"])("each frame of %s is another variation", (name) => {
  const cells = cellsOf(name, 2, 2);
  const gaps = cells.flatMap((one, index) => cells.slice(index + 1).map((other) => difference(one, other)));
  expect(lowest(gaps)).toBeGreaterThan(0.02);
});

test.each(["flame", "bird", "fish", "insect"])("the frames of %s are a loop with no seam", (name) => {
  const cells = cellsOf(name, 8, 3);
  const steps = cells.map((cell, index) => difference(cell, cells[(index + 1) % cells.length]));
  const seam = steps.pop();
  expect(lowest(steps)).toBeGreaterThan(0);
  expect(seam).toBeLessThan(1.3 * highest(steps));
  expect(mean(steps)).toBeLessThan(0.7 * highest(cells.map((cell) => difference(cell, cells[0]))));
});

test("a bird's wings are widest in frame 0", () => {
  const spans = cellsOf("bird", 8).map((pixels) => highest(pixels.map(({ x, alpha }) => x * (alpha > 0.5))));
  expect(spans[0]).toBeGreaterThan(highest(spans.slice(1)));
});

test("a spark and a fish have their heads up, and a flame its foot down", () => {
  const [spark, fish, flame] = ["spark", "fish", "flame"].map((name) => centre(cellsOf(name)[0], "y"));
  expect(Math.min(spark, fish, -flame)).toBeGreaterThan(0.05);
});

test("smoke is lit from above", () => {
  for (const pixels of cellsOf("smoke", 4)) {
    const light = (side) => mean(pixels.filter((p) => p.alpha > 0.5 && p.y * side > 0).map((p) => p.grey));
    expect(light(1)).toBeGreaterThan(light(-1) + 0.03);
  }
});

test("a flame parts into tongues in most of its frames", () => {
  const isParted = (pixels) => {
    const starts = pixels.filter((p, at) => p.y > -0.5 && p.alpha > 0.2 && pixels[at - 1].alpha <= 0.2);
    return starts.length - new Set(starts.map(({ y }) => y)).size > 5;
  };
  expect(cellsOf("flame", 8).filter(isParted).length).toBeGreaterThan(4);
});

test("a fireball begins as fire and ends as dark, grey soot", () => {
  const cells = cellsOf("fireball", 4, 4).map((pixels) => pixels.filter(({ alpha }) => alpha > 0.5));
  expect(mean(cells[0].map(({ warmth }) => warmth))).toBeGreaterThan(0.3);
  expect(highest(cells[15].map(({ warmth }) => warmth))).toBeLessThan(0.02);
  expect(mean(cells[15].map(({ grey }) => grey))).toBeLessThan(0.2);
});
