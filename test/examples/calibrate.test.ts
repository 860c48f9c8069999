import { expect, test } from "vitest";
import { affordableCount } from "../../examples/gallery/calibrate.js";

test.each([1, 20, 100, 400])("at %i ns a particle, the count nearly fills 12 ms", (nanoseconds) => {
  const count = affordableCount((particles) => 1 + (particles * nanoseconds) / 1e6, 1_000_000);
  const fitting = Math.min(11e6 / nanoseconds, 1_000_000);
  expect(count / fitting).toBeGreaterThan(0.85);
  expect(count / fitting).toBeLessThan(1.05);
});

test("a device that fits no count in a frame gets the least", () => {
  expect(affordableCount(() => 200, 1_000_000)).toBe(10_000);
});
