import type { DrawStyle } from "sparkdrift";

/** Soft additive dots, for batches that no world has made. */
export function glowing(mode: DrawStyle["mode"]): DrawStyle {
  return {
    mode,
    blend: "additive",
    axis: "none",
    level: "y",
    texture: "soft",
    columns: 1,
    rows: 1,
    rectangles: null,
    frameCount: 1,
    blendFrames: false,
    pivot: { x: 0, y: 0 },
    filter: "linear",
    mesh: null,
    order: 0,
    aspect: 1,
    stretch: 0,
    brightness: 1,
    softness: 0,
    lit: false,
    fog: true,
    distortion: 0,
  };
}
