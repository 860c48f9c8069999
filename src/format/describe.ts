import type { Bounds, Kind } from "./kinds.js";
import { either } from "./wording.js";

export const COLOR_FORMS = ['a hex colour such as "#ff8800"', "a CSS name", "rgb()", "hsl()"];

function describeNumber({ min, above, max, whole }: Bounds): string {
  const noun = whole ? "a whole number" : "a number";
  if (min !== undefined) return max === undefined ? `${noun} ≥ ${min}` : `${noun} from ${min} to ${max}`;
  if (above !== undefined) return `${noun} > ${above}`;
  return max === undefined ? noun : `${noun} ≤ ${max}`;
}

/** What a kind allows, in words. */
export function describe(kind: Kind): string {
  switch (kind.is) {
    case "number":
      return describeNumber(kind);
    case "flag":
      return "true or false";
    case "anything":
      return "anything";
    case "expression":
      return kind.form === "assignment" ? 'an assignment such as "vy = 0"' : "an expression";
    case "color":
      return either(COLOR_FORMS);
    case "base64":
      return "base64 text";
    case "param":
      return "a param's name";
    case "record":
      return `an object of up to ${kind.max} names`;
    case "text":
    case "pair":
      return kind.summary;
    case "choice":
      return either(kind.choices.map((choice) => JSON.stringify(choice)));
    case "list":
      if (kind.max < Infinity) return `a list of ${kind.min} to ${kind.max} items`;
      return kind.min > 0 ? `a list of ${kind.min} or more items` : "a list";
    case "group": {
      const names = Object.keys(kind.keys);
      return names.length > 6 ? "an object" : `{ ${names.join(", ")} }`;
    }
    case "tagged":
      return `a ${kind.noun} { type, ... }`;
    case "union":
      return either([
        ...new Set(
          optionsOf(kind).flatMap((option) => (option.is === "color" ? COLOR_FORMS : describe(option))),
        ),
      ]);
  }
}

export function optionsOf(kind: Kind): Kind[] {
  return kind.is === "union" ? kind.options.flatMap(optionsOf) : [kind];
}
