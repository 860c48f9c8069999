import type { Value } from "../../format/generated/public.js";
import { between, formula, term, tidy } from "../writing.js";
import type { Options, Range } from "./options.js";

export const EITHER_WAY = "(random() < 0.5 ? -1 : 1)";

export const drawn = ([min, max]: Range): Value => between(min, max);
export const mean = ([min, max]: Range): number => (min + max) / 2;

/** A number or a range where it can be, and otherwise a formula. Expressions must bind as tightly as a product. */
export function product(...factors: Value[]): Value {
  const scale = factors.reduce<number>((total, each) => (typeof each === "number" ? total * each : total), 1);
  const rest = factors.filter((each) => typeof each !== "number");
  if (rest.length === 0 || scale === 0) return tidy(scale);
  if (rest.length === 1 && Array.isArray(rest[0]))
    return between(Number(rest[0][0]) * scale, Number(rest[0][1]) * scale);
  return [...(scale === 1 ? [] : [scale]), ...rest].map(term).join(" * ");
}

/** Without `sync`, each particle takes a random share of an animation's speed or of a time. */
export function shareOf(options: Options, sync = false): Value {
  return options.flag("sync", sync) ? 1 : [0, 1];
}

/** One of the values, by a number from 0 to 1 that the particle has drawn. `weights` add up to 1. */
export function byChance(
  lot: string,
  values: number[],
  weights = values.map(() => 1 / values.length),
): Value {
  if (values.every((value) => value === values[0])) return tidy(values[0]);
  let bound = 0;
  const steps = values.slice(1).flatMap((value, index) => {
    bound += weights[index];
    return value === values[index] ? [] : formula` + ${value - values[index]} * step(${bound}, ${lot})`;
  });
  return formula`(${values[0]}${steps.join("")})`;
}
