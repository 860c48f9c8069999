// Changes to the list of layers. Each keeps the sub-emitters pointing at the layers that they meant.
import { EFFECT } from "../schema/form.js";
import { getAt, listOf, objectOf, setAt, type Json, type JsonObject, type Path } from "./json.js";
import { current, editJson, type Visibility } from "./store.js";

const isLayered = (effect: JsonObject): boolean => effect.layers !== undefined;

export const layersOf = (effect: JsonObject): JsonObject[] =>
  isLayered(effect) ? listOf(effect.layers).map(objectOf) : [effect];

export const layerPath = (effect: JsonObject, index: number): Path =>
  isLayered(effect) ? ["layers", index] : [];

export const layerName = ({ name }: JsonObject, index: number): string =>
  typeof name === "string" && name ? name : `Layer ${index + 1}`;

/** The index of the layer that a sub-emitter names. */
export function targetOf(layers: JsonObject[], subEmitter: Json): number {
  const { layer } = objectOf(subEmitter);
  return typeof layer === "number" ? layer : layers.findIndex(({ name }) => name === layer);
}

/** The layers whose sub-emitters give births in this one. */
export function parentsOf(layers: JsonObject[], index: number): number[] {
  return layers.flatMap(({ subEmitters }, parent) =>
    listOf(subEmitters).some((link) => targetOf(layers, link) === index) ? parent : [],
  );
}

/** A layer, its parents, their parents, and so on. */
export function lineageOf(layers: JsonObject[], index: number): Set<number> {
  const lineage = new Set([index]);
  for (const child of lineage) for (const parent of parentsOf(layers, child)) lineage.add(parent);
  return lineage;
}

export function isShown(visibility: Visibility[], index: number): boolean {
  return visibility.includes("solo") ? visibility[index] === "solo" : visibility[index] !== "hidden";
}

/** Moves a lone layer's keys from the top of the effect into `layers`. */
export function layered(effect: JsonObject): JsonObject {
  if (isLayered(effect)) return effect;
  const pick = (isOwn: boolean): JsonObject =>
    Object.fromEntries(
      Object.entries(effect).filter(([key]) => key === "name" || Object.hasOwn(EFFECT.keys, key) === isOwn),
    );
  return { ...pick(true), layers: [pick(false)] };
}

export function freeName(layers: JsonObject[], wanted: string): string {
  let name = wanted;
  for (let number = 2; layers.some((layer) => layer.name === name); number++) name = `${wanted} ${number}`;
  return name;
}

/** `from` is the index that a layer had, if it is not new. */
type Place = { layer: JsonObject; from?: number };

function rearrange(change: (places: Place[], layers: JsonObject[]) => Place[]): void {
  const effect = layered(current().json);
  const before = layersOf(effect);
  const places = change(
    before.map((layer, from) => ({ layer, from })),
    before,
  );
  const relink = (link: Json): Json[] => {
    const target = targetOf(before, link);
    if (!before[target]) return [link];
    const index = places.findIndex(({ from }) => from === target);
    if (index < 0) return [];
    const isNamed = typeof getAt(link, ["layer"]) === "string";
    return [setAt(link, ["layer"], (isNamed && places[index].layer.name) || index)];
  };
  const layers = places.map(({ layer }) =>
    Array.isArray(layer.subEmitters) ? { ...layer, subEmitters: layer.subEmitters.flatMap(relink) } : layer,
  );
  editJson(
    { ...effect, layers },
    places.map(({ from = -1 }) => current().visibility[from]),
  );
}

export function addLayer(layer: JsonObject, index: number): void {
  rearrange((places, layers) => {
    const name = freeName(layers, typeof layer.name === "string" ? layer.name.replace(/ \d+$/, "") : "layer");
    return places.toSpliced(index, 0, { layer: { name, ...setAt(layer, ["name"], undefined) } });
  });
}

export const duplicateLayer = (index: number): void =>
  addLayer(layersOf(layered(current().json))[index], index + 1);

export const removeLayer = (index: number): void => rearrange((places) => places.toSpliced(index, 1));

export function moveLayer(from: number, to: number): void {
  if (from !== to) rearrange((places) => places.toSpliced(from, 1).toSpliced(to, 0, places[from]));
}

export function renameLayer(index: number, name: string): void {
  const { json } = current();
  if (!isLayered(json)) return editJson(setAt(json, ["name"], name || undefined));
  rearrange((places, layers) => {
    const free = name ? freeName(layers.toSpliced(index, 1), name) : undefined;
    return places.with(index, { from: index, layer: setAt(layers[index], ["name"], free) });
  });
}

export function toggleVisibility(index: number, state: Visibility): void {
  const { json, visibility } = current();
  const toggled = visibility[index] === state ? undefined : state;
  editJson(
    json,
    layersOf(json).map((_, at) => (at === index ? toggled : visibility[at])),
  );
}
