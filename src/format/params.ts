import type { LayeredEffect } from "./generated/checked.js";
import type { ParamType } from "./kinds.js";
import { parseColor } from "./values.js";

/** A number, colour or vector that each emitter of an effect has for itself. */
export interface Param {
  name: string;
  /** As messages name it: `params.wind`. */
  path: string;
  type: ParamType;
  /** One number; red, green, blue and alpha; or x, y and z. */
  initial: number[];
  min: number;
  max: number;
  /** Where its numbers begin among those of all the params. */
  index: number;
}

/** The letters by which an expression reads a param's numbers, in their order: `tint.r`, `wind.x`. */
export const COMPONENTS: Record<ParamType, string> = { number: "", color: "rgba", vector: "xyz" };

function paramOf(name: string, given: LayeredEffect["params"][string], index: number): Param {
  const path = `params.${name}`;
  const make = (type: ParamType, initial: number[], min = -Infinity, max = Infinity): Param => ({
    name,
    path,
    type,
    initial,
    min,
    max,
    index,
  });
  if (typeof given === "string") return make("color", parseColor(given));
  if (typeof given === "number") return make("number", [given]);
  return "x" in given
    ? make("vector", [given.x, given.y, given.z])
    : make("number", [given.value], given.min, given.max);
}

export function paramsOf(declared: LayeredEffect["params"]): Param[] {
  const params: Param[] = [];
  let index = 0;
  for (const name in declared) {
    const param = paramOf(name, declared[name], index);
    params.push(param);
    index += param.initial.length;
  }
  return params;
}

export function findParam(params: readonly Param[], name: string): Param | undefined {
  for (let index = 0; index < params.length; index++) if (params[index].name === name) return params[index];
  return undefined;
}

/** The names that read one number of a param: `power`, `tint.r`, `wind.x`. */
export function numberNamesOf(params: readonly Param[]): string[] {
  const names: string[] = [];
  for (const { name, type } of params) {
    if (type === "number") names.push(name);
    for (const component of COMPONENTS[type]) names.push(`${name}.${component}`);
  }
  return names;
}
