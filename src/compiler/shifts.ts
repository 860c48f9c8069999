// Which positions in world space a shift of the origin must be added to. One that is worked out from a param, the
// viewport or where a particle is, is in the world's current coordinates already.
import { expressionsIn, nodesOf } from "../format/expression/expression.js";
import { BIRTH_PLACE, VIEWPORT_NAMES } from "../format/expression/vocabulary.js";
import { numberNamesOf } from "../format/params.js";
import type { Context } from "./context.js";
import { POSITION } from "./state.js";

export function readsAny(value: unknown, names: readonly string[]): boolean {
  return expressionsIn(value).some(({ tree }) =>
    nodesOf(tree).some((node) => node.is === "name" && names.includes(node.name)),
  );
}

/** The names that a layer's expressions read in current coordinates, and the attributes that are made from those. */
export function currentNamesOf({ layer, params, attributes, isLocal }: Context): string[] {
  const positions = isLocal ? BIRTH_PLACE : [...BIRTH_PLACE, ...POSITION];
  const names = [
    ...numberNamesOf(params),
    ...[...positions, ...VIEWPORT_NAMES].filter((name) => !attributes.includes(name)),
  ];
  const assignments = [...layer.onSpawn, ...layer.onUpdate];
  const isDerived = (name: string): boolean =>
    !names.includes(name) &&
    [layer.attributes[name], ...assignments.filter(({ target }) => target === name)].some((value) =>
      readsAny(value, names),
    );
  for (let name = attributes.find(isDerived); name !== undefined; name = attributes.find(isDerived))
    names.push(name);
  return names;
}
