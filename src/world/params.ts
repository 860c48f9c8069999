import { isObject } from "../format/check.js";
import { LARGEST_NUMBER } from "../format/limits.js";
import { findParam, type Param } from "../format/params.js";
import type { NumberTarget } from "../format/values.js";
import { suggestion } from "../format/wording.js";
import { checkNumber, checkVector, refuse, type VectorLike } from "./arguments.js";
import { readColor, type ColorLike } from "./colors.js";

/** By name: a number, a colour or a vector, as the effect declares the param. */
export type ParamValues = Readonly<Record<string, number | ColorLike | VectorLike | undefined>>;

/** Takes the writes of the pass that only checks. */
const discarded = new Float64Array(4);
const LOWEST_NUMBER = -LARGEST_NUMBER;

function refuseName(params: readonly Param[], name: string): never {
  const names = params.map((param) => param.name);
  const hint = names.length ? suggestion(name, names) : "The effect has none.";
  throw new TypeError(`params: unknown param "${name}". ${hint}`);
}

function writeParam(param: Param, value: unknown, into: NumberTarget, at: number): void {
  if (param.type === "color") readColor(param.path, value, into, at);
  else if (param.type === "vector") {
    checkVector(param.path, value);
    const { x = 0, y = 0, z = 0 } = value as VectorLike;
    into[at] = x;
    into[at + 1] = y;
    into[at + 2] = z;
  } else {
    checkNumber(param.path, value, LOWEST_NUMBER);
    into[at] = Math.min(Math.max(value, param.min), param.max);
  }
}

/** Without `into`, it only checks. */
function writeAll(params: readonly Param[], values: ParamValues, into?: NumberTarget): void {
  for (const name in values) {
    const value = values[name];
    if (value === undefined || !Object.hasOwn(values, name)) continue;
    const param = findParam(params, name) ?? refuseName(params, name);
    writeParam(param, value, into ?? discarded, into ? param.index : 0);
  }
}

/** Checks all of the values before it writes any. It makes no objects, unless a colour is CSS text. */
export function writeParams(params: readonly Param[], values: ParamValues, into: NumberTarget): void {
  if (!isObject(values)) refuse("params", "an object", values);
  writeAll(params, values);
  writeAll(params, values, into);
}
