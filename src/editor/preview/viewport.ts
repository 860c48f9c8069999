// `world.viewport` as the editor has it: the size of the view, about the origin.
import type { JsonObject } from "../document/json.js";

const known = new WeakMap<JsonObject, boolean>();

/** Whether its particles depend on the size of the view. */
export function fillsView(effect: JsonObject): boolean {
  if (!known.has(effect))
    known.set(effect, /"type":"(view|edges)"|\bview(Width|Height)\b/.test(JSON.stringify(effect)));
  return known.get(effect)!;
}

/** In world units, from a view's height in those and its size in pixels. */
export function viewportOf({ span, width, height }: Record<"span" | "width" | "height", number>): {
  width: number;
  height: number;
} {
  return { width: (span * width) / height, height: span };
}
