import { describe } from "./describe.js";

const HEX_COLOR = /^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

/** A stage's background as premultiplied r, g, b and a in 0..1. */
export function readBackground(color: unknown = "transparent"): [number, number, number, number] {
  if (color === "transparent") return [0, 0, 0, 0];
  if (typeof color !== "string" || !HEX_COLOR.test(color)) {
    throw new TypeError(
      `background: expected a hex colour such as "#102030", or "transparent", found ${describe(color)}.`,
    );
  }
  const digits = color.length <= 5 ? color.slice(1).replace(/./g, "$&$&") : color.slice(1);
  const [r, g, b, a] = [0, 2, 4, 6].map((at) => parseInt(digits.slice(at, at + 2) || "ff", 16) / 255);
  return [r * a, g * a, b * a, a];
}
