// What the names of an effect's params stand for. `params` is the file's key, which may hold anything.
import { getAt, isObject, objectOf, type Json } from "../document/json.js";
import type { ParamType } from "./form.js";

export function paramType(param: Json | undefined): ParamType {
  if (typeof param === "string") return "color";
  return isObject(param) && !["value", "min", "max"].some((key) => key in param) ? "vector" : "number";
}

const COMPONENTS = { number: [], color: ["r", "g", "b", "a"], vector: ["x", "y", "z"] };

/** The names that give a value of this type. A component, such as `wind.x`, is a number. */
export function paramNames(params: Json | undefined, type: ParamType): string[] {
  return Object.entries(objectOf(params)).flatMap(([name, param]) => {
    if (paramType(param) === type) return name;
    return type === "number" ? COMPONENTS[paramType(param)].map((part) => `${name}.${part}`) : [];
  });
}

/** The default of the param, or of the vector param's component, that a value names. Any other value stays. */
export function resolved<Value extends Json | undefined>(
  value: Value,
  params: Json | undefined,
): Value | Json {
  if (typeof value !== "string") return value;
  const [name, axis] = value.trim().split(".");
  const param = getAt(params, [name]);
  if (param === undefined) return value;
  if (axis) return paramType(param) === "vector" ? (getAt(param, [axis]) ?? 0) : value;
  return getAt(param, ["value"]) ?? param;
}
