// Which of a layer's attributes its steps change, so that they need columns.
import { frameCount } from "../format/rules.js";
import { largest } from "../format/values.js";
import { ASSIGNABLE } from "../format/expression/vocabulary.js";
import { WORLD_STICKY } from "../kernel/generated/abi.js";
import type { Context } from "./context.js";
import { targetOf } from "./names.js";
import { HEADING, PREVIOUS, type Optional } from "./state.js";
import { keepsHeading } from "./step/heading.js";
import { resizedAttributes } from "./step/resize.js";

/**
 * A plain f32 sum of steps drifts too far for a life of more than a few seconds, and sooner for a life that
 * is not drawn from a range, as that is meant to end on a certain frame.
 */
export function needsCompensatedAge({ layer: { life } }: Context): boolean {
  return life === "forever" || largest(life) > (Array.isArray(life) ? 4 : 2);
}

/** By the names that hooks know them by, the attributes that a script behaviour sees. */
export function scriptColumns(context: Context): [name: string, attribute: string][] {
  if (context.layer.scripts.length === 0) return [];
  return [...ASSIGNABLE, "age", "life", "dt", ...context.attributes].map((name) => [
    name,
    targetOf(name, context),
  ]);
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

export function hasStickyCollider({ layer }: Context): boolean {
  return layer.behaviors.some((behavior) => behavior.type === "collider" && behavior.response === "stick");
}

/** Beside age, position and velocity. */
export function changingAttributes(context: Context): string[] {
  const { layer } = context;
  const names = assignedAttributes(context);
  if (needsCompensatedAge(context)) names.push("ageError");
  if (isAnimated(context)) names.push("frame");
  if (isAnimated(context) && layer.scripts.length > 0) names.push("startFrame");
  if (layer.energy) names.push("energy");
  if (hasStickyCollider(context)) names.push("hold");
  if (keepsHeading(context)) names.push(...HEADING);
  names.push(...resizedAttributes(context));
  if (context.fixedStep) names.push(...PREVIOUS);
  return [...names, ...scriptColumns(context).map(([, attribute]) => attribute)];
}

/** Those that steps change only while the world has certain behaviours. */
export function optionalAttributes(context: Context): Record<string, Optional> {
  return context.layer.worldBehaviors && !hasStickyCollider(context)
    ? { hold: { needs: WORLD_STICKY, idle: 0 } }
    : {};
}
