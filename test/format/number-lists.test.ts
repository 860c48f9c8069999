import fc from "fast-check";
import { expect, test } from "vitest";
import { readBehavior, readEffect } from "../../src/format/read.js";

const shapeOf = (shape) => readEffect({ shape }).layers[0].shape;

test("an image's data is its own Uint8Array, whatever form it came in", () => {
  const property = fc.property(fc.uint8Array({ minLength: 7, maxLength: 7 }), (some) => {
    const bytes = Uint8Array.of(...some, 255);
    const forms = [
      bytes,
      Uint8ClampedArray.from(bytes),
      Buffer.from(bytes),
      Float32Array.from(bytes),
      [...bytes],
    ];
    for (const given of [...forms, Buffer.from(bytes).toString("base64")]) {
      const { data } = shapeOf({ type: "image", width: 2, height: 1, data: given });
      expect(data).toStrictEqual(bytes);
      expect(data.buffer).not.toBe(given.buffer);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 50 });
});

test.each([
  [[0, 0, 256, 1], /^shape.data\[2\]: expected a whole number from 0 to 255, found 256/],
  [Float32Array.of(0, 0.5, 0, 1), /^shape.data\[1\]: .*found 0.5/],
  [Int8Array.of(0, 0, 0, -1), /^shape.data\[3\]: .*found -1/],
  [[0, "1", 0, 1], /^shape.data\[1\]: .*found "1"/],
  ["AAAAA", /^shape.data: .*does not decode/],
  ["data:image/png", /^shape.data: expected base64 text/],
])("the image data %j is refused with %s", (data, message) => {
  expect(() => shapeOf({ type: "image", width: 1, height: 1, data })).toThrow(message);
});

test.each([NaN, Infinity, -1e13, null, undefined])(
  "%s among a mesh's positions is refused at its index",
  (odd) => {
    const positions = Array(9000).fill(1).with(8765, odd);
    expect(() => shapeOf({ type: "mesh", positions })).toThrow(/^shape.positions\[8765\]: expected a number/);
  },
);

test("a user's lists are copied, and checked ones keep their identity when they are checked again", () => {
  const vectors = Float32Array.of(1, 2, 3);
  const heights = [[0, 1], Float64Array.of(2, 3)];
  const first = readBehavior({ type: "vectorField", vectors, region: { type: "heightfield", heights } });
  heights[0][0] = 9;
  expect(first.vectors).toStrictEqual([1, 2, 3]);
  expect(first.region.heights).toStrictEqual([
    [0, 1],
    [2, 3],
  ]);
  const again = readBehavior({ ...first, strength: 2 });
  expect(again.vectors).toBe(first.vectors);
  expect(again.region.heights).toBe(first.region.heights);
  const region = { ...first.region, heights: first.region.heights.toReversed() };
  expect(readBehavior({ ...first, region }).region.heights[0]).toBe(first.region.heights[1]);
  expect(() => readBehavior({ ...first, resolution: { x: 2 } })).toThrow(/expected 6 numbers/);
});

test("a list that was checked for one key is checked afresh for another", () => {
  const { positions } = shapeOf({ type: "mesh", positions: Array(9).fill(0.5) });
  expect(() => shapeOf({ type: "mesh", positions, indices: positions })).toThrow(
    /indices\[0\]: expected a whole/,
  );
});
