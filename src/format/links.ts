// The sub-emitters of an effect, as links between its layers.
import { EffectError, pathTo } from "./error.js";
import type { Layer, SubEmitter } from "./generated/checked.js";
import { found, suggestion } from "./wording.js";

export interface Link extends SubEmitter {
  parent: number;
  child: number;
  /** Its place in the parent's list. */
  index: number;
}

/** The index of a layer given by name or index, or why there is none. */
export function findLayer(layers: readonly Layer[], wanted: unknown): number | string {
  if (typeof wanted !== "string") {
    if (typeof wanted === "number" && layers[wanted]) return wanted;
    return `expected a layer's name, or an index from 0 to ${layers.length - 1}, found ${found(wanted)}`;
  }
  const index = layers.findIndex(({ name }) => name === wanted);
  if (index >= 0) return index;
  const names = layers.flatMap(({ name }) => name ?? []);
  return `unknown layer ${found(wanted)}. ${names.length ? suggestion(wanted, names) : "No layer has a name."}`;
}

function linkPath(layerPaths: string[], parent: number, index: number): string {
  return pathTo(layerPaths[parent], `subEmitters[${index}].layer`);
}

export function resolveLinks(layers: Layer[], layerPaths: string[]): Link[] {
  return layers.flatMap(({ name, subEmitters }, parent) => {
    const first = name === undefined ? parent : findLayer(layers, name);
    if (first !== parent)
      throw new EffectError(`layers[${parent}].name`, `layers[${first}] is already called ${found(name)}`);
    return subEmitters.map((subEmitter, index) => {
      const child = findLayer(layers, subEmitter.layer);
      if (typeof child === "string") throw new EffectError(linkPath(layerPaths, parent, index), child);
      return { ...subEmitter, parent, child, index };
    });
  });
}

/** The layers' indices, each after those whose events start it. */
export function parentsFirst(layers: Layer[], layerPaths: string[], links: Link[]): number[] {
  const order = new Set<number>();
  const visit = (child: number, descendants: number[]): void => {
    if (order.has(child)) return;
    const chain = [child, ...descendants];
    for (const { parent, index } of links.filter((link) => link.child === child)) {
      if (chain.includes(parent)) {
        const cycle = [parent, ...chain.slice(0, chain.indexOf(parent) + 1)].map(
          (at) => layers[at].name ?? `layers[${at}]`,
        );
        throw new EffectError(
          linkPath(layerPaths, parent, index),
          `sub-emitters form a cycle: ${cycle.join(" → ")}`,
        );
      }
      visit(parent, chain);
    }
    order.add(child);
  };
  layers.forEach((_, index) => visit(index, []));
  return [...order];
}
