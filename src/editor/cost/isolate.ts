import { listOf, setAt, type JsonObject } from "../document/json.js";
import { layerPath, layersOf, targetOf } from "../document/layers.js";
import { playable } from "../preview/playable.js";

/**
 * The effect with births in the `kept` layers alone, and only `shown` drawn. The others stay in the list, since a
 * layer's random numbers depend on its index.
 */
export function isolate(effect: JsonObject, kept: Set<number>, shown: number, allowed: string[]): JsonObject {
  const layers = layersOf(effect);
  const isolated = layers.reduce((result, layer, index) => {
    const subEmitters = listOf(layer.subEmitters).filter((link) => kept.has(targetOf(layers, link)));
    const emit = kept.has(index) ? layer.emit : undefined;
    return setAt(result, layerPath(effect, index), { ...layer, emit, subEmitters });
  }, effect);
  const visibility = layers.map((_, index) => (index === shown ? ("solo" as const) : undefined));
  const soloed = playable(isolated, visibility, allowed);
  // Only a filter draws a distortion layer. As colour, it covers the same pixels.
  return setAt(soloed, [...layerPath(effect, shown), "render", "distortion"], undefined);
}
