// Writes values as JavaScript, so that no text of a user's becomes code or markup.
import type { Json } from "../document/json.js";
import { print } from "../document/rewrite.js";

/** Safe inside a `<script>` too, which `</script>` would end. A plain `"__proto__":` would set the prototype. */
export function literal(value: Json): string {
  return print(value)
    .trimEnd()
    .replace(/<(?=[/!]|script)/gi, "\\u003c")
    .replace(/(?<!\\)"__proto__":/g, '["__proto__"]:');
}

export const point = ([x, y, z]: number[]): string =>
  `{ x: ${x}, y: ${y}${z === undefined ? "" : `, z: ${z}`} }`;

export const rounded = (value: number, digits = 4): number => Number(value.toPrecision(digits));
