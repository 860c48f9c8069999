import { check, isObject, isPlain } from "./check.js";
import { EffectError } from "./error.js";
import type { Behavior, Layer, LayeredEffect, SingleLayerEffect } from "./generated/checked.js";
import { parentsFirst, resolveLinks, type Link } from "./links.js";
import { behavior } from "./table/behaviors.js";
import { effectKeys, FORMAT_VERSION, layeredEffect, singleLayerEffect } from "./table/effect.js";
import { layerKeys } from "./table/layer.js";
import { found } from "./wording.js";

/** A copy of an effect that is known to be sound, with its defaults filled in. */
export interface CheckedEffect {
  name: string | undefined;
  meta: unknown;
  dimensions: number;
  layers: Layer[];
  /** Where each layer is in the file. */
  layerPaths: string[];
  links: Link[];
  stepOrder: number[];
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    const hint = /^[\w./:@-]+\.json$/.test(text) ? " Pass the file's contents, not its name." : "";
    throw new EffectError("", `The effect is not valid JSON: ${(error as Error).message}.${hint}`);
  }
}

function checkTop(json: Record<string, unknown>): LayeredEffect | SingleLayerEffect {
  if (typeof json.version === "number" && json.version > FORMAT_VERSION) {
    const problem = `the effect is in format version ${json.version}, and this Sparkdrift reads up to ${FORMAT_VERSION}. Update the package.`;
    throw new EffectError("version", problem);
  }
  if (json.layers === undefined) {
    // A misspelt "layers" should be answered with that name.
    const keys = { ...singleLayerEffect.keys, layers: { ...layeredEffect.keys.layers, required: false } };
    return check({ ...singleLayerEffect, keys }, json, "") as SingleLayerEffect;
  }
  const stray = Object.keys(layerKeys).find((name) => json[name] !== undefined && !(name in effectKeys));
  if (stray) throw new EffectError(stray, 'this is a key of a layer. Move it into one of "layers".');
  return check(layeredEffect, json, "") as LayeredEffect;
}

/** Checks an effect or its JSON text. */
export function readEffect(source: unknown): CheckedEffect {
  const json = typeof source === "string" ? parse(source) : source;
  if (!isObject(json) || (!isPlain(json) && Object.keys(json).length === 0)) {
    const bytes = ArrayBuffer.isView(json) && "bytes; decode them first";
    const instance = isObject(json) && `an instance of ${json.constructor.name}`;
    throw new EffectError(
      "",
      `Expected an effect, as an object or JSON text, found ${bytes || instance || found(json)}.`,
    );
  }
  const effect = checkTop(json);
  const layers = "layers" in effect ? effect.layers : [effect];
  const layerPaths = layers.map((_, index) => ("layers" in effect ? `layers[${index}]` : ""));
  const links = resolveLinks(layers, layerPaths);
  const stepOrder = parentsFirst(layers, layerPaths, links);
  return {
    name: effect.name,
    meta: effect.meta,
    dimensions: effect.dimensions,
    layers,
    layerPaths,
    links,
    stepOrder,
  };
}

export function readBehavior(source: unknown): Behavior {
  return check(behavior, source, "behavior") as Behavior;
}
