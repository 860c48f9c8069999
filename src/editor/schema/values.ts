// Which form a value has, and how it is carried over to another.
import { clamp, isObject, listOf, objectOf, type Json, type JsonObject } from "../document/json.js";
import { inWords, isColor, type Form, type FormOf } from "./form.js";
import { paramNames, resolved } from "./params.js";

/** How well a form's control can show a value; 0 for not at all. */
export function fit(form: Form, value: Json): number {
  switch (form.is) {
    case "number":
      return Number(typeof value === "number");
    case "flag":
      return Number(typeof value === "boolean");
    case "color":
      return isColor(value) ? 2 : 0;
    case "text":
    case "texture":
    case "param":
    case "expression":
      return Number(typeof value === "string");
    case "choice":
      return form.choices.some((choice) => choice === value) ? 2 : 0;
    case "range":
      return Number(listOf(value).length === 2 && listOf(value).every((end) => fit(form.item, end)));
    case "curve": {
      const keys = listOf(value);
      const isTimed = (key: Json): boolean =>
        Array.isArray(key) && typeof key[0] === "number" && fit(form.item, key[1]) > 0;
      return Number(keys.length > 0 && (keys.every(isTimed) || keys.every((key) => fit(form.item, key))));
    }
    case "list":
      return Number(Array.isArray(value));
    case "group":
      if (!isObject(value)) return 0;
      if (Object.keys(form.keys).some((name) => name in value)) return 3;
      return Object.values(form.keys).some((key) => key.required) ? 1 : 2;
    case "union":
      return Math.max(...form.options.map((option) => fit(option, value)));
    case "anything":
      return 1;
    default:
      return Number(isObject(value));
  }
}

export function optionFor(form: Form, value: Json | undefined): Form {
  if (form.is !== "union") return form;
  const scores = form.options.map((option) => (value === undefined ? 0 : fit(option, value)));
  return form.options[scores.indexOf(Math.max(...scores))];
}

/** By a key that tells the group from others. */
const GROUP_LABELS = [
  ["pick", "Pick from a list"],
  ["start", "Over time"],
  ["positions", "Model"],
];

export function optionLabel(form: Form): string {
  if (form.is === "choice") return form.choices.length > 1 ? "Preset" : inWords(String(form.choices[0]));
  if (form.is === "group") return GROUP_LABELS.find(([key]) => form.keys[key])?.[1] ?? "Detailed";
  if (form.is === "curve" && form.item.is !== "number") return "Gradient";
  const labels: Partial<Record<Form["is"], string>> = { range: "Random range", flag: "On or off" };
  return labels[form.is] ?? inWords(form.is);
}

/** The least that a form accepts. */
export function blank(form: Form): Json {
  switch (form.is) {
    case "number":
      return clamp(1, form.min, form.max);
    case "flag":
      return true;
    case "color":
      return "#ffffff";
    case "expression":
      return "0";
    case "texture":
      return form.builtIn[0];
    case "choice":
      return form.choices[0];
    case "range": {
      const item = optionFor(form.item, undefined);
      return item.is === "number" ? [clamp(0, item.min, 1), blank(item)] : ["#ffffff", "#ff8800"];
    }
    case "curve":
      return [blank(form.item), blank(form.item)];
    case "list":
      return Array.from({ length: form.min }, (_, index) =>
        form.item.is === "vector" ? { x: index } : blank(form.item),
      );
    case "vector":
      return { y: 1 };
    case "group": {
      if (form.keys.positions) return { positions: [-1, 0, 1, 1, 0, 1, 0, 0, -1] };
      const needed = Object.entries(form.keys).filter(([, key]) => key.required);
      return Object.fromEntries(needed.map(([name, key]) => [name, blank(key.form)]));
    }
    case "tagged":
      return retype(
        form,
        {},
        form.defaultType ?? (form.variants.sphere ? "sphere" : Object.keys(form.variants)[0]),
      );
    case "union":
      return blank(form.options[0]);
    default:
      return form.is === "text" ? "" : {};
  }
}

/** Shapes whose least data would be invalid, or nothing to see. */
const SAMPLES: Record<string, JsonObject> = {
  image: { width: 1, height: 1, data: [255, 255, 255, 255] },
  heightfield: { heights: [[0, 0.3, 0]] },
};

/** Keeps the keys that the new type has too, and its width: a default of 1 is a speck in an effect made of pixels. */
export function retype(form: FormOf<"tagged">, value: JsonObject, type: string): JsonObject {
  const variant = form.variants[type];
  const { radius, size } = value;
  const width = typeof radius === "number" ? 2 * radius : (objectOf(size).x ?? size);
  const alike =
    typeof width === "number" && width > 0
      ? {
          radius: width / 2,
          size: { x: width, y: width, z: width },
          from: { x: -width / 2 },
          to: { x: width / 2 },
        }
      : {};
  const suits = (form: Form, item: Json): boolean =>
    fit(form, item) > Number(optionFor(form, item).is === "group");
  const kept = [{ size: typeof width === "number" && width > 0 ? width : undefined }, alike, value]
    .flatMap((source) => Object.entries<Json | undefined>(source))
    .filter(
      ([name, item]) =>
        item !== undefined && Object.hasOwn(variant.keys, name) && suits(variant.keys[name].form, item),
    );
  return { type, ...objectOf(blank(variant)), ...SAMPLES[type], ...Object.fromEntries(kept) };
}

/** The numbers, colours and params' names that a value is made of. */
export function itemsOf(value: Json | undefined, params: Json | undefined): Json[] {
  if (Array.isArray(value)) return value.map((item) => (Array.isArray(item) ? item[1] : item));
  if (isObject(value)) return itemsOf(value.start ?? value.pick ?? value.value, params);
  if (typeof value !== "string") return value === undefined ? [] : [value];
  if (isColor(value) || resolved(value, params) !== value) return [value.trim()];
  return value.trim() && isFinite(Number(value)) ? [Number(value)] : [];
}

export function convert(value: Json | undefined, to: Form, params?: Json): Json {
  if (isObject(value) && value.start !== undefined)
    return to.is === "group" && to.keys.start ? value : convert(value.start, to, params);
  const items = itemsOf(value, params);
  const [first, last] = [items[0], items.at(-1)!];
  if (to.is === "param") {
    const names = paramNames(params, to.type);
    return names.find((name) => items.includes(name)) ?? names[0];
  }
  if (to.is === "expression") {
    if (first === undefined) return "1";
    return first === last && !isColor(first) ? String(first) : `mix(${first}, ${last}, random())`;
  }
  if (to.is === "group") {
    if (to.keys.start) return value !== undefined && fit(to.keys.start.form, value) ? { start: value } : {};
    const picks = to.keys.pick
      ? items.filter((item) => fit((to.keys.pick.form as FormOf<"list">).item, item))
      : [];
    if (picks.length) return { pick: picks };
    if (to.keys.value && typeof first === "number")
      return { value: first, min: Math.min(0, 2 * first), max: Math.max(1, 2 * first) };
    return blank(to);
  }
  const guesses = first === undefined || to.is === "list" ? [] : [resolved(first, params), [first, last]];
  const guess = guesses.find((each) => fit(to, each)) ?? blank(to);
  return to.is === "number"
    ? clamp(to.whole ? Math.round(Number(guess)) : Number(guess), to.min, to.max)
    : guess;
}

function numbersOf(value: Json | undefined, params: Json | undefined): number[] {
  return itemsOf(value, params)
    .map((item) => resolved(item, params))
    .filter((item) => typeof item === "number");
}

/** One number to stand for a value in a drawing: a range's mean, or a param's value. */
export function typical(value: Json | undefined, params: Json | undefined, otherwise: number): number {
  const numbers = numbersOf(value, params);
  return numbers.length ? numbers.reduce((sum, number) => sum + number) / numbers.length : otherwise;
}

/** The greatest that a value is known to reach. */
export function greatest(value: Json | undefined, params: Json | undefined, otherwise: number): number {
  return Math.max(typical(value, params, otherwise), ...numbersOf(value, params));
}
