// What the inspector offers for a key: its control, its kinds of value, and what "Add" writes.
import { listOf, objectOf, type Json, type JsonObject, type Path } from "../document/json.js";
import { freeName, layersOf, lineageOf } from "../document/layers.js";
import { scaled, tidy } from "../document/starters.js";
import type { Form, FormOf, Key } from "../schema/form.js";
import { paramNames } from "../schema/params.js";
import { blank, convert, fit, itemsOf, optionFor, retype } from "../schema/values.js";

export const RAW: Form = { is: "anything" };
const MOST_ROWS = 64;

/** Where a value goes. `unit` is a length of about a sixth of the view. */
export interface Site {
  effect: JsonObject;
  path: Path;
  unit: number;
}

const isScalar = (value: Json): boolean => typeof value === "number" || typeof value === "string";

/** The option that a value has taken, and the control that can show it. */
export function formFor(whole: Form, value: Json | undefined): Form {
  const form = optionFor(whole, value);
  if (value === undefined) return form;
  if (!fit(form, value)) {
    // What was mistyped in a box stays in that box, beside its error.
    const box = isScalar(value)
      ? /number|color|choice/
      : listOf(value).length === 2 && listOf(value).every(isScalar) && /range/;
    return (whole.is === "union" ? whole.options : [whole]).find(({ is }) => box && box.test(is)) ?? RAW;
  }
  // A component that can change over time has a menu, and so a row of its own.
  if (form.is === "vector" && fit(form.keys.x.form, { start: 1 }) > 2) return { ...form, is: "group" };
  if (
    form.is === "vector" &&
    Object.entries(objectOf(value)).some(
      ([axis, part]) => !form.keys[axis] || (typeof part !== "number" && fit(form.keys[axis].form, part!)),
    )
  )
    return { ...form, is: "group" };
  const isBulk =
    form.is === "list" &&
    (form.item.is === "list" ||
      (form.item.is === "number" && form.min > 1) ||
      listOf(value).length > MOST_ROWS);
  return isBulk ? RAW : form;
}

/** Whether a key has no row, because no value of it but its default would load. */
export function isRuledOut(owner: JsonObject, name: string): boolean {
  return name === "inside" && !owner.inside && objectOf(owner.shape).type === "mesh";
}

/** Whether it is the key by which a sub-emitter names a layer. */
export const namesLayer = (path: Path): boolean => path.at(-1) === "layer" && path.at(-3) === "subEmitters";

/** The names, or else the indices, of the layers that a sub-emitter can feed without a cycle. */
export function layerChoices(effect: JsonObject, path: Path): (string | number)[] {
  const layers = layersOf(effect);
  const lineage = lineageOf(layers, path[0] === "layers" ? Number(path[1]) : 0);
  return layers.flatMap(({ name }, index) =>
    lineage.has(index) ? [] : typeof name === "string" ? name : index,
  );
}

/** The kinds of value that a row's menu offers. A param is one only if the effect has one of its type. */
export function kindsOf(whole: Form, value: Json | undefined, path: Path, params: Json | undefined): Form[] {
  if (whole.is !== "union" || namesLayer(path)) return [];
  const taken = optionFor(whole, value);
  const options = whole.options.filter(
    (option) => option.is !== "param" || option === taken || paramNames(params, option.type).length > 0,
  );
  return options.length > 1 ? options : [];
}

/** A value as another kind. One that holds no number or colour, such as "random", starts from the key's default. */
export function asKind(
  { fallback }: Key,
  value: Json | undefined,
  kind: Form,
  params: Json | undefined,
): Json {
  const isWord = typeof value === "string" && itemsOf(value, params).length === 0;
  return convert(isWord && typeof fallback === "number" ? fallback : value, kind, params);
}

/** Whether a list or a record has no item to spare. */
export const isShortest = (form: Form, value: Json | undefined): boolean =>
  form.is === "list" && listOf(value).length <= form.min;

/** New items of lists, by the list's key. An assignment is one that changes nothing until it is edited. */
const ITEMS: Record<string, Json> = {
  bursts: { count: 30 },
  frames: { x: 0, y: 0, width: 32, height: 32 },
  onSpawn: "vx += 0",
  onUpdate: "vx += 0",
  onPixel: "a *= 1",
};

/** What "Add" puts at the end of a list. */
export function newItem(form: Form, items: Json[], { effect, path }: Site): Json {
  const key = String(path.at(-1));
  // The layer that it names is made with it.
  if (key === "subEmitters") return { on: "death", layer: freeName(layersOf(effect), "burst"), count: 6 };
  return ITEMS[key] ?? items.at(-1) ?? blank(form);
}

/** New values, by key, for a view 6 units high: those whose least value would show nothing. */
const STARTERS: Record<string, Json> = {
  gradient: ["#5a1408", "#f0481c", "#ffb43c", "#fff6d0"],
  dissolve: { edge: 0.08, edgeColor: "#ffb43c" },
  scroll: { y: 0.5 },
  tile: { x: 2, y: 2 },
  light: { radius: 3 },
  links: { distance: 0.5, width: 0.015, alpha: 0.6 },
};

/** A shape of another type. Text and pictures are otherwise a unit to the pixel, whatever the view. */
export function asType(form: FormOf<"tagged">, value: JsonObject, type: string, { unit }: Site): JsonObject {
  const shape = retype(form, value, type);
  const isPicture = ["text", "image"].includes(type) && typeof value.size !== "number";
  return isPicture ? { ...shape, size: tidy(4 * unit) } : shape;
}

/** What "Add" writes for a key that the file lacks. */
export function newValue(form: Form, site: Site): Json {
  if (form.is === "list" && form.min < 2) return [newItem(form.item, [], site)];
  const key = String(site.path.at(-1));
  return Object.hasOwn(STARTERS, key) ? scaled(STARTERS[key], form, site.unit) : blank(form);
}
