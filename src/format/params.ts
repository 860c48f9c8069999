import type { LayeredEffect } from "./generated/checked.js";
import { parseColor } from "./values.js";

/** A number or a colour that each emitter of an effect has for itself. */
export interface Param {
  name: string;
  isColor: boolean;
  /** One number, or red, green, blue and alpha. */
  initial: number[];
  min: number;
  max: number;
  /** Where its numbers begin among those of all the params. */
  index: number;
}

export function paramsOf(declared: LayeredEffect["params"]): Param[] {
  let count = 0;
  return Object.entries(declared).map(([name, given]) => {
    const { value, min = -Infinity, max = Infinity } = typeof given === "object" ? given : { value: given };
    const initial = typeof value === "string" ? parseColor(value) : [value];
    const index = count;
    count += initial.length;
    return { name, isColor: typeof value === "string", initial, min, max, index };
  });
}
