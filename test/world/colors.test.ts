import fc from "fast-check";
import { Color as ThreeColor, Vector3 } from "three";
import { expect, test } from "vitest";
import { readColor } from "../../src/world/colors.js";
import { expectNear } from "../playing.js";
import { PixiColor } from "./pixi-classes.js";

function read(color) {
  const into = [7, 7, 7, 7, 7, 7];
  readColor("tint", color, into, 1);
  expect([into[0], into[5]]).toEqual([7, 7]);
  return into.slice(1, 5);
}

test("a colour is the same as a number, as text, and as three's or Pixi's Color", () => {
  const byte = fc.integer({ min: 0, max: 255 });
  const property = fc.property(byte, byte, byte, (r, g, b) => {
    const number = 65536 * r + 256 * g + b;
    const hex = `#${number.toString(16).padStart(6, "0")}`;
    // three's exponent to sRGB is 0.41666, and not quite 1 / 2.4.
    for (const color of [number, hex, `rgb(${r} ${g} ${b})`, new ThreeColor(number), new PixiColor(number)])
      expectNear(read(color), [r / 255, g / 255, b / 255, 1], 2e-5);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("three's channels are linear and are clamped, and Pixi's alpha counts", () => {
  expectNear(read(new ThreeColor(0.5, 4, -1)), [1.055 * 0.5 ** (1 / 2.4) - 0.055, 1, 0, 1], 2e-5);
  expectNear(read(new PixiColor("red").setAlpha(0.25)), [1, 0, 0, 0.25], 0);
  expect(read("transparent")).toEqual([0, 0, 0, 0]);
});

test.each([
  ["ff8800", /^tint: .*Did you mean "#ff8800"\?/],
  ["oragne", /Did you mean "orange"\?/],
  [0x1000000, /from 0x000000 to 0xffffff/],
  [-1, /from 0x000000/],
  [0.5, /a whole number/],
  [NaN, /found NaN/],
  [new ThreeColor(1, 1, NaN), /finite channels/],
  [new Vector3(1, 1, 1), /three's or Pixi's Color, found an object/],
  [{ r: 255, g: 0, b: 0 }, /found an object/],
  [[1, 0, 0], /found a list of 3/],
  [null, /found null/],
])("%j is refused before anything is written", (color, message) => {
  const into = new Float32Array(4).fill(7);
  expect(() => readColor("tint", color, into, 0)).toThrow(message);
  expect([...into]).toEqual([7, 7, 7, 7]);
});
