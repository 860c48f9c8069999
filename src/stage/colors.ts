import { isHexColor, parseColor } from "../format/values.js";
import { refuse } from "../world/arguments.js";
import type { Field } from "./live.js";

export type Rgba = [number, number, number, number];

export const backgroundField: Field<string> = (what, color = "transparent") =>
  color === "transparent" || isHexColor(color)
    ? color
    : refuse(what, 'a hex colour such as "#102030", or "transparent"', color);

export function toHex(background: string): string {
  return background === "transparent" ? "#0000" : background;
}

export function premultiplied(background: string): Rgba {
  const [r, g, b, a] = parseColor(toHex(background));
  return [r * a, g * a, b * a, a];
}
