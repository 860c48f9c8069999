// The interface of a filter, and of the context that a stage gives it.
import type { Framebuffer2D, Texture2D } from "regl";
import type { DrawBatch } from "../world/draw/batch.js";
import type { Pass, StageObject } from "./objects.js";

/**
 * A step in a stage's chain. Each frame, every enabled filter gets `beforeFrame`, then each gets `afterCull`, then
 * the scene is drawn, then each gets `afterFrame`.
 */
export interface Filter {
  /** With `false` it is skipped, and its targets are freed. */
  enabled?: boolean;
  /**
   * The seconds for which its image goes on changing once the scene is still: 0 by default, and `Infinity` for one
   * that moves by itself. The loop stays awake for that long. Under reduced motion a filter that lingers is skipped.
   */
  linger?: number;
  /** Before its first frame on a stage, and again, with a new context, after a lost WebGL context. */
  setup?(context: FilterContext): void;
  /** After `setup`, and whenever the image's size has changed. */
  resize?(context: FilterContext): void;
  beforeFrame?(context: FilterContext): void;
  /** `batches` and `objects` are now this frame's. Use it for passes that the scene needs. */
  afterCull?(context: FilterContext): void;
  /** `picture` is now the scene, as the filters before have left it. */
  afterFrame?(context: FilterContext): void;
  /** When it has left the list, the WebGL context is lost or the stage is disposed. Its targets and passes go too. */
  dispose?(context: FilterContext): void;
}

export interface TargetOptions {
  /** Its size as a fraction of the image's, rounded up to whole pixels. 1 by default. */
  scale?: number;
  /** `own` gives it a depth buffer. `scene` attaches the scene's, which is ready in `afterFrame`. */
  depth?: "own" | "scene";
}

/**
 * An offscreen render target, in half floats where the device has them. It takes no memory until it is used, and is
 * transparent at first, after a resize, and after its filter was disabled.
 */
export interface FilterTarget {
  readonly width: number;
  readonly height: number;
  readonly framebuffer: Framebuffer2D;
  readonly texture: Texture2D;
  /** Null if it has none, or the device has no depth textures. */
  readonly depth: Texture2D | null;
}

export type Uniform = number | boolean | ArrayLike<number> | Texture2D | FilterTarget | null;

/** A fragment shader that is run on every pixel. */
export interface FilterPass<Uniforms> {
  /** Change them before a draw. */
  readonly uniforms: Uniforms;
  /** Reads `source`, the image by default. Without a `target`, the result becomes the image. */
  draw(source?: FilterTarget, target?: FilterTarget): void;
}

/** One filter's view of one stage. It is the same object in every hook from `setup` to `dispose`. */
export interface FilterContext extends Omit<Pass, "technique"> {
  /** The image's size, in device pixels. */
  readonly width: number;
  readonly height: number;
  /** Device pixels to a CSS pixel. */
  readonly pixelRatio: number;
  /** What `time` has grown by since the last frame. */
  readonly dt: number;
  /** The stage's, premultiplied. */
  readonly background: readonly [number, number, number, number];
  /** Whether targets hold half floats. Otherwise they have 8 bits, and nothing is above 1. */
  readonly isHalfFloat: boolean;
  /** The layers and the objects in view, in drawing order. */
  readonly batches: readonly DrawBatch[];
  readonly objects: readonly StageObject[];
  /** In `afterFrame`: premultiplied colour. Light adds up beyond 1, in alpha too, until the chain's end. */
  readonly picture: FilterTarget;
  /** In `afterFrame`: the depth of objects and opaque layers. Null on a device with no depth textures. */
  readonly depth: Texture2D | null;
  createTarget(options?: TargetOptions): FilterTarget;
  /** The GLSL is given `varying vec2 uv`, `uniform sampler2D source`, and `uniform vec2 texel`: a pixel of `source`. */
  createPass<Uniforms extends Record<string, Uniform>>(
    glsl: string,
    uniforms?: Uniforms,
  ): FilterPass<Uniforms>;
  /** From `afterCull` on: clears a target, and draws into it all that is in view and has the technique. */
  redraw(technique: string, target: FilterTarget): void;
}
