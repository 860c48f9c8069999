// `world.viewport` as the editor has it: the size of the view, about the origin.
import { isObject, type Json, type JsonObject } from "../document/json.js";

const known = new WeakMap<JsonObject, boolean>();

function readsView(value: Json | undefined): boolean {
  if (typeof value === "string") return /\bview(Width|Height)\b/.test(value);
  if (Array.isArray(value)) return value.some((item) => typeof item !== "number" && readsView(item));
  return (
    isObject(value) &&
    (value.type === "view" || value.type === "edges" || Object.values(value).some(readsView))
  );
}

/** Whether its particles depend on the size of the view. */
export function fillsView(effect: JsonObject): boolean {
  if (!known.has(effect)) known.set(effect, readsView(effect));
  return known.get(effect)!;
}

/** In world units, from a view's height in those and its size in pixels. */
export function viewportOf({ span, width, height }: Record<"span" | "width" | "height", number>): {
  width: number;
  height: number;
} {
  return { width: (span * width) / height, height: span };
}
