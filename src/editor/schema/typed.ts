// What text that is typed in a box means.
import { type Json } from "../document/json.js";
import { isColor, type Form } from "./form.js";
import { resolved } from "./params.js";
import { fit } from "./values.js";

const scalar = (text: string): number | string =>
  text.trim() && isFinite(Number(text)) ? Number(text) : text.trim();

const offers = (whole: Form, kind: Form["is"]): boolean =>
  (whole.is === "union" ? whole.options : [whole]).some(({ is }) => is === kind);

/** Whether it is a number, a colour or a param's name, which is all that an end of a range can be. */
const isPlain = (value: Json, params: Json | undefined): boolean =>
  typeof value === "number" || isColor(value) || resolved(value, params) !== value;

/** `1..2` or `low..high` is a range, and anything else a number, an expression or a word. */
export function readTyped(text: string, whole: Form, params?: Json): Json | undefined {
  const ends = text.split("..").map(scalar);
  if (ends.length !== 2 || ends.includes("")) return text.trim() ? scalar(text) : undefined;
  if (offers(whole, "expression") && !ends.every((end) => isPlain(end, params)))
    return `mix(${ends.join(", ")}, random())`;
  return offers(whole, "range") && fit(whole, ends) ? ends : text.trim();
}

/** The new value of a range, one of whose ends is typed over. A range or an expression replaces both ends. */
export function readTypedEnd(text: string, range: Json[], end: number, whole: Form, params?: Json): Json {
  const typed = readTyped(text, whole, params) ?? range[1 - end];
  if (!text.trim()) return offers(whole, "number") || offers(whole, "color") ? typed : range;
  const isWhole = Array.isArray(typed) || (!isPlain(typed, params) && fit(whole, typed) > 0);
  return isWhole ? typed : range.with(end, typed);
}
