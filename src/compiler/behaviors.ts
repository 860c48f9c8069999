import type { Behavior } from "../format/generated/checked.js";
import type { Context } from "./context.js";
import { inverse, SAME_FRAME, vectorIn, type Frame } from "./frames.js";
import { namesIn, type Author } from "./names.js";
import { keyOfStep } from "./salt.js";
import { Scope } from "./scope.js";
import type { State } from "./state.js";
import { integer, type Term } from "./terms.js";
import type { SharedBehavior } from "./variant.js";
import { times, ZERO, type Vec } from "./vectors.js";

const WORLD: Author = { owner: { bits: 0 }, params: [], paramsOffset: 0, attributes: [] };

/** A behaviour as it acts on one layer. */
export interface Acting<Settings = Behavior> {
  settings: Settings;
  scope: Scope;
  /** The space of its places and directions, in the layer's. */
  frame: Frame;
  /** The velocity of that space. `frame` is where it is at the end of the step. */
  ride: Vec;
  /** For gravity and wind: the world's axes, at the behaviour's scale. */
  upright: Frame;
  /** The emitter whose clock it keeps; address 0 for the world's. */
  clock: Term;
  seed: Term;
  dimensions: number;
  /** For a flock or a fluid. */
  crowdPull: Term[];
}

/** The columns in which the kernel leaves the pull of a particle's neighbours, for a behaviour that has any. */
export function crowdColumns({ type }: Behavior, place: number): string[] {
  return type === "flock" || type === "fluid" ? [..."xyz"].map((axis) => `${type} ${place} ${axis}`) : [];
}

/** The layer's own behaviours, then the world's, with their expressions reading this state. */
export function actingOn(context: Context, key: Term, state: State, dt: Term, timeLeft: Term): Acting[] {
  const { layer, isLocal, pose, dimensions } = context;
  const world = isLocal ? inverse(pose) : SAME_FRAME;
  const emitter = isLocal ? SAME_FRAME : pose;
  const ride = isLocal ? vectorIn(pose, times(context.velocity, -1)) : context.velocity;
  return context.behaviors.map((settings, place) => {
    const shared = context.variant.shared[place - layer.behaviors.length] as SharedBehavior | undefined;
    const author = shared ? WORLD : context;
    const frame = shared || settings.space === "world" ? world : emitter;
    const names = namesIn(author, state, { dt, timeLeft, key: keyOfStep(key, author.owner) });
    return {
      settings,
      scope: new Scope(key, names, shared?.name ?? `behaviors[${place}]`, shared?.live),
      frame,
      ride: frame === SAME_FRAME ? ZERO : ride,
      upright: { ...world, scale: frame.scale },
      clock: author.owner,
      seed: shared ? integer(0) : context.seed,
      dimensions,
      crowdPull: crowdColumns(settings, place).map((name) => state[name]),
    };
  });
}

export function ofType<Type extends Behavior["type"]>(
  all: Acting[],
  ...types: Type[]
): Acting<Extract<Behavior, { type: Type }>>[] {
  return all.filter((acting): acting is Acting<Extract<Behavior, { type: Type }>> =>
    types.includes(acting.settings.type as Type),
  );
}
