import type { Behavior } from "../effect/generated/checked.js";
import type { Context } from "./context.js";
import { inverse, SAME_FRAME, type Frame } from "./frames.js";
import { Scope } from "./scope.js";
import { integer, type Term } from "./terms.js";

/** A behaviour as it acts on one layer. */
export interface Acting<Settings = Behavior> {
  settings: Settings;
  scope: Scope;
  /** The space of its places and directions, in the layer's. */
  frame: Frame;
  /** For gravity and wind: the world's axes, at the behaviour's scale. */
  upright: Frame;
  /** The emitter whose clock it keeps; address 0 for the world's. */
  clock: Term;
  seed: Term;
  dimensions: number;
}

/** The layer's own behaviours, then the world's. */
export function actingOn(context: Context, key: Term): Acting[] {
  const { layer, isLocal, pose, dimensions } = context;
  const world = isLocal ? inverse(pose) : SAME_FRAME;
  const emitter = isLocal ? SAME_FRAME : pose;
  const own = layer.behaviors.map((settings, index) => {
    const frame = settings.space === "world" ? world : emitter;
    const scope = new Scope(key, `behaviors[${index}]`);
    return {
      settings,
      scope,
      frame,
      upright: { ...world, scale: frame.scale },
      clock: context.owner,
      seed: context.seed,
      dimensions,
    };
  });
  const shared = context.variant.shared.map(({ settings, name, live }) => {
    const scope = new Scope(key, name, live);
    return { settings, scope, frame: world, upright: world, clock: integer(0), seed: integer(0), dimensions };
  });
  return [...own, ...shared];
}

export function ofType<Type extends Behavior["type"]>(
  all: Acting[],
  ...types: Type[]
): Acting<Extract<Behavior, { type: Type }>>[] {
  return all.filter((acting): acting is Acting<Extract<Behavior, { type: Type }>> =>
    types.includes(acting.settings.type as Type),
  );
}
