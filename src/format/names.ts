// Which names each of an effect's expressions may use.
import { EffectError, pathTo } from "./error.js";
import { expressionsIn } from "./expression/expression.js";
import {
  ASSIGNABLE,
  BIRTH_PLACE,
  checkNames,
  EMITTER_NAMES,
  PARTICLE_NAMES,
} from "./expression/vocabulary.js";
import type { Behavior, Layer } from "./generated/checked.js";
import type { Param } from "./params.js";

/** The parts of behaviours whose values are worked out for a whole emitter. */
function emitterWide(behaviors: readonly Behavior[]): unknown[] {
  return behaviors.flatMap((behavior) =>
    behavior.type === "flock" || behavior.type === "fluid" ? { ...behavior, region: 0 } : [],
  );
}

function checkAll(
  part: unknown,
  forEmitter: unknown,
  params: readonly Param[],
  attributes: string[],
  more: readonly string[],
): void {
  const colors = params.filter(({ isColor }) => isColor).map(({ name }) => name);
  const shadowed = params.map(({ name }) => name);
  const common = [...EMITTER_NAMES, ...shadowed];
  const assignable = [...ASSIGNABLE.filter((name) => !shadowed.includes(name)), ...attributes];
  const ofParticle = { readable: [...PARTICLE_NAMES, ...more, ...common, ...attributes], assignable, colors };
  const ofEmitter = {
    readable: common,
    assignable: [],
    colors,
    withoutParticle: "this value is for the whole emitter",
  };
  const wide = new Set(expressionsIn(forEmitter));
  for (const expression of expressionsIn(part))
    checkNames(expression, wide.has(expression) ? ofEmitter : ofParticle);
}

export function checkLayerNames(layer: Layer, path: string, params: readonly Param[]): void {
  const attributes = Object.keys(layer.attributes);
  for (const name of attributes) {
    const taker = params.some((param) => param.name === name)
      ? "a param"
      : ["count", "id"].includes(name) && "`read`";
    if (taker) throw new EffectError(pathTo(path, `attributes.${name}`), `${taker} already has this name`);
  }
  // An inherited velocity is drawn for the child, before it has any state.
  checkAll(
    layer,
    [layer.emit, layer.subEmitters, emitterWide(layer.behaviors)],
    params,
    attributes,
    BIRTH_PLACE,
  );
}

/** A world's behaviour acts on layers of every kind, so it has the names that all particles do. */
export function checkBehaviorNames(behavior: Behavior): void {
  checkAll(behavior, emitterWide([behavior]), [], [], []);
}
