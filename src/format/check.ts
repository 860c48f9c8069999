// Checks JSON against a kind, and gives a copy with the defaults filled in.
import { Expression } from "./expression/expression.js";
import { describe, optionsOf } from "./describe.js";
import { EffectError, pathTo } from "./error.js";
import { NAME_PATTERN, type Bounds, type Group, type Kind, type List, type Tagged } from "./kinds.js";
import { LARGEST_NUMBER } from "./limits.js";
import { found, quoted, suggestion } from "./wording.js";

type Json = Record<string, unknown>;

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !isList(value);
}

/** An instance of a class, such as another library's vector, may carry keys of its own. */
export function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function mismatch(kind: Kind, value: unknown, path: string): never {
  throw new EffectError(path, `expected ${describe(kind)}, found ${found(value)}`);
}

function isWithin(
  value: number,
  { min = -Infinity, above = -Infinity, max = Infinity, whole }: Bounds,
): boolean {
  return value >= min && value > above && value <= max && (!whole || Number.isInteger(value));
}

/** How well a value has the outward form of a kind; 0 for not at all. */
function likeness(kind: Kind, value: unknown): number {
  switch (kind.is) {
    case "number":
      return Number(typeof value === "number");
    case "flag":
      return Number(typeof value === "boolean");
    case "text":
      // A lone word after # is meant as a colour, even if it is misspelt. With more, it begins an expression.
      return typeof value === "string" ? (/^#\w*$/.test(value) ? 3 : 1) : 0;
    case "expression":
      return typeof value === "string" || value instanceof Expression ? 2 : 0;
    case "choice":
      return kind.choices.some((choice) => choice === value) ? 3 : 0;
    case "pair":
      return Number(Array.isArray(value));
    case "list":
      return isList(value) ? 1 + likeness(kind.item, value[0]) : 0;
    case "group": {
      if (!isObject(value) || value instanceof Expression) return 0;
      const keys = Object.entries(kind.keys);
      if (keys.some(([name]) => name in value)) return 3;
      return keys.some(([, key]) => key.required) ? 1 : 2;
    }
    default:
      return 0;
  }
}

function checkList(kind: List, value: unknown, path: string): unknown[] {
  if (!isList(value) || value.length < kind.min || value.length > kind.max) mismatch(kind, value, path);
  return Array.from(value, (item, index) => check(kind.item, item, `${path}[${index}]`));
}

function checkGroup(kind: Group, value: Json, path: string, type?: string): Json {
  const known = Object.keys(kind.keys);
  const isForeign = !isPlain(value) && known.some((name) => name in value);
  for (const name of isForeign ? [] : Object.keys(value)) {
    if (known.includes(name) || value[name] === undefined || (type && name === "type")) continue;
    const owner = type ? ` for "${type}"` : "";
    throw new EffectError(
      pathTo(path, name),
      `unknown key${owner}. ${suggestion(name, type ? ["type", ...known] : known)}`,
    );
  }
  const checked: Json = type ? { type } : {};
  for (const [name, key] of Object.entries(kind.keys)) {
    const given = value[name] === undefined ? key.default : value[name];
    if (given !== undefined || key.required) checked[name] = check(key.kind, given, pathTo(path, name));
  }
  kind.rule?.(checked as never, (key, problem) => {
    throw new EffectError(pathTo(path, key), problem);
  });
  return checked;
}

function checkRecord(kind: Kind & { is: "record" }, value: unknown, path: string): Json {
  if (!isObject(value) || Object.keys(value).length > kind.max) mismatch(kind, value, path);
  const entries = Object.entries(value).map(([name, item]) => {
    if (new RegExp(NAME_PATTERN).test(name)) return [name, check(kind.item, item, pathTo(path, name))];
    throw new EffectError(
      pathTo(path, name),
      "expected a name of letters, digits and _ that begins with a letter",
    );
  });
  return Object.fromEntries(entries);
}

function checkTagged(kind: Tagged, value: Json, path: string): Json {
  const type = value.type === undefined ? kind.defaultType : value.type;
  const types = Object.keys(kind.variants);
  if (typeof type !== "string") {
    throw new EffectError(pathTo(path, "type"), `expected ${quoted(types)}, found ${found(type)}`);
  }
  if (!types.includes(type)) {
    throw new EffectError(
      pathTo(path, "type"),
      `unknown ${kind.noun} ${found(type)}. ${suggestion(type, types)}${kind.advice ?? ""}`,
    );
  }
  return checkGroup(kind.variants[type], value, path, type);
}

function checkUnion(kind: Kind, value: unknown, path: string): unknown {
  const options = optionsOf(kind);
  const scores = options.map((option) => likeness(option, value));
  const best = options[scores.indexOf(Math.max(...scores))];
  if (likeness(best, value) === 0) mismatch(kind, value, path);
  const checked = check(best, value, path);
  if (best.is === "list" && best.item.is === "pair") checkKeyOrder(checked as [number, unknown][], path);
  return checked;
}

function checkKeyOrder(keys: [number, unknown][], path: string): void {
  const index = keys.findIndex(([t], at) => at > 0 && t < keys[at - 1][0]);
  if (index < 0) return;
  const problem = `expected keys in order of t, found ${keys[index][0]} after ${keys[index - 1][0]}`;
  throw new EffectError(`${path}[${index}][0]`, problem);
}

export function check(kind: Kind, value: unknown, path: string): unknown {
  switch (kind.is) {
    case "anything":
      return value;
    case "number":
      if (typeof value !== "number" || !Number.isFinite(value) || !isWithin(value, kind)) break;
      if (Math.abs(value) <= LARGEST_NUMBER) return value + 0;
      throw new EffectError(
        path,
        `expected a number within ±${LARGEST_NUMBER.toExponential()}, found ${value}`,
      );
    case "flag":
      if (typeof value === "boolean") return value;
      break;
    case "text":
      if (typeof value === "string" && (!kind.pattern || new RegExp(kind.pattern).test(value))) return value;
      break;
    case "choice":
      if (kind.choices.some((choice) => choice === value)) return value;
      if (typeof value !== "string" || typeof kind.choices[0] !== "string") break;
      throw new EffectError(
        path,
        `unknown value ${found(value)}. ${suggestion(value, kind.choices.map(String))}`,
      );
    case "pair":
      if (!Array.isArray(value) || value.length !== 2) break;
      return [check(kind.first, value[0], `${path}[0]`), check(kind.second, value[1], `${path}[1]`)];
    case "expression": {
      const source = value instanceof Expression ? value.source : value;
      if (typeof source === "string") return new Expression(source, path, kind.form, kind.bounds);
      break;
    }
    case "record":
      return checkRecord(kind, value, path);
    case "list":
      return checkList(kind, value, path);
    case "union":
      return checkUnion(kind, value, path);
    case "group":
      if (isObject(value)) return checkGroup(kind, value, path);
      break;
    case "tagged":
      if (isObject(value)) return checkTagged(kind, value, path);
  }
  return mismatch(kind, value, path);
}
