import { isObject } from "../format/check.js";
import { pathTo } from "../format/error.js";
import { found, suggestion } from "../format/wording.js";
import { ImportError } from "./error.js";
import { checkLimit } from "./limits.js";

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** Finding the nearest key is slow, and a file may hold thousands that are unknown. */
const MOST_HINTS = 50;
const TRUTHS: Record<string, boolean> = { true: true, yes: true, 1: true, false: false, no: false, 0: false };

/**
 * An object or a list in another tool's file, read leniently: keys in any case, numbers and flags as text, and null
 * or empty text as absent. It remembers what was asked for, so that the rest can be named in a warning.
 */
export class Fields {
  readonly #values: Record<string, unknown>;
  readonly #path: string;
  readonly #warnings: string[];
  readonly #asked = new Set<string>();
  readonly #children = new Map<string, Fields>();
  readonly #isList: boolean;

  constructor(values: object, warnings: string[], path = "") {
    this.#values = values as Record<string, unknown>;
    this.#isList = Array.isArray(values);
    this.#warnings = warnings;
    this.#path = path;
    const size = Array.isArray(values) ? values.length : Object.keys(values).length;
    checkLimit("entries", size, `The number of entries in ${path || "the file"}, ${size},`);
  }

  /** Other values, whose warnings join these. */
  beside(values: object): Fields {
    return new Fields(values, this.#warnings, this.#path);
  }

  get keys(): string[] {
    return Object.keys(this.#values);
  }

  #pathOf(key: string): string {
    return this.#isList && key ? `${this.#path}[${key}]` : pathTo(this.#path, key);
  }

  warn(key: string, problem: string): void {
    this.#warnings.push(`${this.#pathOf(key)}: ${problem}`);
  }

  refuse(key: string, expected: string): never {
    throw new ImportError(`${this.#pathOf(key)}: expected ${expected}, found ${found(this.raw(key))}.`);
  }

  raw(key: string): unknown {
    const lower = key.toLowerCase();
    this.#asked.add(key);
    const own = Object.hasOwn(this.#values, key)
      ? key
      : this.keys.find((name) => name.toLowerCase() === lower);
    const value = own === undefined ? undefined : this.#values[own];
    return (typeof value === "string" ? value.trim() || undefined : value) ?? undefined;
  }

  has(key: string): boolean {
    return this.raw(key) !== undefined;
  }

  /** The first of these spellings that the file has. */
  spelling(...keys: string[]): string {
    return keys.filter((key) => this.has(key))[0] ?? keys[0];
  }

  /** Without a fallback, the number is required. */
  number(key: string, fallback?: number): number {
    const raw = this.raw(key) ?? fallback;
    const value = typeof raw === "string" && DECIMAL.test(raw) ? Number(raw) : raw;
    if (typeof value !== "number" || Number.isNaN(value))
      this.refuse(
        key,
        typeof raw === "string" && raw.includes(",") ? "a number with a decimal point" : "a number",
      );
    checkLimit("magnitude", Math.abs(value), `${this.#pathOf(key)}: ${value}`);
    return value;
  }

  flag(key: string, fallback = false): boolean {
    const raw = this.raw(key) ?? fallback;
    const word = typeof raw === "object" ? "" : String(raw).toLowerCase();
    return Object.hasOwn(TRUTHS, word) ? TRUTHS[word] : this.refuse(key, "true or false");
  }

  text(key: string): string | undefined {
    const raw = this.raw(key);
    return typeof raw === "object" ? this.refuse(key, "text") : raw === undefined ? raw : String(raw);
  }

  #child(key: string, values: object): Fields {
    const child = this.#children.get(key) ?? new Fields(values, this.#warnings, this.#pathOf(key));
    this.#children.set(key, child);
    return child;
  }

  /** An absent object is an empty one, and so is a list. */
  group(key: string): Fields {
    const raw = this.raw(key) ?? {};
    return isObject(raw) ? this.#child(key, raw) : this.refuse(key, "an object");
  }

  list(key: string): Fields {
    const raw = this.raw(key) ?? [];
    return Array.isArray(raw) ? this.#child(key, raw) : this.refuse(key, "a list");
  }

  groups(key: string): Fields[] {
    const list = this.list(key);
    return list.keys.map((index) => list.group(index));
  }

  /** For keys that the original ignores too. */
  skip(...keys: string[]): void {
    for (const key of keys) this.#asked.add(key);
  }

  /** Where a format has more keys than are known here, `matters` tells which values would do something. */
  warnOfUnread(matters?: (value: unknown) => boolean): void {
    const asked = [...this.#asked];
    const known = new Set(asked.map((key) => key.toLowerCase()));
    for (const key of this.#isList ? [] : this.keys) {
      // People write comments as keys.
      if (known.has(key.toLowerCase()) || /^\W/.test(key) || matters?.(this.#values[key]) === false) continue;
      const hint = this.#warnings.length < MOST_HINTS ? suggestion(key, asked) : "";
      this.warn(
        key.slice(0, 60),
        `${matters ? "it has no counterpart, and is left out" : "unknown key, left out"}.${hint.startsWith("Did") ? ` ${hint}` : ""}`,
      );
    }
    for (const child of this.#children.values()) child.warnOfUnread(matters);
  }
}
