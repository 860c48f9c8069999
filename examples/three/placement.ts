import type { Layer } from "sparkdrift";
import type { ReadyEffect } from "sparkdrift/effects";

/** In 2D a unit is a pixel. This many of them make one of the scene's. */
const PIXELS = 90;
/** Of an effect that does not stand on the ground. */
const HEIGHT = 2.4;
/** Births that would need a smaller scale are made to come from out of sight, and stay under the ground. */
const LEAST_SCALE = 0.5;

/** Any effect file: it may have no `meta`, and be a single layer. */
export type Placed = Layer & Partial<Pick<ReadyEffect, "meta" | "dimensions" | "layers">>;

/** How far a shape or a collider lies below its emitter. A formula counts as 0. */
function depthOf(shape: unknown): number {
  const y = (shape as { position?: { y?: unknown } } | undefined)?.position?.y;
  return typeof y === "number" ? -y : 0;
}

/** Where an effect plays, and at what size, so that its own floor lies on the ground at y = 0. */
export function placementOf(effect: Placed): { position: { y: number }; scale: number } {
  const { meta, dimensions, layers = [effect] } = effect;
  const position = { y: meta?.standing ? 0 : HEIGHT };
  if (meta?.camera ? meta.camera === "2d" : dimensions === 2) return { position, scale: 1 / PIXELS };
  if (meta?.standing) return { position, scale: 1 };
  const depths = layers.flatMap(({ shape, behaviors = [] }) => [
    depthOf(shape),
    ...behaviors.map((behavior) => (behavior.type === "collider" ? depthOf(behavior.shape) : 0)),
  ]);
  return { position, scale: Math.max(HEIGHT / Math.max(HEIGHT, ...depths), LEAST_SCALE) };
}
