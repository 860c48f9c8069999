// Reads and changes JSON by path. Nothing is mutated, and what a change leaves alone keeps its identity.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}
export type Path = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A file under edit may hold anything anywhere, so these give an empty one in place of the wrong kind. */
export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const listOf = (value: unknown): Json[] => (Array.isArray(value) ? (value as Json[]) : []);

export function getAt(value: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(
    (parent, key) =>
      typeof parent === "object" && parent && Object.hasOwn(parent, key)
        ? (parent as JsonObject)[key]
        : undefined,
    value,
  );
}

/** `undefined` removes the key or the item. */
export function setAt<Root extends Json>(root: Root | undefined, path: Path, value: Json | undefined): Root {
  if (path.length === 0) return value as Root;
  const [key, ...rest] = path;
  const child: Json | undefined = setAt(getAt(root, [key]), rest, value);
  if (typeof key === "number")
    return listOf(root).toSpliced(key, 1, ...(child === undefined ? [] : [child])) as Root;
  const copy = { ...objectOf(root), [key]: child };
  if (child === undefined) delete copy[key];
  return copy as Root;
}

/** As an `EffectError` spells it: `layers[0].emit.rate`. */
export function pathText(path: Path): string {
  return path.map((key, at) => (typeof key === "number" ? `[${key}]` : at ? `.${key}` : key)).join("");
}

export function parsePath(text: string): Path {
  return Array.from(text.matchAll(/\[(\d+)\]|[^.[]+/g), ([key, index]) => (index ? Number(index) : key));
}

export function isWithin(path: string, ancestor: string): boolean {
  return path === ancestor || path.startsWith(`${ancestor}.`) || path.startsWith(`${ancestor}[`);
}

export const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** `next`, with each part that equals the one at the same path of `before` replaced by that one. */
export function sharing<Value extends Json | undefined>(before: Json | undefined, next: Value): Value {
  if (before === next) return next;
  if (Array.isArray(before) && Array.isArray(next)) {
    if (before.length === next.length && next.every((item, at) => item === before[at]))
      return before as Value;
    const items = next.map((item, at) => sharing(before[at], item));
    return (
      items.length === before.length && items.every((item, at) => item === before[at]) ? before : items
    ) as Value;
  }
  if (!isObject(before) || !isObject(next)) return next;
  const entries = Object.entries(next).map(
    ([key, item]) => [key, sharing(getAt(before, [key]), item)] as const,
  );
  const keys = Object.keys(before);
  const isEqual =
    entries.length === keys.length &&
    entries.every(([key, item], at) => key === keys[at] && item === before[key]);
  return (isEqual ? before : Object.fromEntries(entries)) as Value;
}

/** To the decimal place of `step`'s first digit, so that a drag writes 1.25 and not 1.2499999. */
export function roundTo(value: number, step: number): number {
  return Number(value.toFixed(Math.min(12, Math.max(0, -Math.floor(Math.log10(step)))))) + 0;
}

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));
