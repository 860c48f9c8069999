import type { Effect, Layer } from "./generated/public.js";

/** An effect without `layers` is its own one layer. */
export function layersOf(effect: Effect): readonly Layer[] {
  return "layers" in effect ? effect.layers : [effect];
}
