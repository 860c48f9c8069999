// Finds the keys of a sound effect that have no effect where they stand.
import { pathTo } from "./error.js";
import type { Effect, Layer } from "./generated/public.js";
import { CONDITIONS, type Site } from "./table/conditions.js";

export interface UnusedKey {
  /** Such as `layers[0].render.stretch`. */
  path: string;
  message: string;
}

type Found = [path: string, owner: Site["owner"]];

/** The objects that one step of a condition's path leads to. */
function follow([path, owner]: Found, step: string): Found[] {
  const [name, type] = step.split(/[[\]]/);
  const value = owner[name];
  if (typeof value !== "object" || value === null) return [];
  if (!Array.isArray(value)) return [[pathTo(path, name), value as Site["owner"]]];
  const items = (value as Site["owner"][]).map((item, index): Found => [
    `${pathTo(path, name)}[${index}]`,
    item,
  ]);
  return items.filter(([, item]) => !type || item.type === type);
}

function unusedIn(layer: Layer, layerPath: string, dimensions: number): UnusedKey[] {
  const messages = new Map<string, string>();
  for (const condition of CONDITIONS) {
    for (const key of condition.keys.split(" ")) {
      const steps = key.split(".");
      const name = steps.pop() as string;
      const start: Found[] = [[layerPath, layer as Site["owner"]]];
      for (const [path, owner] of steps.reduce(
        (found, step) => found.flatMap((each) => follow(each, step)),
        start,
      )) {
        // 0 and false ask for nothing, and so are not in vain.
        if (!owner[name] || messages.has(pathTo(path, name))) continue;
        if (condition.isUnused({ layer, dimensions, owner }))
          messages.set(pathTo(path, name), `it does nothing ${condition.where}.`);
      }
    }
  }
  return [...messages].map(([path, message]) => ({ path, message }));
}

export function unusedKeys(effect: Effect): UnusedKey[] {
  const { layers, dimensions = 3 } = effect as { layers?: Layer[]; dimensions?: number };
  if (!layers) return unusedIn(effect as Layer, "", dimensions);
  return layers.flatMap((layer, index) => unusedIn(layer, `layers[${index}]`, dimensions));
}
