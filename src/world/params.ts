import { isObject } from "../format/check.js";
import { color } from "../format/kinds.js";
import { LARGEST_NUMBER } from "../format/limits.js";
import type { Param } from "../format/params.js";
import { isHexColor, parseColor } from "../format/values.js";
import { suggestion } from "../format/wording.js";
import { checkNumber, refuse } from "./arguments.js";

/** By name: a number, or a hex colour. */
export type ParamValues = Readonly<Record<string, number | string | undefined>>;

function numbersOf(
  params: readonly Param[],
  name: string,
  value: unknown,
): [index: number, numbers: number[]] {
  const param = params.find((candidate) => candidate.name === name);
  if (!param) {
    const hint = params.length
      ? suggestion(
          name,
          params.map((known) => known.name),
        )
      : "The effect has none.";
    throw new TypeError(`params: unknown param "${name}". ${hint}`);
  }
  if (param.isColor) {
    if (!isHexColor(value)) refuse(`params.${name}`, color.summary, value);
    return [param.index, parseColor(value)];
  }
  checkNumber(`params.${name}`, value, -LARGEST_NUMBER);
  return [param.index, [Math.min(Math.max(value, param.min), param.max)]];
}

/** Checks all of the values before it writes any. */
export function writeParams(params: readonly Param[], values: ParamValues, into: number[]): void {
  if (!isObject(values)) refuse("params", "an object", values);
  const changes = Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [numbersOf(params, name, value)],
  );
  for (const [index, numbers] of changes) into.splice(index, numbers.length, ...numbers);
}
