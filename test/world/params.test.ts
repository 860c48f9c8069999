import { getHeapSpaceStatistics } from "node:v8";
import { Color as ThreeColor, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { readEffect } from "../../src/format/read.js";
import { writeParams } from "../../src/world/params.js";
import { PixiColor, Point } from "./pixi-classes.js";

const { params } = readEffect({ params: { power: { value: 1, max: 5 }, wind: { z: 1 }, tint: "white" } });

describe.each([Array, Float32Array])("into %o", (List) => {
  const fresh = () => List.from({ length: 8 }, () => 7);

  test.each([
    [{ power: 9 }, [5, 7, 7, 7, 7, 7, 7, 7]],
    [{ wind: { y: 2 }, power: undefined }, [7, 0, 2, 0, 7, 7, 7, 7]],
    [{ wind: new Vector3(1, 2, 3), tint: 0xff00ff }, [7, 1, 2, 3, 1, 0, 1, 1]],
    [{ wind: new Point(1, 2), tint: "lime" }, [7, 1, 2, 0, 0, 1, 0, 1]],
  ])("%j writes its own numbers alone", (values, expected) => {
    const into = fresh();
    writeParams(params, values, into);
    expect([...into]).toEqual(expected);
  });

  test.each([
    [{ wnid: {} }, /Did you mean "wind"/],
    [{ wind: 1 }, /^params.wind: expected { x, y, z }/],
    [{ wind: { x: 1, y: NaN } }, /^params.wind.y: expected a number/],
    [{ tint: "112233" }, /^params.tint: .*"#112233"/],
  ])("after a valid value, %j is refused and nothing is written", (values, message) => {
    const into = fresh();
    expect(() => writeParams(params, { power: 2, ...values }, into)).toThrow(message);
    expect(into).toEqual(fresh());
  });
});

test.each([
  ["a number", 0xff8800],
  ["hex text", "#ff8800"],
  ["three's Color", new ThreeColor(0xff8800)],
  ["Pixi's Color", new PixiColor(0xff8800)],
])("setting params with %s allocates nothing once it is optimised", async (_, tint) => {
  const [values, into] = [{ power: 2, wind: { x: 1, y: 2 }, tint }, new Float32Array(8)];
  const used = () =>
    getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;
  const calls = 2000;
  function bytesForEachCall() {
    const before = used();
    for (let call = 0; call < calls; call++) writeParams(params, values, into);
    // A collection in between makes the difference negative.
    return Math.abs(used() - before) / calls;
  }
  // The smallest object has 12 bytes, and the measuring itself allocates a few kilobytes.
  await expect.poll(bytesForEachCall, { interval: 1, timeout: 20_000 }).toBeLessThan(4);
});
