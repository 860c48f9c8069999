import { isEmojiName, splitEmoji } from "./emoji.js";
import type { Effect, Layer } from "./generated/public.js";
import { layersOf } from "./layers-of.js";
import { found } from "./wording.js";

const hasEmoji = ({ sprite }: Layer): boolean => isEmojiName(sprite?.texture ?? "");

function reworded(layer: Layer, text: string, font: string | undefined): Layer {
  const { shape, sprite } = layer;
  if (shape?.type === "text")
    return { ...layer, shape: { ...shape, text, ...(font !== undefined && { font }) } };
  if (!hasEmoji(layer)) return layer;
  const texture = text.trim();
  if (!isEmojiName(texture))
    throw new TypeError(`text: expected emoji for this effect, found ${found(text)}`);
  const frames = splitEmoji(texture).length;
  const columns = Math.ceil(Math.sqrt(frames));
  return { ...layer, sprite: { ...sprite, texture, frames, columns, rows: Math.ceil(frames / columns) } };
}

/** A copy of an effect with other words in its `text` shapes, or other emoji for its sprites. `font` is a CSS font. */
export function withText<Given extends Effect>(effect: Given, text: string, font?: string): Given {
  if (typeof text !== "string") throw new TypeError(`text: expected a string, found ${found(text)}`);
  const layers = layersOf(effect);
  if (!layers.some((layer) => layer.shape?.type === "text" || hasEmoji(layer)))
    throw new TypeError("text: this effect has neither a text shape nor emoji to replace.");
  const changed = layers.map((layer) => reworded(layer, text, font));
  return ("layers" in effect ? { ...effect, layers: changed } : changed[0]) as Given;
}
