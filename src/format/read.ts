import { check, isObject, isPlain } from "./check.js";
import { EffectError } from "./error.js";
import type { Behavior, Layer, LayeredEffect, SingleLayerEffect } from "./generated/checked.js";
import type { Group, List } from "./kinds.js";
import { LONGEST_FILE } from "./limits.js";
import { parentsFirst, resolveLinks, type Link } from "./links.js";
import { checkBehaviorNames, checkLayerNames } from "./names.js";
import { paramsOf, type Param } from "./params.js";
import type { ScriptFormat } from "./scripts.js";
import { behavior } from "./table/behaviors.js";
import { effectKeys, FORMAT_VERSION, layeredEffect, singleLayerEffect } from "./table/effect.js";
import { layer, layerKeys } from "./table/layer.js";
import { found } from "./wording.js";

export interface CheckedLayer extends Layer {
  /** The script behaviours, which are taken out of `behaviors`. Their attributes are among the layer's. */
  scripts: { type: string }[];
}

/** A copy of an effect that is known to be sound, with its defaults filled in. */
export interface CheckedEffect {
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

function setScriptsApart(checked: Layer, formats: readonly ScriptFormat[]): CheckedLayer {
  const isBuiltIn = ({ type }: { type: string }): boolean => Object.hasOwn(behavior.variants, type);
  const scripts = checked.behaviors.filter((each) => !isBuiltIn(each));
  const used = formats.filter(({ type }) => scripts.some((script) => script.type === type));
  const attributes = Object.assign(
    {},
    ...used.map((format) => format.attributes),
    checked.attributes,
  ) as Layer["attributes"];
  // A layer at the top of an effect has the effect's keys too, and `meta` may be anything at all.
  const own = Object.fromEntries(Object.entries(checked).filter(([name]) => name in layerKeys)) as Layer;
  return { ...own, behaviors: checked.behaviors.filter(isBuiltIn), scripts, attributes };
}

function checkTop(
  json: Record<string, unknown>,
  scripts: readonly ScriptFormat[],
): LayeredEffect | SingleLayerEffect {
  if (typeof json.version === "number" && json.version > FORMAT_VERSION) {
    const problem = `the effect is in format version ${json.version}, and this Sparkdrift reads up to ${FORMAT_VERSION}. Update the package.`;
    throw new EffectError("version", problem);
  }
  if (json.layers === undefined) {
    // A misspelt "layers" should be answered with that name.
    const keys = {
      ...withScripts(singleLayerEffect, scripts).keys,
      layers: { ...layeredEffect.keys.layers, required: false },
    };
    return check({ ...singleLayerEffect, keys }, json, "") as SingleLayerEffect;
  }
  const stray = Object.keys(layerKeys).find((name) => json[name] !== undefined && !(name in effectKeys));
  if (stray) throw new EffectError(stray, 'this is a key of a layer. Move it into one of "layers".');
  const layers = {
    ...layeredEffect.keys.layers,
    kind: { ...(layeredEffect.keys.layers.kind as List), item: withScripts(layer, scripts) },
  };
  return check({ ...layeredEffect, keys: { ...effectKeys, layers } }, json, "") as LayeredEffect;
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
  const effect = checkTop(json, scripts);
  const layers = ("layers" in effect ? effect.layers : [effect]).map((each) =>
    setScriptsApart(each, scripts),
  );
  const params = paramsOf(effect.params);
  const layerPaths = layers.map((_, index) => ("layers" in effect ? `layers[${index}]` : ""));
  layers.forEach((each, index) => checkLayerNames(each, layerPaths[index], params));
  const links = resolveLinks(layers, layerPaths);
  const stepOrder = parentsFirst(layers, layerPaths, links);
  return {
    name: effect.name,
    meta: effect.meta,
    dimensions: effect.dimensions,
    layers,
    layerPaths,
    params,
    links,
    stepOrder,
  };
}

export function readBehavior(source: unknown): Behavior {
  const checked = check({ ...behavior, advice: "" }, source, "behavior") as Behavior;
  checkBehaviorNames(checked);
  return checked;
}
