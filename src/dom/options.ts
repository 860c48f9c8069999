import type { TextureSource } from "../drawing/images.js";
import type { Behavior, Effect } from "../format/generated/public.js";
import type { CameraOptions } from "../stage/camera.js";
import type { Emitter } from "../world/emitter.js";
import type { PlayOptions } from "../world/play-options.js";

/** A particles.js or tsParticles config. */
export type ParticlesConfig = { particles?: unknown; emitters?: unknown; interactivity?: unknown } & (
  { particles: unknown } | { emitters: unknown }
);

/** An effect or a config; the JSON text or the URL of either; or the name of a ready effect. */
export type EffectSource = Effect | ParticlesConfig | string | URL;

export interface AttachOptions extends PlayOptions {
  /** By default a 2D effect is in CSS pixels from the element's centre, y up, and a 3D one is fitted to the box. */
  camera?: CameraOptions;
  /** Replaces the words of a `text` shape, or the emoji of a sprite. */
  text?: string;
  /** A CSS font for that `text`. */
  font?: string;
  /** Images, by the names that the effect uses. */
  textures?: Readonly<Record<string, TextureSource>>;
  /** Of the canvas, among the element's content. −1 by default, which is behind it. */
  zIndex?: number;
  /** Whether the pointer leads the emitter. By default, only for a ready trail that is given by name. */
  followPointer?: boolean;
  /** Whether to show a still. By default, when the visitor prefers reduced motion. */
  reducedMotion?: "auto" | boolean;
  /** The most device pixels for each CSS pixel. 2 by default. */
  maxPixelRatio?: number;
}

/** Keys of a collider. By default, particles bounce a little and come to rest. */
export type CollideOptions = Omit<
  Extract<Behavior, { type: "collider" }>,
  "type" | "shape" | "inside" | "space"
>;

/** An effect that plays in an element. */
export interface Attachment {
  /** Its `setParams` and `tint` take any CSS colour. Where the browser cannot play effects, it does nothing. */
  readonly emitter: Emitter;
  /** Makes an element's box an obstacle, wherever it goes. Returns a function that undoes this. */
  collideWith(element: Element | null, options?: CollideOptions): () => void;
  /** Removes the canvas and frees the effect. The element's removal from the document does the same. */
  dispose(): void;
}
