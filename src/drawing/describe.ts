import { found } from "../format/wording.js";

/** Describes a value for an error message. It adds long URLs, DOM elements and promises to what `found` knows. */
export function describe(value: unknown): string {
  if (typeof value === "string")
    return JSON.stringify(value.length > 120 ? `${value.slice(0, 120)}…` : value);
  if (value instanceof Promise) return "a promise (is an await missing?)";
  const isElement = typeof value === "object" && value !== null && "localName" in value;
  return isElement ? `a <${String(value.localName)}> element` : found(value);
}
