// Reads the literals of a checked effect.
import { Expression } from "./expression/expression.js";
import type { Value } from "./generated/checked.js";
import { color } from "./kinds.js";

export function outcomes<Literal>(
  value: Literal | readonly Literal[] | { pick: readonly Literal[] },
): readonly Literal[] {
  if (typeof value !== "object" || value === null) return [value];
  return "pick" in value ? value.pick : (value as Literal[]);
}

export function smallest(value: Value): number {
  if (value instanceof Expression) return -Infinity;
  return outcomes<number>(value).reduce((a, b) => Math.min(a, b));
}

export function largest(value: Value): number {
  if (value instanceof Expression) return Infinity;
  return outcomes<number>(value).reduce((a, b) => Math.max(a, b));
}

/** Whether some draw of `a` is known to be above some draw of `b`. An expression's is not known at load. */
export function exceeds(a: Value, b: Value): boolean {
  return !(a instanceof Expression || b instanceof Expression) && largest(a) > smallest(b);
}

export function isHexColor(value: unknown): value is string {
  return typeof value === "string" && new RegExp(color.pattern).test(value);
}

/** Red, green, blue and alpha, from 0 to 1. */
export function parseColor(hex: string): number[] {
  const digits = hex.length < 7 ? hex.slice(1).replace(/./g, "$&$&") : hex.slice(1);
  return [0, 2, 4, 6].map((at) => parseInt(digits.slice(at, at + 2) || "ff", 16) / 255);
}

export type CurveKeys = [t: number, value: number][];

/** Either form of a curve as keys that span 0 to 1. */
export function curveKeys<Literal extends number | string>(
  curve: readonly Literal[] | readonly (readonly [number, Literal])[],
  toNumber: (literal: Literal) => number = Number,
): CurveKeys {
  const keys = curve.map((item, index): [number, number] =>
    typeof item === "object"
      ? [item[0], toNumber(item[1])]
      : [index / Math.max(curve.length - 1, 1), toNumber(item)],
  );
  const [firstTime, firstValue] = keys[0];
  const [lastTime, lastValue] = keys[keys.length - 1];
  if (firstTime > 0) keys.unshift([0, firstValue]);
  if (lastTime < 1) keys.push([1, lastValue]);
  return keys;
}

/** Where two keys share a time, the later one holds from that time on. */
export function sampleCurve(keys: CurveKeys, t: number): number {
  let index = keys.length - 1;
  while (index > 0 && keys[index][0] > t) index--;
  // This runs a thousand times in a load, before V8 has optimised anything, and destructuring is then slow.
  const from = keys[index];
  const to = keys[index + 1];
  return to ? from[1] + ((to[1] - from[1]) * (t - from[0])) / (to[0] - from[0]) : from[1];
}

export function pixelBytes(data: string | readonly number[]): ArrayLike<number> {
  return typeof data === "string"
    ? Uint8Array.from(atob(data), (character) => character.charCodeAt(0))
    : data;
}
