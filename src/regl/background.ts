import { isHexColor, parseColor } from "../effect/values.js";
import { describe } from "./describe.js";

/** A stage's background as premultiplied r, g, b and a in 0..1. */
export function readBackground(color: unknown = "transparent"): [number, number, number, number] {
  if (color === "transparent") return [0, 0, 0, 0];
  if (!isHexColor(color)) {
    throw new TypeError(
      `background: expected a hex colour such as "#102030", or "transparent", found ${describe(color)}.`,
    );
  }
  const [r, g, b, a] = parseColor(color);
  return [r * a, g * a, b * a, a];
}
