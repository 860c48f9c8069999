/** A value as an error message shows it. */
export function describe(value: unknown): string {
  if (typeof value === "string")
    return JSON.stringify(value.length > 120 ? `${value.slice(0, 120)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if ("localName" in value) return `a <${String(value.localName)}> element`;
  if (value instanceof Promise) return "a promise (is an await missing?)";
  return "an object";
}
