// Which of a layer's attributes its steps change, so that they need columns.
import { frameCount } from "../format/rules.js";
import { largest } from "../format/values.js";
import { ASSIGNABLE } from "../format/expression/vocabulary.js";
import { crowdColumns } from "./behaviors.js";
import type { Context } from "./context.js";
import { targetOf } from "./names.js";
import { PREVIOUS } from "./state.js";

/**
 * A plain f32 sum of steps drifts too far for a life of more than a few seconds, and sooner for a life that
 * is not drawn from a range, as that is meant to end on a certain frame.
 */
export function needsCompensatedAge({ layer: { life } }: Context): boolean {
  return life === "forever" || largest(life) > (Array.isArray(life) ? 4 : 2);
}

/** By the names that hooks know them by, the attributes that a script behaviour sees. */
export function scriptColumns(context: Context): Record<string, string> {
  if (context.layer.scripts.length === 0) return {};
  const names = [...ASSIGNABLE, "age", "life", "dt", ...context.attributes];
  return Object.fromEntries(names.map((name) => [name, targetOf(name, context)]));
}

export function assignedAttributes(context: Context): string[] {
  return context.layer.onUpdate.map(({ target }) => targetOf(target, context));
}

/** Without `fps`, frames play over the life unless `onUpdate` has taken charge of them. */
export function isAnimated(context: Context): boolean {
  const { sprite } = context.layer;
  return (
    frameCount(sprite) > 1 &&
    (sprite.fps === undefined ? !assignedAttributes(context).includes("frame") : sprite.fps !== 0)
  );
}

/** Beside age, position and velocity. */
export function changingAttributes(context: Context): string[] {
  const { layer, variant } = context;
  const changes = {
    ageError: needsCompensatedAge(context),
    frame: isAnimated(context),
    startFrame: isAnimated(context) && layer.scripts.length > 0,
    energy: layer.energy !== undefined,
    unstuck: context.behaviors.some(
      (behavior) => behavior.type === "collider" && behavior.response === "stick",
    ),
  };
  return [
    ...Object.entries(changes).flatMap(([name, isChanged]) => (isChanged ? name : [])),
    ...assignedAttributes(context),
    ...Object.values(scriptColumns(context)),
    ...context.behaviors.flatMap(crowdColumns),
    ...(variant.fixedStep ? PREVIOUS : []),
  ];
}
