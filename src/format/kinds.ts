// The vocabulary of the table: plain data, from which the checks, types, schema and reference are made.
import { MOST_CURVE_KEYS } from "./limits.js";

export interface Bounds {
  min?: number;
  /** An exclusive minimum. */
  above?: number;
  max?: number;
  whole?: boolean;
}

/** Reports a problem at a key, or a path of keys, below the object that a rule looks at. */
export type Refuse = (key: string, problem: string) => never;

/** `u` is the effect's unit of length. */
export type Unit = "s" | "/s" | "°" | "°/s" | "px" | "u" | "/u" | "u/s" | "u/s²" | "u/s/√s";

/** A key's help text, with its unit if it has one. The library's build leaves both out. */
export type Help = string | { unit: Unit; doc: string };

export interface Key {
  kind: Kind;
  doc: string;
  /** Also that of the vector components, ranges and picks inside it. */
  unit?: Unit;
  /** As a file would have it. */
  default?: unknown;
  required: boolean;
}

export type Keys = Record<string, Key>;

/** How the editor offers a behaviour. The library's build leaves it out. */
export interface EditorEntry {
  /** The name of a Lucide icon, such as "arrow-down-to-line". */
  icon: string;
  /** Of the icon and the viewport's handle. By default, the colour that forces share. */
  color?: string;
  /** The keys that a new one begins with, for a view 6 units high. The editor scales them by their units. */
  starter?: Record<string, unknown>;
}

export interface Group {
  is: "group";
  /** Its name in the types and the schema. A group without one is spelt out where it is used. */
  name?: string;
  doc?: string;
  keys: Keys;
  /** A check that spans keys. It sees them checked, with their defaults. */
  rule?: (value: never, refuse: Refuse) => void;
  /** For a force that acts in the world's axes, and not in the emitter's. */
  axes?: "world";
  /** A program may give a three.js `BufferGeometry` in its place. */
  takesGeometry?: true;
  editor?: EditorEntry;
}

export type GroupOptions = Omit<Group, "is" | "name" | "keys">;

export interface Tagged {
  is: "tagged";
  name: string;
  /** What one of them is called in a message. */
  noun: string;
  /** By the value of `type`. */
  variants: Record<string, Group>;
  defaultType?: string;
  /** Follows the message for an unknown type. */
  advice?: string;
}

export interface List {
  is: "list";
  item: Kind;
  min: number;
  max: number;
  /** For bulk numbers, which a program may pass as a typed array. Checked bytes are a `Uint8Array`. */
  typed?: "numbers" | "bytes";
}

export type ExpressionForm = "number" | "color" | "assignment";
export type ParamType = "number" | "color" | "vector";

export type Kind =
  | ({ is: "number" } & Bounds)
  | { is: "flag" }
  | { is: "text"; pattern?: RegExp; summary: string }
  /** Hex, a CSS name, rgb() or hsl(). It is hex once checked. */
  | { is: "color" }
  /** It is a `Uint8Array` once checked. */
  | { is: "base64"; pattern: RegExp }
  | { is: "choice"; choices: readonly (string | number)[] }
  | { is: "anything" }
  | { is: "expression"; form: ExpressionForm; bounds: Bounds }
  /** The name of a param, and no other expression. */
  | { is: "param"; type: ParamType; bounds: Bounds }
  /** Keys that the file's author names. */
  | { is: "record"; item: Kind; max: number }
  | { is: "pair"; first: Kind; second: Kind; summary: string }
  | { is: "union"; name?: string; options: Kind[] }
  | List
  | Group
  | Tagged;

export const flag: Kind = { is: "flag" };
export const text: Kind = { is: "text", summary: "a string" };
export const anything: Kind = { is: "anything" };
export const color: Kind = { is: "color" };

export function number(bounds: Bounds = {}): Kind {
  return { is: "number", ...bounds };
}

export function choice(...choices: (string | number)[]): Kind {
  return { is: "choice", choices };
}

export function list(item: Kind, min = 0, max = Infinity): List {
  return { is: "list", item, min, max };
}

export function numbers(bounds: Bounds, min: number): List {
  return { ...list(number(bounds), min), typed: "numbers" };
}

export function bytes(min: number): Kind {
  const items: List = { ...numbers({ min: 0, max: 255, whole: true }, min), typed: "bytes" };
  return union(undefined, items, { is: "base64", pattern: /^[A-Za-z0-9+/]*={0,2}$/ });
}

export function union(name: string | undefined, ...options: Kind[]): Kind {
  return { is: "union", name, options };
}

export function group(name: string | undefined, keys: Keys, more: GroupOptions = {}): Group {
  return { is: "group", name, keys, ...more };
}

export function key(kind: Kind, help: Help, fallback?: unknown): Key {
  return typeof help === "string"
    ? { kind, doc: help, default: fallback, required: false }
    : { kind, ...help, default: fallback, required: false };
}

export function required(kind: Kind, help: Help): Key {
  return { ...key(kind, help), required: true };
}

export function range(literal: Kind): Kind {
  return { is: "pair", first: literal, second: literal, summary: "a range [min, max]" };
}

export const NAME = /^[A-Za-z][A-Za-z0-9_]*$/;
/** A name, or one of its components. */
export const PARAM_NAME = /^[A-Za-z][A-Za-z0-9_]*(\.[A-Za-z0-9_]+)?$/;

export function record(item: Kind, max = 32): Kind {
  return { is: "record", item, max };
}

export function expression(form: ExpressionForm, bounds: Bounds = {}): Kind {
  return { is: "expression", form, bounds };
}

export function orParam(literal: Kind, type: ParamType, bounds: Bounds = {}): Kind {
  return union(undefined, literal, { is: "param", type, bounds });
}

export function numberOrParam(bounds: Bounds): Kind {
  return orParam(number(bounds), "number", bounds);
}

export const colorOrParam = orParam(color, "color");

/** A value that is drawn for each particle. `item` is an end of its range, or an item of its pick. */
function drawn(name: string, literal: Kind, item: Kind, formula: Kind): Kind {
  const pick = group(undefined, { pick: required(list(item, 1), "Each is as likely as any other.") });
  return union(name, literal, range(item), pick, formula);
}

export function value(bounds: Bounds = {}): Kind {
  return drawn("Value", number(bounds), numberOrParam(bounds), expression("number", bounds));
}

export const colorValue: Kind = drawn("ColorValue", color, colorOrParam, expression("color"));

export function curve(literal: Kind): Kind {
  const timed: Kind = {
    is: "pair",
    first: number({ min: 0, max: 1 }),
    second: literal,
    summary: "a key [t, value]",
  };
  const name = literal.is === "number" ? "Curve" : "ColorCurve";
  return union(name, list(literal, 1, MOST_CURVE_KEYS), list(timed, 1, MOST_CURVE_KEYS));
}

function axes(component: Kind): Keys {
  const axis = key(component, "", 0);
  return { x: axis, y: axis, z: axis };
}

function vectorOf(bounds: Bounds, options?: GroupOptions): Kind {
  return orParam(group("Vector", axes(value(bounds)), options), "vector", bounds);
}

export const vector = vectorOf({});
export const extent = vectorOf({ min: 0 });
export const point: Kind = group("Point", axes(number()));
export const direction = vectorOf(
  {},
  {
    rule({ x, y, z }: Record<string, unknown>, refuse) {
      if (x === 0 && y === 0 && z === 0) refuse("", "expected a direction, found a vector of length 0");
    },
  },
);
