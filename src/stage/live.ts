// Properties that check what they are given and report a change, so that a sleeping loop can wake.
import { checkKeys, checkNumber, checkVector, refuse, type VectorLike } from "../world/arguments.js";

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** Checks a value and returns the value to store: the default, for `undefined`. */
export type Field<Value> = (what: string, value: unknown, onChange: () => void) => Value;
export type Fields<Settings> = { [Key in keyof Settings]-?: Field<Settings[Key]> };

export function defineLive<Value>(
  subject: object,
  key: string,
  read: (value: unknown) => Value,
  initial: unknown,
  onChange: () => void,
): void {
  let value = read(initial);
  Object.defineProperty(subject, key, {
    enumerable: true,
    configurable: true,
    get: () => value,
    set(given: unknown) {
      const next = read(given);
      if (next === value) return;
      value = next;
      onChange();
    },
  });
}

/** An object with a live property for each field. It shares nothing with the options. */
export function live<Settings>(
  what: string,
  options: unknown,
  fields: Fields<Settings>,
  onChange: () => void,
): Settings {
  checkKeys(what, options, Object.keys(fields));
  const subject = {};
  for (const key in fields) {
    const read = (value: unknown): unknown => fields[key](`${what}.${key}`, value, onChange);
    defineLive(subject, key, read, (options as Record<string, unknown>)[key], onChange);
  }
  return subject as Settings;
}

export function numberField(fallback: number | undefined, min: number, max?: number): Field<number> {
  return (what, value = fallback) => {
    checkNumber(what, value, min, max);
    return value;
  };
}

export function flagField(fallback: boolean): Field<boolean> {
  return (what, value = fallback) =>
    typeof value === "boolean" ? value : refuse(what, "true or false", value);
}

const COMPONENT = numberField(0, -Number.MAX_VALUE);
const POINT: Fields<Point> = { x: COMPONENT, y: COMPONENT, z: COMPONENT };

export function pointField(fallback: VectorLike): Field<Point> {
  return (what, value = fallback, onChange) => {
    checkVector(what, value);
    const { x, y, z } = value as VectorLike;
    return live(what, { x, y, z }, POINT, onChange);
  };
}
