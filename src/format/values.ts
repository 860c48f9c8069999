// Reads the literals of a checked effect.
import { Expression } from "./expression/expression.js";
import type { Value } from "./generated/checked.js";

/** The ends of a range, the items of a pick, or the one value. */
export function outcomes<Item>(value: Item | readonly Item[] | { pick: readonly Item[] }): readonly Item[] {
  if (Array.isArray(value)) return value;
  return typeof value === "object" && value !== null && "pick" in value ? value.pick : [value as Item];
}

/** The least (`sign` -1) or greatest (1) of a value's outcomes. An expression or a param counts as `unknown`. */
function extreme(value: Value, sign: number, unknown: number): number {
  let most = -Infinity;
  for (const item of outcomes<number | Expression>(value))
    most = Math.max(most, sign * (item instanceof Expression ? unknown : item));
  return sign * most;
}

/** A lower bound of its draws: -Infinity if it has an expression or a param. */
export function smallest(value: Value): number {
  return extreme(value, -1, -Infinity);
}

/** An upper bound of its draws: Infinity if it has an expression or a param. */
export function largest(value: Value): number {
  return extreme(value, 1, Infinity);
}

/** The least of its plain numbers, or Infinity if it has none. */
export function smallestLiteral(value: Value): number {
  return extreme(value, -1, Infinity);
}

/** The greatest of its plain numbers, or -Infinity if it has none. */
export function largestLiteral(value: Value): number {
  return extreme(value, 1, -Infinity);
}

/** Whether some draw of `a` is known at load to be above some draw of `b`. */
export function exceeds(a: Value, b: Value): boolean {
  return largestLiteral(a) > smallestLiteral(b);
}

export const HEX_COLOR = /^#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$/;

export function isHexColor(value: unknown): value is string {
  return typeof value === "string" && HEX_COLOR.test(value);
}

/** Somewhere to write numbers. */
export type NumberTarget = number[] | Float32Array | Float64Array;

function hexDigit(hex: string, index: number): number {
  const code = hex.charCodeAt(index);
  // The low four bits of "a" and "A" are 1.
  return (code & 15) + (code > 57 ? 9 : 0);
}

/** Writes red, green, blue and alpha, from 0 to 1, and allocates nothing. */
export function writeHexColor(hex: string, into: NumberTarget, at: number): void {
  const width = hex.length < 7 ? 1 : 2;
  for (let channel = 0; channel < 4; channel++) {
    const first = 1 + channel * width;
    const byte = first < hex.length ? 16 * hexDigit(hex, first) + hexDigit(hex, first + width - 1) : 255;
    into[at + channel] = byte / 255;
  }
}

/** Red, green, blue and alpha, from 0 to 1. */
export function parseColor(hex: string): number[] {
  const channels = [0, 0, 0, 0];
  writeHexColor(hex, channels, 0);
  return channels;
}

export type CurveKeys = [t: number, value: number][];

/** Either form of a curve as keys that span 0 to 1. */
export function curveKeys<Literal extends number | string | Expression>(
  curve: readonly Literal[] | readonly (readonly [number, Literal])[],
  toNumber: (literal: Literal) => number = Number,
): CurveKeys {
  const keys = curve.map((item, index): [number, number] =>
    Array.isArray(item)
      ? [item[0], toNumber(item[1])]
      : [index / Math.max(curve.length - 1, 1), toNumber(item as Literal)],
  );
  const [firstTime, firstValue] = keys[0];
  const [lastTime, lastValue] = keys[keys.length - 1];
  if (firstTime > 0) keys.unshift([0, firstValue]);
  if (lastTime < 1) keys.push([1, lastValue]);
  return keys;
}

/** A copy of bytes, or those of base64 text. It throws if the text does not decode. */
export function pixelBytes(data: string | ArrayLike<number>): Uint8Array {
  if (typeof data !== "string") return new Uint8Array(data);
  const binary = atob(data);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
