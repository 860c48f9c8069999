import type { Effect, Layer } from "sparkdrift";

/** Each layer, after the text that leads its keys' paths. */
export function layersOf(effect: Effect): [prefix: string, layer: Layer][] {
  const { layers } = effect as { layers?: Layer[] };
  return layers ? layers.map((layer, index) => [`layers[${index}].`, layer]) : [["", effect as Layer]];
}
