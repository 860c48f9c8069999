// Checks JSON against a kind, and gives a copy with the defaults filled in.
import { COLOR_CALL } from "./color-functions.js";
import { colorProblem, GREY_DIGITS, lacksHash, toHexColor } from "./colors.js";
import { describe, optionsOf } from "./describe.js";
import { EffectError, pathTo } from "./error.js";
import { Expression } from "./expression/expression.js";
import { isGeometry, modelOf } from "./geometry.js";
import { NAME, PARAM_NAME, type Group, type Kind, type List, type Tagged } from "./kinds.js";
import { LARGEST_NUMBER } from "./limits.js";
import { checkedLists, copyValid } from "./number-lists.js";
import { pixelBytes } from "./values.js";
import { found, quoted, suggestion } from "./wording.js";

type Json = Record<string, unknown>;
type KindOf<Is extends Kind["is"]> = Kind & { is: Is };

/** The greatest `likeness` of a group: the value has one of its keys. */
const CERTAIN = 3;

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

function hasKeyOf({ keys }: Group, value: Json): boolean {
  for (const name in keys) if (name in value) return true;
  return false;
}

function isFromThree(value: Json): boolean {
  return isGeometry(value) || "isObject3D" in value;
}

/** How well a value has the outward form of a kind; 0 for not at all. */
function likeness(kind: Kind, value: unknown): number {
  switch (kind.is) {
    case "number":
      return typeof value === "number" ? 1 : 0;
    case "flag":
      return typeof value === "boolean" ? 1 : 0;
    case "text":
    case "base64":
      return typeof value === "string" ? 1 : 0;
    case "color":
      // A lone #word or colour function is meant as a colour, even if malformed. With more, it begins an expression.
      return typeof value !== "string" ? 0 : /^#\w*$/.test(value) || COLOR_CALL.test(value) ? CERTAIN : 1;
    case "expression":
    case "param":
      return typeof value === "string" || value instanceof Expression ? 2 : 0;
    case "choice":
      return kind.choices.includes(value as string) ? CERTAIN : 0;
    case "pair":
      return Array.isArray(value) ? 1 : 0;
    case "list":
      return isList(value) ? 1 + likeness(kind.item, value[0]) : 0;
    case "group":
      if (!isObject(value) || value instanceof Expression) return 0;
      if (hasKeyOf(kind, value) || (kind.takesGeometry && isFromThree(value))) return CERTAIN;
      return Object.values(kind.keys).some((key) => key.required) ? 1 : 2;
    case "union":
      return likeness(closestOption(kind, value), value);
    default:
      return 0;
  }
}

/** The first, if several are as close. */
function closestOption({ options }: KindOf<"union">, value: unknown): Kind {
  let closest = options[0];
  let best = 0;
  for (let index = 0; index < options.length; index++) {
    const score = likeness(options[index], value);
    if (score <= best) continue;
    closest = options[index];
    best = score;
  }
  return closest;
}

function checkNumber(kind: KindOf<"number">, value: unknown, path: string): number {
  const { min = -Infinity, above = -Infinity, max = Infinity, whole } = kind;
  if (typeof value !== "number" || !(value >= min && value > above && value <= max && value < Infinity))
    mismatch(kind, value, path);
  if (whole && !Number.isInteger(value)) mismatch(kind, value, path);
  if (Math.abs(value) <= LARGEST_NUMBER) return value + 0;
  throw new EffectError(path, `expected a number within ±${LARGEST_NUMBER.toExponential()}, found ${value}`);
}

function checkColor(kind: Kind, value: unknown, path: string): string {
  if (typeof value !== "string") mismatch(kind, value, path);
  const hex = toHexColor(value);
  if (hex === undefined) throw new EffectError(path, colorProblem(value));
  return hex;
}

/** Checks the syntax. Names, CSS's among them, are resolved once the params and attributes are known. */
function checkExpression(kind: KindOf<"expression" | "param">, value: unknown, path: string): Expression {
  const source = value instanceof Expression ? value.source : value;
  if (typeof source !== "string") mismatch(kind, value, path);
  const param = kind.is === "param" ? kind.type : undefined;
  const form = kind.is === "expression" ? kind.form : param === "color" ? "color" : "number";
  if (form === "color") {
    // "112233" would parse as a number, and be clamped to white. Digits that begin with a letter, as in "face",
    // may be a param's name.
    const word = source.trim();
    const isGrey = !param && GREY_DIGITS.test(word);
    if (!isGrey && !NAME.test(word) && lacksHash(word)) throw new EffectError(path, colorProblem(word));
  }
  if (param && !PARAM_NAME.test(source)) {
    const literal = param === "color" ? "a colour" : param === "vector" ? "{ x, y, z }" : "a number";
    throw new EffectError(path, `only ${literal} or a param's name may stand here, found ${found(source)}`);
  }
  return new Expression(source, path, form, kind.bounds, param);
}

function checkBase64(kind: KindOf<"base64">, value: unknown, path: string): Uint8Array {
  if (typeof value !== "string" || !kind.pattern.test(value)) mismatch(kind, value, path);
  try {
    return pixelBytes(value);
  } catch {
    throw new EffectError(path, "expected base64 text, found text that does not decode");
  }
}

function checkNumbers(kind: List, items: ArrayLike<unknown>, path: string): number[] | Uint8Array {
  const item = kind.item as KindOf<"number">;
  const isBytes = kind.typed === "bytes";
  if (isBytes && (items instanceof Uint8Array || items instanceof Uint8ClampedArray))
    return pixelBytes(items);
  // oxlint-disable-next-line unicorn/no-new-array -- Array.from({ length }) is several times slower
  const copy = isBytes ? new Uint8Array(items.length) : new Array<number>(items.length);
  const valid = copyValid(items, item, copy);
  if (valid < items.length) checkNumber(item, items[valid], `${path}[${valid}]`);
  return copy;
}

function checkItems({ item }: List, items: ArrayLike<unknown>, path: string): unknown[] {
  const checked = [];
  for (let index = 0; index < items.length; index++)
    checked.push(check(item, items[index], `${path}[${index}]`));
  if (item.is === "pair") checkKeyOrder(checked as [number, unknown][], path);
  return checked;
}

function checkKeyOrder(keys: [number, unknown][], path: string): void {
  for (let index = 1; index < keys.length; index++) {
    if (keys[index][0] >= keys[index - 1][0]) continue;
    const problem = `expected keys in order of t, found ${keys[index][0]} after ${keys[index - 1][0]}`;
    throw new EffectError(`${path}[${index}][0]`, problem);
  }
}

function checkList(kind: List, value: unknown, path: string): unknown {
  if (!isList(value) || value.length < kind.min || value.length > kind.max) mismatch(kind, value, path);
  const isBulk = kind.typed || (kind.item.is === "list" && kind.item.typed);
  if (!isBulk) return checkItems(kind, value, path);
  if (checkedLists.get(value) === kind) return value;
  const checked = kind.typed ? checkNumbers(kind, value, path) : checkItems(kind, value, path);
  checkedLists.set(checked, kind);
  return checked;
}

function refuseKey(name: string, known: string[], path: string, type?: string): never {
  const owner = type ? ` for "${type}"` : "";
  throw new EffectError(pathTo(path, name), `unknown key${owner}. ${suggestion(name, known)}`);
}

function checkGroup(kind: Group, value: Json, path: string, type?: string): Json {
  const { keys, rule } = kind;
  if (isPlain(value) || !hasKeyOf(kind, value)) {
    for (const name in value) {
      if (Object.hasOwn(keys, name) || (type && name === "type")) continue;
      if (value[name] !== undefined && Object.hasOwn(value, name))
        refuseKey(name, [...(type ? ["type"] : []), ...Object.keys(keys)], path, type);
    }
  }
  const checked: Json = type ? { type } : {};
  const prefix = path && `${path}.`;
  for (const name in keys) {
    const key = keys[name];
    let given = value[name];
    if (given === undefined) {
      given = key.default;
      // Most keys are absent, and a default number or flag needs no check.
      const isFinal = typeof given === "number" || typeof given === "boolean";
      if (isFinal) checked[name] = given;
      if (isFinal || (given === undefined && !key.required)) continue;
    }
    checked[name] = check(key.kind, given, prefix + name);
  }
  rule?.(checked as never, (key, problem) => {
    throw new EffectError(pathTo(path, key), problem);
  });
  return checked;
}

function checkGeometry(kind: Group, value: Json, path: string): Json {
  const fail = (problem: string): never => {
    throw new EffectError(path, problem);
  };
  if (!isGeometry(value)) return fail("expected a BufferGeometry, such as mesh.geometry, found an Object3D");
  return checkGroup(kind, modelOf(value, fail), path);
}

function checkRecord(kind: KindOf<"record">, value: unknown, path: string): Json {
  if (!isObject(value)) mismatch(kind, value, path);
  const names = Object.keys(value);
  if (names.length > kind.max) mismatch(kind, value, path);
  const checked: Json = {};
  for (const name of names) {
    const inner = pathTo(path, name);
    if (!NAME.test(name))
      throw new EffectError(inner, "expected a name of letters, digits and _ that begins with a letter");
    checked[name] = check(kind.item, value[name], inner);
  }
  return checked;
}

function checkTagged(kind: Tagged, value: Json, path: string): Json {
  const type = value.type === undefined ? kind.defaultType : value.type;
  if (typeof type === "string" && Object.hasOwn(kind.variants, type))
    return checkGroup(kind.variants[type], value, path, type);
  const types = Object.keys(kind.variants);
  throw new EffectError(
    pathTo(path, "type"),
    typeof type === "string"
      ? `unknown ${kind.noun} ${found(type)}. ${suggestion(type, types)}${kind.advice ?? ""}`
      : `expected ${quoted(types)}, found ${found(type)}`,
  );
}

function checkUnion(kind: KindOf<"union">, value: unknown, path: string): unknown {
  let first = kind.options[0];
  while (first.is === "union") first = first.options[0];
  if (typeof value === "number" && first.is === "number") return checkNumber(first, value, path);
  const option = closestOption(kind, value);
  const score = likeness(option, value);
  if (score === 0) mismatch(kind, value, path);
  if (score < CERTAIN && isObject(value) && !(value instanceof Expression)) {
    // No option has any of its keys, so the suggestion comes from the keys of them all.
    const name = Object.keys(value).find((each) => value[each] !== undefined);
    if (name !== undefined) {
      const known = optionsOf(kind).flatMap((each) => (each.is === "group" ? Object.keys(each.keys) : []));
      refuseKey(name, known, path);
    }
  }
  return check(option, value, path);
}

export function check(kind: Kind, value: unknown, path: string): unknown {
  switch (kind.is) {
    case "union":
      return checkUnion(kind, value, path);
    case "number":
      return checkNumber(kind, value, path);
    case "group":
      if (!isObject(value)) break;
      return kind.takesGeometry && isFromThree(value)
        ? checkGeometry(kind, value, path)
        : checkGroup(kind, value, path);
    case "tagged":
      if (isObject(value)) return checkTagged(kind, value, path);
      break;
    case "list":
      return checkList(kind, value, path);
    case "pair":
      if (!Array.isArray(value) || value.length !== 2) break;
      return [check(kind.first, value[0], `${path}[0]`), check(kind.second, value[1], `${path}[1]`)];
    case "choice":
      if (kind.choices.includes(value as string)) return value;
      if (typeof value !== "string" || typeof kind.choices[0] !== "string") break;
      throw new EffectError(
        path,
        `unknown value ${found(value)}. ${suggestion(value, kind.choices.map(String))}`,
      );
    case "flag":
      if (typeof value === "boolean") return value;
      break;
    case "text":
      if (typeof value === "string" && (!kind.pattern || kind.pattern.test(value))) return value;
      break;
    case "color":
      return checkColor(kind, value, path);
    case "expression":
    case "param":
      return checkExpression(kind, value, path);
    case "base64":
      return checkBase64(kind, value, path);
    case "record":
      return checkRecord(kind, value, path);
    case "anything":
      return value;
  }
  return mismatch(kind, value, path);
}
