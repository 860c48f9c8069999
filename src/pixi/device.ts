// What differs between Pixi's WebGL and WebGPU renderers.
import type { Appearance, Pipeline, Sampler } from "../drawing/appearance.js";
import { blendingOf, type Blending } from "../drawing/blending.js";
import type { Hooks } from "../shaders/hooks.js";
import type { DrawBatch } from "../world/draw/batch.js";

/** `tint` is the container's tint and alpha, premultiplied. */
export const HOOKS: Hooks = { fragmentHead: "uniform vec4 tint;", color: "color *= tint;" };

/** Even an opaque layer is blended, so that it fades with its container. */
export const OPAQUE_BLENDING = /* @__PURE__ */ blendingOf("alpha", "color") as Blending;

/** A batch's buffers. */
export interface Drawable {
  /** Once in a render, after the appearance's inputs are read. */
  upload(): void;
  /** Between the device's `begin` and `end`. */
  draw(pipeline: Pipeline, first: number, count: number): void;
  destroy(): void;
}

export interface PipelineUse {
  readonly pipeline: Pipeline;
  readonly appearance: Appearance;
}

/** One view's use of one renderer. */
export interface Device<Texture = unknown> {
  /** While it is, nothing is drawn. */
  readonly isLost: boolean;
  /** Whether the renderer has another GPU device now, for which everything must be made again. */
  readonly isReplaced: boolean;
  readonly maxTextureSize: number;
  readonly maxPointSize: number;
  createTexture(sampler: Sampler): Texture;
  destroyTexture(texture: Texture): void;
  createDrawable(batch: DrawBatch, use: PipelineUse, textures: Readonly<Record<string, Texture>>): Drawable;
  /** Around the draw calls of a group. Its first opaque layer clears the depth buffer, and none is used without one. */
  begin(): void;
  end(): void;
  /** Does ahead of time what the first draw calls would do. `isWanted` may turn false during any wait. */
  prepare(uses: readonly PipelineUse[], textures: readonly Texture[], isWanted: () => boolean): Promise<void>;
  destroy(): void;
}
