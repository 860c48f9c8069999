// The text of a colour: hex, a CSS name, rgb() or hsl().
import { COLOR_CALL, COLOR_FUNCTION_SUMMARY, colorFunctionToHex } from "./color-functions.js";
import { COLOR_FORMS } from "./describe.js";
import { COLOR_NAMES } from "./generated/color-names.js";
import { isHexColor } from "./values.js";
import { either, found, nearest } from "./wording.js";

function namedColor(name: string): string | undefined {
  const at = /^[a-z]+$/i.test(name) ? COLOR_NAMES.indexOf(` ${name.toLowerCase()}#`) : -1;
  return at < 0 ? undefined : COLOR_NAMES.slice(at + name.length + 1, COLOR_NAMES.indexOf(" ", at + 1));
}

/** `undefined` if the text is no colour. Hex text stays as it is. */
export function toHexColor(text: string): string | undefined {
  return isHexColor(text) ? text : (namedColor(text) ?? colorFunctionToHex(text));
}

/** Whether the text would be a hex colour with a `#` before it. */
export function lacksHash(text: string): boolean {
  return isHexColor(`#${text}`);
}

/** Hex digits that are also the number 0 or 1, and so a grey wherever an expression may stand. */
export const GREY_DIGITS = /^\s*(?:0+(?:[eE]\d+)?|0*1(?:[eE]0+)?)\s*$/;

/** Why a text is no colour. `params` are the names of the colour params that may stand in its place. */
export function colorProblem(text: string, params: readonly string[] = []): string {
  if (COLOR_CALL.test(text)) return `expected ${COLOR_FUNCTION_SUMMARY}, found ${found(text)}.`;
  const hex = `expected ${COLOR_FORMS[0]}, found ${found(text)}.`;
  if (text.startsWith("#")) return hex;
  if (lacksHash(text)) return `${hex} Did you mean "#${text}"?`;
  const meant = nearest(text, [...params, ...COLOR_NAMES.trim().replace(/#\w+/g, "").split(" ")]);
  const expected = either([...COLOR_FORMS, ...params.map((name) => `"${name}"`)]);
  return `expected ${expected}, found ${found(text)}.${meant ? ` Did you mean "${meant}"?` : ""}`;
}
