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
  /** Whether a program may pass a typed array. */
  typed?: boolean;
}

export type ExpressionForm = "number" | "color" | "assignment";

export type Kind =
  | ({ is: "number" } & Bounds)
  | { is: "flag" }
  | { is: "text"; pattern?: string; summary: string }
  | { is: "choice"; choices: readonly (string | number)[] }
  | { is: "anything" }
  | { is: "expression"; form: ExpressionForm; bounds: Bounds }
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
export const color = {
  is: "text",
  pattern: "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$",
  summary: 'a hex colour such as "#ff8800"',
} satisfies Kind;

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
  return { ...list(number(bounds), min), typed: true };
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

export const NAME_PATTERN = "^[A-Za-z][A-Za-z0-9_]*$";

export function record(item: Kind, max = 32): Kind {
  return { is: "record", item, max };
}

export function expression(form: ExpressionForm, bounds: Bounds = {}): Kind {
  return { is: "expression", form, bounds };
}

function drawn(name: string, literal: Kind, formula: Kind): Kind {
  const pick = group(undefined, { pick: required(list(literal, 1), "Each is as likely as any other.") });
  return union(name, literal, range(literal), pick, formula);
}

export function value(bounds: Bounds = {}): Kind {
  return drawn("Value", number(bounds), expression("number", bounds));
}

export const colorValue: Kind = drawn("ColorValue", color, expression("color"));

export function curve(literal: Kind): Kind {
  const timed: Kind = {
    is: "pair",
    first: number({ min: 0, max: 1 }),
    second: literal,
    summary: "a key [t, value]",
  };
  const name = literal === color ? "ColorCurve" : "Curve";
  return union(name, list(literal, 1, MOST_CURVE_KEYS), list(timed, 1, MOST_CURVE_KEYS));
}

export function axes(component: Kind): Keys {
  return { x: key(component, "", 0), y: key(component, "", 0), z: key(component, "", 0) };
}

export const vector: Kind = group("Vector", axes(value()));
export const extent: Kind = group("Vector", axes(value({ min: 0 })));
export const point: Kind = group("Point", axes(number()));
export const direction: Kind = group("Vector", axes(value()), {
  rule({ x, y, z }: Record<string, unknown>, refuse) {
    if (x === 0 && y === 0 && z === 0) refuse("", "expected a direction, found a vector of length 0");
  },
});
