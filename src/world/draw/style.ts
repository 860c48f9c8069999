import type { Layer, Render, Trail } from "../../format/generated/checked.js";
import type { CheckedLayer } from "../../format/read.js";
import { blendOf, frameCount } from "../../format/rules.js";
import type { DrawBatch, DrawStyle } from "./batch.js";
import { meshOf } from "./meshes.js";

function axisOf({ mode, axis, scale }: Render): DrawStyle["axis"] {
  if (mode === "billboard") return axis ? "up" : "none";
  if (mode === "flat") return axis ? "normal" : "heading";
  if (mode === "mesh") return scale ? "scaledTurn" : "turn";
  if (mode === "ribbon") return axis ? "blade" : "none";
  return mode === "stretched" ? "velocity" : "none";
}

export function isSolid({ style }: Pick<DrawBatch, "style">): boolean {
  return style.mode === "mesh" && style.blend === "opaque";
}

/** What is blended writes no depth, so a solid mesh that came after it would cover it even from behind. */
export function comesBefore(a: DrawBatch, b: DrawBatch): boolean {
  return a.style.order === b.style.order ? isSolid(a) && !isSolid(b) : a.style.order < b.style.order;
}

export function styleOf(layer: CheckedLayer, dimensions: number): DrawStyle {
  const { texture, columns, rows, frames, blendFrames, pivot, filter } = layer.sprite;
  const { mode, mesh, lit, order, aspect, stretch, brightness, softness, fog, distortion } = layer.render;
  return {
    mode: mode === "none" ? "billboard" : mode,
    blend: blendOf(layer),
    axis: axisOf(layer.render),
    level: dimensions === 2 ? "z" : "y",
    texture,
    columns,
    rows,
    rectangles: Array.isArray(frames) ? frames : null,
    frameCount: frameCount(layer.sprite),
    blendFrames,
    pivot,
    filter,
    mesh: mode === "mesh" ? meshOf(mesh) : null,
    pixelProgram: layer.material?.program ?? null,
    material: mode === "mesh" ? layer.render.material : undefined,
    order,
    aspect,
    stretch,
    // The kernel multiplies a param into the colours.
    brightness: typeof brightness === "number" ? brightness : 1,
    softness,
    lit: lit ?? mode === "mesh",
    fog,
    distortion,
  };
}

export function trailStyleOf(
  layer: DrawStyle,
  { texture, blend }: Pick<Trail, "texture" | "blend">,
): DrawStyle {
  const sheet = { texture, columns: 1, rows: 1, rectangles: null, frameCount: 1, blendFrames: false };
  const form = {
    mode: "ribbon",
    axis: "none",
    mesh: null,
    pixelProgram: null,
    material: undefined,
    pivot: { x: 0, y: 0 },
    aspect: 1,
    lit: false,
  } as const;
  return {
    ...layer,
    ...sheet,
    ...form,
    blend: blend ?? (layer.mesh && layer.blend === "opaque" ? "alpha" : layer.blend),
  };
}

/** A link is a stretched particle with no height of its own, so it is just as long as its axis. */
export function linkStyleOf(layer: DrawStyle): DrawStyle {
  const style = trailStyleOf(layer, {
    texture: "square",
    blend: layer.blend === "opaque" ? "alpha" : layer.blend,
  });
  return { ...style, mode: "stretched", axis: "velocity", aspect: 0, stretch: 1 };
}

function addsLight({ blend }: DrawStyle): boolean {
  return blend === "additive" || blend === "glow";
}

/** Added light looks the same in any order, and swapping the dead out is far cheaper than sliding. */
export function needsOrder({ render: { mode }, trail }: Layer, style: DrawStyle): boolean {
  if (mode === "ribbon" || (mode !== "none" && !addsLight(style))) return true;
  return trail !== undefined && !addsLight(trailStyleOf(style, trail));
}
