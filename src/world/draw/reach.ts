// How far from its position a particle is drawn, at any rotation and from any side.
import type { DrawStyle } from "./batch.js";

/** The built-in shapes that leave the corners of their quads empty. */
const ROUND = ["soft", "circle"];

/** A frame's height over its width, as far as the effect says. */
function statedAspect({ rectangles }: DrawStyle): number {
  const largest = (side: "width" | "height"): number =>
    rectangles ? Math.max(...rectangles.map((rectangle) => rectangle[side])) : 1;
  return largest("height") / largest("width");
}

/** For a size of 1. `frameAspect` is the height over the width of an image's frames, once that is known. */
export function radiusOf(style: DrawStyle, frameAspect?: number): number {
  const { mode, mesh, aspect, pivot, texture } = style;
  // A mitre reaches as far as the full width.
  if (mode === "ribbon") return 1;
  if (mesh) {
    const { vertices } = mesh;
    let farthest = 0;
    for (let at = 0; at < vertices.length; at += 8)
      farthest = Math.max(farthest, Math.hypot(vertices[at], aspect * vertices[at + 1], vertices[at + 2]));
    return farthest;
  }
  if (frameAspect === undefined && ROUND.includes(texture))
    return Math.max(aspect, 1) / 2 + Math.hypot(pivot.x, aspect * pivot.y);
  const height = aspect * (frameAspect ?? (texture === "square" ? 1 : statedAspect(style)));
  return Math.hypot(0.5 + Math.abs(pivot.x), height * (0.5 + Math.abs(pivot.y)));
}

/** What a stretched particle adds to that, for a speed of 1. */
export function streakOf({ mode, stretch, pivot }: DrawStyle): number {
  return mode === "stretched" ? stretch * (0.5 + Math.abs(pivot.y)) : 0;
}
