import type { Behavior, Value } from "../../format/generated/checked.js";
import { Emitter, World } from "../../kernel/generated/abi.js";
import type { Context } from "../context.js";
import { add, mul, sub } from "../ir/arithmetic.js";
import { addressOf, gather, worldAddress, type Term } from "../ir/graph.js";
import { drawFor, keyOfStep, phaseOf, salted } from "../ir/salt.js";
import { IDENTITY, inverse, untransformVector, type Transform } from "../ir/transforms.js";
import { times, ZERO, type Vec } from "../ir/vectors.js";
import { namesAt, type Instant } from "../names.js";
import { Scope } from "../scope.js";
import { currentNamesOf, readsAny } from "../shifts.js";

/** One of the two spaces that a behaviour may be given in, as a layer sees it. */
export interface BehaviorSpace {
  /** Where it is at the end of the step. */
  transform: Transform;
  velocity: Vec;
  /** For gravity and wind: the same origin and scale, with the world's axes. */
  upright: Transform;
}

export const STILL_SPACE: BehaviorSpace = { transform: IDENTITY, velocity: ZERO, upright: IDENTITY };

/** A behaviour as it acts in one program. */
export interface BoundBehavior<Settings = Behavior> {
  settings: Settings;
  scope: Scope;
  space: BehaviorSpace;
  dimensions: number;
  /** The fraction of a cycle, half way through the step, of something that has this many a second. */
  phase(rate: Term): Term;
  /** Changes with the particle and the step. */
  stepKey(): Term;
  /** For a flock or a fluid: the address of its `Crowd`. */
  crowd(): Term;
  /** An attribute of the particle's state. */
  get(name: string): Term;
}

export type Force = Exclude<Behavior, { type: "collider" | "collector" | "edges" }>;

export type BehaviorSpaces = Record<"local" | "world", BehaviorSpace>;

export function spacesOf({ isLocal, pose, velocity }: Context): BehaviorSpaces {
  if (!isLocal)
    return {
      world: STILL_SPACE,
      local: { transform: pose, velocity, upright: { ...pose, basis: undefined } },
    };
  const world = inverse(pose);
  return {
    world: { transform: world, velocity: untransformVector(pose, times(velocity, -1)), upright: world },
    local: { ...STILL_SPACE, upright: { ...IDENTITY, basis: world.basis } },
  };
}

/** The layer's own behaviours, with their expressions reading the particle at this instant. */
export function bindBehaviors(
  context: Context,
  spaces: BehaviorSpaces,
  { get, key, dt, timeLeft }: Instant & Pick<BoundBehavior, "get">,
): BoundBehavior[] {
  const { layer, clock, dimensions } = context;
  const names = namesAt(context, { get, dt, timeLeft, key: () => keyOfStep(key(), clock) });
  const shiftAt = (_: string, axis: number, component: Value): Term =>
    readsAny(component, currentNamesOf(context)) ? 0 : gather(worldAddress(), World.origin + 4 * axis);
  return layer.behaviors.map((settings, index) => {
    const path = `behaviors[${index}]`;
    const space = "space" in settings ? settings.space : "world";
    return {
      settings,
      get,
      scope: new Scope({ key, names, shiftAt: space === "world" ? shiftAt : undefined }, path),
      space: spaces[space],
      dimensions,
      phase: (rate) =>
        add(
          phaseOf(clock, rate),
          sub(drawFor(context.field(Emitter.seed), `${path}.phase`), mul(mul(dt, 0.5), rate)),
        ),
      stepKey: () => keyOfStep(salted(key(), path), clock),
      crowd: () => addressOf(settings),
    };
  });
}

export function ofType<Type extends Behavior["type"]>(
  all: readonly BoundBehavior[],
  ...types: Type[]
): BoundBehavior<Extract<Behavior, { type: Type }>>[] {
  return all.filter((bound): bound is BoundBehavior<Extract<Behavior, { type: Type }>> =>
    types.includes(bound.settings.type as Type),
  );
}
