import type { LayeredEffect } from "./scene.js";

/** Hides the line where a billboard meets geometry. `softness` is by the layer's name, or else the `usual` one. */
export function softened(
  effect: LayeredEffect,
  softness: Record<string, number> & { usual: number },
): LayeredEffect {
  const layers = effect.layers.map((layer) => {
    const { name = "usual", render } = layer;
    if (render?.mode || render?.blend === "opaque") return layer;
    return { ...layer, render: { ...render, softness: softness[name] ?? softness.usual } };
  });
  return { ...effect, layers };
}
