import type { DrawLights, DrawView } from "../world/draw/batch.js";

type Triple = readonly [number, number, number];

/** Linear in the distance along the view, from none at `near` to all at `far`. */
export interface FrameFog {
  color: Triple;
  near: number;
  far: number;
}

/** A lit surface is its colour × (ambient + sun × max(normal · toSun, 0) + the particles' lights). */
export interface FrameLighting {
  ambient: Triple;
  sun: Triple;
  /** Of length 1, in world axes. */
  toSun: Triple;
}

/** The camera, technique and environment for drawing the batches once. */
export interface DrawFrame<Texture = unknown> extends DrawView {
  /**
   * - `color`: the visible image.
   * - `normals`: opaque layers alone, as view-space normal × 0.5 + 0.5, with depth.
   * - `distortion`: layers with `render.distortion` alone, added up. The shift to the right and up is (r − b, g − a),
   *   in units of `DISTORTION_RANGE` viewport heights.
   *
   * No layer has any other technique.
   */
  technique: string;
  lights: DrawLights | undefined;
  lighting: FrameLighting;
  fog: FrameFog | null;
  /** The geometry's depth, for soft particles. It must not be attached to the framebuffer being drawn. */
  depth: Texture | null;
}

/** A projection that takes every point to the middle of the view, so that batches are sorted but none is culled. */
export const NO_CULLING = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];

export const DISTORTION_RANGE = 0.1;

/** Daylight from above, a little to the right and in front. */
export const DEFAULT_LIGHTING: FrameLighting = {
  ambient: [0.4, 0.4, 0.4],
  sun: [0.7, 0.7, 0.7],
  toSun: [0.36, 0.8, 0.48],
};

/** The `color` technique in daylight, with no fog, depth or particles' lights. */
export function plainFrame({ view, projection }: DrawView): DrawFrame<never> {
  return {
    view,
    projection,
    technique: "color",
    lights: undefined,
    lighting: DEFAULT_LIGHTING,
    fog: null,
    depth: null,
  };
}
