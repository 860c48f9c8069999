import { check, isObject, isPlain } from "./check.js";
import { EffectError } from "./error.js";
import type { Behavior, Layer, LayeredEffect, SingleLayerEffect } from "./generated/checked.js";
import type { Group, List, Tagged } from "./kinds.js";
import { LONGEST_FILE } from "./limits.js";
import { parentsFirst, resolveLinks, type Link } from "./links.js";
import { materialOf } from "./material/material.js";
import type { Material } from "./material/program.js";
import { resolveBehaviorNames, resolveLayerNames } from "./names.js";
import { paramsOf, type Param } from "./params.js";
import type { ScriptFormat } from "./scripts.js";
import { behavior } from "./table/behaviors.js";
import { effectKeys, FORMAT_VERSION, layeredEffect, singleLayerEffect } from "./table/effect.js";
import { layer, layerKeys } from "./table/layer.js";
import { found } from "./wording.js";

export interface CheckedLayer extends Layer {
  /** The script behaviours, which are taken out of `behaviors`. Their attributes are among the layer's. */
  scripts: { type: string }[];
  /** Those that its expressions read. */
  names: ReadonlySet<string>;
  /** What `onPixel` and the keys that lower to it come to, if it has any. */
  material: Material | undefined;
}

/** A copy of an effect that is known to be sound, with its defaults filled in. */
export interface CheckedEffect {
  /** The checked top-level object in the shape of the input, with script behaviours still among `behaviors`. */
  document: LayeredEffect | SingleLayerEffect;
  name: string | undefined;
  meta: unknown;
  dimensions: number;
  params: Param[];
  layers: CheckedLayer[];
  /** Where each layer is in the file. */
  layerPaths: string[];
  links: Link[];
  stepOrder: number[];
}

function parse(text: string): unknown {
  if (text.length > LONGEST_FILE)
    throw new EffectError(
      "",
      `Expected an effect of at most ${LONGEST_FILE} characters, found ${text.length}.`,
    );
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    const hint = /^[\w./:@-]+\.json$/.test(text) ? " Pass the file's contents, not its name." : "";
    throw new EffectError("", `The effect is not valid JSON: ${(error as Error).message}.${hint}`);
  }
}

/** A group of the table, with the script behaviours allowed among its own. */
function withScripts(group: Group, scripts: readonly ScriptFormat[]): Group {
  const variants = {
    ...behavior.variants,
    ...Object.fromEntries(scripts.map(({ type, keys }) => [type, keys])),
  };
  const behaviors = {
    ...layerKeys.behaviors,
    kind: { ...(layerKeys.behaviors.kind as List), item: { ...behavior, variants } },
  };
  return { ...group, keys: { ...group.keys, behaviors } };
}

function layeredWithScripts(scripts: readonly ScriptFormat[]): Group {
  const { layers } = layeredEffect.keys;
  const kind = { ...(layers.kind as List), item: withScripts(layer, scripts) };
  return { ...layeredEffect, keys: { ...effectKeys, layers: { ...layers, kind } } };
}

/** It has the key "layers" so that a misspelling of it is answered with that name. */
const singleLayerTop: Group = {
  ...singleLayerEffect,
  keys: { ...singleLayerEffect.keys, layers: { ...layeredEffect.keys.layers, required: false } },
};

const worldBehavior: Tagged = { ...behavior, advice: "" };

/** Resolves the names in a layer of the document, and gives it with its scripts set apart. */
function finishLayer(
  checked: Layer,
  path: string,
  params: readonly Param[],
  formats: readonly ScriptFormat[],
): CheckedLayer {
  const behaviors: Behavior[] = [];
  const scripts: CheckedLayer["scripts"] = [];
  for (const each of checked.behaviors)
    (formats.some(({ type }) => type === each.type) ? scripts : behaviors).push(each);
  const attributes: Layer["attributes"] = {};
  for (const format of formats)
    if (scripts.some(({ type }) => type === format.type)) Object.assign(attributes, format.attributes);
  const names = resolveLayerNames(
    checked,
    path,
    params,
    Object.keys({ ...attributes, ...checked.attributes }),
  );
  Object.assign(attributes, checked.attributes);
  const material = materialOf(checked, path, [...Object.keys(attributes), ...params.map(({ name }) => name)]);
  const finished = Object.assign({ scripts, names, material }, checked, { behaviors, attributes });
  // A layer at the top of an effect has the effect's keys too.
  if (!path) for (const name in effectKeys) if (!(name in layerKeys)) delete finished[name as keyof Layer];
  return finished;
}

function checkTop(
  json: Record<string, unknown>,
  scripts: readonly ScriptFormat[],
): LayeredEffect | SingleLayerEffect {
  if (typeof json.version === "number" && json.version > FORMAT_VERSION) {
    const problem = `the effect is in format version ${json.version}, and this Sparkdrift reads up to ${FORMAT_VERSION}. Update the package.`;
    throw new EffectError("version", problem);
  }
  const hasScripts = scripts.length > 0;
  if (json.layers === undefined)
    return check(
      hasScripts ? withScripts(singleLayerTop, scripts) : singleLayerTop,
      json,
      "",
    ) as SingleLayerEffect;
  for (const name in layerKeys) {
    if (json[name] !== undefined && !(name in effectKeys))
      throw new EffectError(name, 'this is a key of a layer. Move it into one of "layers".');
  }
  return check(hasScripts ? layeredWithScripts(scripts) : layeredEffect, json, "") as LayeredEffect;
}

/** Checks an effect or its JSON text. */
export function readEffect(source: unknown, scripts: readonly ScriptFormat[] = []): CheckedEffect {
  const json = typeof source === "string" ? parse(source) : source;
  if (!isObject(json) || (!isPlain(json) && Object.keys(json).length === 0)) {
    const bytes = ArrayBuffer.isView(json) && "bytes; decode them first";
    const instance = isObject(json) && `an instance of ${json.constructor.name}`;
    throw new EffectError(
      "",
      `Expected an effect, as an object or JSON text, found ${bytes || instance || found(json)}.`,
    );
  }
  const document = checkTop(json, scripts);
  const params = paramsOf(document.params);
  const given = "layers" in document ? document.layers : [document];
  const layerPaths = given.map((each, index) => (each === document ? "" : `layers[${index}]`));
  const layers = given.map((each, index) => finishLayer(each, layerPaths[index], params, scripts));
  const links = resolveLinks(layers, layerPaths);
  const stepOrder = parentsFirst(layers, layerPaths, links);
  return {
    document,
    name: document.name,
    meta: document.meta,
    dimensions: document.dimensions,
    layers,
    layerPaths,
    params,
    links,
    stepOrder,
  };
}

export function readBehavior(source: unknown): Behavior {
  const checked = check(worldBehavior, source, "behavior") as Behavior;
  if (checked.type === "edges" || checked.type === "home")
    throw new EffectError(
      "behavior.type",
      `"${checked.type}" belongs to a layer. Put it in the layer's "behaviors".`,
    );
  resolveBehaviorNames(checked);
  return checked;
}
