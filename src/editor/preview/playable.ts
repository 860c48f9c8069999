// The effect as the viewport plays it.
import { getAt, objectOf, setAt, type JsonObject, type Path } from "../document/json.js";
import { isShown, layerPath, layersOf } from "../document/layers.js";
import type { Visibility } from "../document/store.js";
import { isEmojiName } from "../../format/emoji.js";
import { BUILT_IN, LAYER, type Form } from "../schema/form.js";

function texturesIn(effect: JsonObject, form: Form, path: Path): Path[] {
  if (form.is === "texture") return [path];
  if (form.is === "record")
    return Object.keys(objectOf(getAt(effect, path))).flatMap((name) =>
      texturesIn(effect, form.item, [...path, name]),
    );
  return form.is === "group"
    ? Object.entries(form.keys).flatMap(([name, key]) => texturesIn(effect, key.form, [...path, name]))
    : [];
}

/** Each texture that an effect names, and where. */
export function texturesOf(effect: JsonObject): { path: Path; name: string }[] {
  return layersOf(effect)
    .flatMap((_, index) => texturesIn(effect, LAYER, layerPath(effect, index)))
    .flatMap((path) => {
      const name = getAt(effect, path);
      return typeof name === "string" ? { path, name } : [];
    });
}

/** Whether the library draws it itself, and needs no picture. */
export const isDrawn = (texture: string): boolean => BUILT_IN.includes(texture) || isEmojiName(texture);

/** The other site that a texture would be fetched from, if any. */
export function siteOf(texture: string): string | undefined {
  try {
    const { protocol, host, origin } = new URL(texture, location.href);
    return protocol === "data:" || origin === location.origin ? undefined : `${protocol}//${host}`;
  } catch {
    return undefined;
  }
}

export function isBlocked(texture: string, allowed: string[]): boolean {
  const site = siteOf(texture);
  return site !== undefined && !allowed.includes(site);
}

/** A hidden layer is still simulated, so that its sub-emitters fire and no other layer's particles change. */
export function playable(effect: JsonObject, visibility: Visibility[], allowed: string[]): JsonObject {
  let result = effect;
  for (const { path, name } of texturesOf(effect))
    if (isBlocked(name, allowed)) result = setAt(result, path, "soft");
  layersOf(result).forEach((layer, index) => {
    if (isShown(visibility, index)) return;
    const render = { ...objectOf(layer.render), mode: "none" };
    result = setAt(result, layerPath(result, index), {
      ...layer,
      render,
      trail: undefined,
      links: undefined,
      light: undefined,
    });
  });
  return result;
}
