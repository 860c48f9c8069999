import { useState } from "react";

function isLiteral(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return (
    Array.isArray(value) || ArrayBuffer.isView(value) || Object.getPrototypeOf(value) === Object.prototype
  );
}

/** Literals are compared by content, and instances of classes, such as a geometry, by identity. */
function isEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (!isLiteral(a) || !isLiteral(b) || a.constructor !== b.constructor) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && isEqual(a[key], b[key]));
}

/** The value of an earlier render, for as long as the new one equals it. */
export function useStable<Value>(value: Value): Value {
  const [kept, keep] = useState(() => value);
  if (isEqual(kept, value)) return kept;
  keep(() => value);
  return value;
}
