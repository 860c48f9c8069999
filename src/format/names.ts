// Which names each of an effect's expressions may use. One walk over a checked layer resolves them in place.
import { EffectError, pathTo } from "./error.js";
import { Expression, mayHoldExpressions } from "./expression/expression.js";
import { resolveExpression, type NameScope } from "./expression/resolve.js";
import { BIRTH_PLACE, EMITTER_NAMES, PARTICLE_NAMES, PIXEL_NAMES } from "./expression/vocabulary.js";
import type { Behavior, Layer, SubEmitter } from "./generated/checked.js";
import { findParam, numberNamesOf, type Param } from "./params.js";
import { layerKeys } from "./table/layer.js";

type Holder = Record<string | number, unknown>;

interface Scopes {
  particle: NameScope;
  emitter: NameScope;
}

function scopesOf(params: readonly Param[], attributes: string[], more: readonly string[]): Scopes {
  const common = EMITTER_NAMES.concat(numberNamesOf(params));
  const numbers = PARTICLE_NAMES.concat(more, common, attributes);
  const used = new Set<string>();
  return {
    particle: { params, attributes, numbers, isEmitterWide: false, used },
    emitter: { params, attributes: [], numbers: common, isEmitterWide: true, used },
  };
}

function resolveAt(holder: Holder, key: string | number, scope: NameScope): void {
  const value = holder[key];
  if (typeof value !== "object") return;
  if (value instanceof Expression) holder[key] = resolveExpression(value, scope);
  else if (!mayHoldExpressions(value)) return;
  else if (Array.isArray(value))
    for (let at = 0; at < value.length; at++) resolveAt(value as never, at, scope);
  else for (const name in value) resolveAt(value as Holder, name, scope);
}

function resolveBehavior(behavior: Behavior, { particle, emitter }: Scopes): void {
  const isEmitterWide = behavior.type === "flock" || behavior.type === "fluid";
  for (const key in behavior)
    resolveAt(behavior, key, isEmitterWide && key !== "region" ? emitter : particle);
}

/** Its rates see the parent. Its other values are drawn before the child has any state. */
function resolveSubEmitter(subEmitter: SubEmitter, { particle, emitter }: Scopes): void {
  for (const key in subEmitter)
    resolveAt(subEmitter as never, key, key === "rate" || key === "perDistance" ? particle : emitter);
}

function resolveLinkNames({ links }: Layer, { particle, emitter }: Scopes): void {
  for (const key in links)
    resolveAt(links as never, key, key === "distance" || key === "pointerDistance" ? emitter : particle);
}

function resolvePixelNames(layer: Layer, particle: NameScope): void {
  if (layer.onPixel.length === 0) return;
  const numbers = [...new Set([...PIXEL_NAMES, ...particle.numbers])];
  resolveAt(layer, "onPixel", { ...particle, numbers, textures: Object.keys(layer.textures) });
}

/** `attributes` are the layer's own and those of its scripts. Gives the names that its expressions read. */
export function resolveLayerNames(
  layer: Layer,
  path: string,
  params: readonly Param[],
  attributes: string[],
): ReadonlySet<string> {
  for (const name of attributes) {
    const taker = findParam(params, name) ? "a param" : (name === "count" || name === "id") && "`read`";
    if (taker) throw new EffectError(pathTo(path, `attributes.${name}`), `${taker} already has this name`);
  }
  const scopes = scopesOf(params, attributes, BIRTH_PLACE);
  // A layer at the top of an effect has the effect's keys too, and `meta` may be anything at all.
  for (const key in layerKeys) {
    if (key === "behaviors") for (const behavior of layer.behaviors) resolveBehavior(behavior, scopes);
    else if (key === "subEmitters") for (const each of layer.subEmitters) resolveSubEmitter(each, scopes);
    else if (key === "links") resolveLinkNames(layer, scopes);
    else if (key === "onPixel") resolvePixelNames(layer, scopes.particle);
    else resolveAt(layer, key, key === "emit" ? scopes.emitter : scopes.particle);
  }
  return scopes.particle.used;
}

/** A world's behaviour acts on layers of every kind, so it has the names that all particles do. */
export function resolveBehaviorNames(behavior: Behavior): void {
  resolveBehavior(behavior, scopesOf([], [], []));
}
